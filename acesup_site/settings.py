"""Settings, from the environment. With none set, the site runs in embedded mode.

docs/hosting.md lists the variables.
"""

import re
import zoneinfo
from pathlib import Path
from typing import Any

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

from acesup_site import data_folder, environment
from acesup_site.environment import count, env, text

# Lets Django's classes take type arguments, as in ModelAdmin[Day].
django_stubs_ext.monkeypatch()

_package = Path(__file__).resolve().parent

DATA_DIR = environment.data_dir()
SECRET_KEY = text("ACESUP_SECRET_KEY") or data_folder.ensure_secret(DATA_DIR, data_folder.KEY)
DEBUG = False

CHOSEN_HOSTS: list[str] = [host.strip() for host in env.list("ACESUP_ALLOWED_HOSTS", default=[])]
CSRF_TRUSTED_ORIGINS = [
    origin.strip().rstrip("/") for origin in env.list("ACESUP_TRUSTED_ORIGINS", default=[])
]
if any("://" not in origin for origin in CSRF_TRUSTED_ORIGINS):
    raise ImproperlyConfigured("Each of ACESUP_TRUSTED_ORIGINS needs its scheme, like https://.")

# With a domain, the site is served by a TLS proxy and by nothing else.
DOMAIN = text("ACESUP_DOMAIN").lower()
if DOMAIN:
    if not re.fullmatch(r"[a-z0-9.-]+(:[0-9]+)?", DOMAIN):
        raise ImproperlyConfigured(f"ACESUP_DOMAIN is {DOMAIN!r}. Write it like aces.example.org.")
    CHOSEN_HOSTS.append(DOMAIN.partition(":")[0])
    CSRF_TRUSTED_ORIGINS.append(f"https://{DOMAIN}")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Both ask for HSTS on all the domain's subdomains, which may be other people's sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *CHOSEN_HOSTS]
#: Every route starts with this: nothing, or a path like "/aces".
PATH_PREFIX = environment.path_prefix()
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = LANGUAGE_COOKIE_PATH = f"{PATH_PREFIX}/"
MEMBERS_ONLY = environment.switch("ACESUP_MEMBERS_ONLY")
METRICS_TOKEN = text("ACESUP_METRICS_TOKEN")
KEEP_PRACTICE_DAYS = count("ACESUP_KEEP_PRACTICE_DAYS", 90)

# Commands, logs, the API and the admin are in English. A site's default is set in the admin.
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("es", "Español"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = bool(DOMAIN)

USE_TZ = True
TIME_ZONE = text("ACESUP_TIME_ZONE") or "UTC"
try:
    zoneinfo.ZoneInfo(TIME_ZONE)
except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
    raise ImproperlyConfigured(
        f"ACESUP_TIME_ZONE is {TIME_ZONE!r}, which is not a time zone. Use a name like Asia/Tokyo."
    ) from None

INSTALLED_APPS = [
    "acesup_site",
    "acesup_site.chat",
    "acesup_site.community",
    "acesup_site.operations",
    "acesup_site.planning",
    "acesup_site.providers",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "leaderboard",
    "leaderboard.leagues",
    "leaderboard.ratings",
    "leaderboard.reports",
    "game.races",
    "game.events",
    "game.puzzles",
    "game.coach",
    "game.play",
    "game.deals",
    "game.tokens",
    "game.players",
    "game",  # for the commands of the solver and the bots
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "acesup_site.operations.middleware.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "acesup_site.community.middleware.localise",
    "acesup_site.operations.middleware.OutageSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "game.tokens.middleware.TokenMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "acesup_site.community.members.MembersMiddleware",
    "game.common.refusals.RefusalMiddleware",
    "acesup_site.operations.middleware.OutageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "acesup_site.urls"
ASGI_APPLICATION = "acesup_site.asgi.application"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # An installed package holds the templates. Listed twice, the admin's extend themselves.
        "DIRS": [] if (_package / "templates").is_dir() else [_package.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.i18n"],
        },
    }
]
STATIC_URL = f"{PATH_PREFIX}/static/"
STATIC_COLLECTIONS = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "acesup_site.static_files.storage.CollectedStorage"},
}
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
CSRF_FAILURE_VIEW = "acesup_site.csrf.refusal_page"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

# Players

AUTH_USER_MODEL = "players.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_ENGINE = "game.players.session_store"
# The session is all that a guest has. Starting a game renews it.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_COOKIE_NAME = text("ACESUP_SESSION_COOKIE") or "sessionid"
GUESTS_AN_HOUR = count("ACESUP_GUESTS_AN_HOUR", 500)
PRACTICE_GAMES_AN_HOUR = count("ACESUP_PRACTICE_GAMES_AN_HOUR", 300)
SOCKETS_AN_ADDRESS = count("ACESUP_SOCKETS_AN_ADDRESS", 2000)
HOLD_UNDER_MS = count("ACESUP_HOLD_UNDER_MS", 100)

LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "profile"
ACCOUNT_ADAPTER = "game.players.adapter.Adapter"
ACCOUNT_FORMS = {"login": "acesup_site.player_data.forms.LoginForm"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_SESSION_REMEMBER = True
# A guest is signed in, and must still reach these pages.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# An email address only receives reset links, so it isn't verified and a family can share one.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# The limits for an IP address leave room for a classroom behind it.
ACCOUNT_RATE_LIMITS = {
    "login": "300/5m/ip",
    "login_failed": "150/5m/ip,10/5m/key",
    "signup": "300/h/ip",
    "reset_password": "60/h/ip,3/10m/key",
}
SOCIALACCOUNT_ADAPTER = "acesup_site.providers.adapter.Adapter"
ALLAUTH_TRUSTED_PROXY_COUNT = count("ACESUP_PROXIES", 0)
# The cache holds only those limits. No outage of Redis stops a sign-in.
CACHES = {
    "default": {
        "BACKEND": "game.common.shared_limits.LimitsCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

# Mail, for password resets. Without a server to send it, it is printed.

_mail_url = environment.mail_url()
SENDS_MAIL = bool(_mail_url)
globals().update(env.email_url_config(_mail_url or "consolemail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = text("ACESUP_EMAIL_FROM") or "acesup@localhost"

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database_url = environment.database_url()
_database: dict[str, Any] = (
    env.db_url_config(_database_url)
    if _database_url
    else {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder.ensure_database_file(DATA_DIR),
    }
)
if _database["ENGINE"] == "django.db.backends.sqlite3":
    # Without WAL and IMMEDIATE, transactions that read and then write fail with "database
    # is locked". FULL makes an acknowledged move outlast a power cut.
    _database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 10,
    }
    # Opening a connection costs several queries, so each thread keeps its own.
    _database["CONN_MAX_AGE"] = None
else:
    # Most of a server's threads are idle at any moment, so they share a pool.
    _database["OPTIONS"] = {
        # Without `reconnect_timeout`, the pool backs off and sees an outage end minutes late.
        "pool": {"min_size": 2, "max_size": 16, "timeout": 5, "reconnect_timeout": 2},
        "connect_timeout": 5,
        "tcp_user_timeout": 10_000,
        **_database.get("OPTIONS", {}),
    }
    _database |= {"CONN_MAX_AGE": 0, "CONN_HEALTH_CHECKS": True}
    _database["PASSWORD"] = text("ACESUP_DATABASE_PASSWORD") or _database["PASSWORD"]
DATABASES = {"default": _database}

# Messages between processes. Nothing here needs to last: the schedule redoes what is lost.

REDIS_URL = environment.redis_url()
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float]
if REDIS_URL:
    # channels_redis's default layer drops idle listeners, and fails when Redis restarts.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "socket_timeout": 2,
        "socket_connect_timeout": 1,
        # The schedule finds lost work again, and an acknowledgement sent to a Redis that has
        # gone can crash the worker.
        "ack_emulation": False,
    }
else:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "acesup_site.server.channel_layer.ThreadSafeChannelLayer",
            "CONFIG": {"capacity": 10_000},
        }
    }
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}

_log_level = text("ACESUP_LOG_LEVEL").upper() or "WARNING"
if _log_level not in ("INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured("ACESUP_LOG_LEVEL must be info, warning or error.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"class": "acesup_site.operations.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": _log_level.replace("INFO", "WARNING")},
    "loggers": {
        **{ours: {"level": _log_level} for ours in ("acesup_site", "game", "leaderboard")},
        "django": {"handlers": [], "level": "ERROR"},
        # Scanners send these all day, and the 400 page tells an operator what to set.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
