"""Reading settings from environment variables. A fault is one line that names its variable."""

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

SETTINGS_MODULE = "acesup_site.settings"
env = environ.FileAwareEnv()  # NAME_FILE names a file that holds NAME


def load_settings() -> None:
    """Load them, or else end the process with the reason."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE)
    try:
        settings.INSTALLED_APPS  # noqa: B018 - reading any setting loads them all
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def text(variable: str) -> str:
    try:
        return str(env.ENVIRON.get(variable, "")).strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Can't read {variable}_FILE: {error.strerror}.") from None


def count(variable: str, default: int) -> int:
    digits = text(variable) or str(default)
    if not digits.isdecimal():
        raise ImproperlyConfigured(f"{variable} is {digits!r}, which is not a whole number.")
    return int(digits)


def switch(variable: str) -> bool:
    word = text(variable).lower()
    if word not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ImproperlyConfigured(f"{variable} is {word!r}. Write 1 for on, or 0 for off.")
    return word in ("1", "true", "yes", "on")


def path_prefix() -> str:
    given = text("ACESUP_PATH_PREFIX")
    prefix = f"/{given.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[\w-][\w.-]*)*", prefix, re.ASCII):
        raise ImproperlyConfigured(f"ACESUP_PATH_PREFIX is {given!r}. Write it like /aces.")
    if f"{prefix}/".startswith(("/health/", "/metrics/")):
        raise ImproperlyConfigured(
            f"ACESUP_PATH_PREFIX is {given!r}, but /health and /metrics are kept for monitors."
        )
    return prefix


def data_dir() -> Path:
    folder = text("ACESUP_DATA_DIR") or platformdirs.user_data_dir("acesup", appauthor=False)
    return Path(folder).expanduser().resolve()


def mail_url() -> str:
    url = text("ACESUP_EMAIL_URL")
    if url and not url.startswith(("smtp://", "smtp+tls://", "smtp+ssl://")):
        raise ImproperlyConfigured("ACESUP_EMAIL_URL must start with smtp, smtp+tls or smtp+ssl.")
    if url and not _is_readable(url, env.email_url_config):
        raise _unreadable("ACESUP_EMAIL_URL")
    return url


def database_url() -> str:
    url = text("DATABASE_URL")
    if not url or url.startswith("sqlite://"):
        return url
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    # In this URL alone, django-environ takes a # as part of the password.
    if not _is_readable(url.replace("#", "%23"), env.db_url_config):
        raise _unreadable("DATABASE_URL")
    return url


def redis_url() -> str:
    url = text("REDIS_URL")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://.")
    # Celery would split it at a semicolon.
    if ";" in url or not _is_readable(url, lambda each: urlsplit(each).port):
        raise _unreadable("REDIS_URL")
    return url


def _is_readable(url: str, parse: Callable[[str], Any]) -> bool:
    """A /, ? or # in a password ends the URL's host early, which leaves its @ after the host.

    Such a URL may still parse, and a later error would quote the password as a port or a name.
    """
    try:
        parse(url)
    except ValueError:
        return False
    without_options = re.sub(r"(//[^/?#]*/[^?#@]*)\?\w+=[^#]*", r"\1", url)  # they may hold an @
    return not re.search("//[^/?#]*[/?#].*@", without_options)


def _unreadable(variable: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{variable} is not a valid URL. Check its host and port, and percent-encode its password: "
        "write / as %2F, ? as %3F, # as %23, @ as %40, ; as %3B, [ as %5B and ] as %5D."
    )
