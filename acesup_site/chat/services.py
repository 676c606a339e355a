"""Checking an Apprise URL, and sending one post to it.

Apprise takes a second and 40 MB to load, so a site with no addresses never imports it.
"""

import logging
import threading
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, NamedTuple

from django.core.exceptions import ValidationError

from acesup_site.chat.failures import NO_ANSWER, Failure, explain, without_secrets

if TYPE_CHECKING:
    from apprise import NotifyBase

#: For the connection, for each wait for an answer, and for the whole of a post.
CONNECT_SECONDS, READ_SECONDS, MOST_SECONDS = 4.0, 10.0, 20.0
#: These use the machine's log, desktop, printer, USB ports or files.
_LOCAL_SCHEMES = {
    *("syslog", "dbus", "kde", "qt", "glib", "gio", "gnome", "macosx", "windows"),
    *("blink1", "cups", "cupss", "vapid"),
}
_FILE_OPTIONS = {"template", "keyfile", "subfile", "pgpkey", "pgppub", "pgpprv"}

# Apprise's log lines quote URLs, so they reach no handler. Each result has its own, and only those
# at the lowest level tell a refused connection from a timeout.
_apprise_logger = logging.getLogger("apprise")
_apprise_logger.propagate = False
_apprise_logger.setLevel(logging.DEBUG)


class Message(NamedTuple):
    """Its text must hold nothing that a chat would act on."""

    site: str
    title: str
    lines: list[str]
    link: str


def load_apprise() -> None:
    """For a caller that is about to check a URL inside a transaction."""
    _parse("unknown://")  # it asks every service


def service_at(url: str, site: str = "", link: str = "") -> "NotifyBase":
    """It makes no connection. A ``ValidationError`` says what is wrong with the URL."""
    from apprise import Apprise, AppriseAsset

    asset = AppriseAsset(
        # It is also sent in a header, where only Latin-1 can go.
        app_id=site if site and ord(max(site)) < 256 else "Aces Up",
        app_desc=site,
        app_url=link,
        image_url_mask="",
        image_url_logo="",
        image_path_mask=False,
        interpret_emojis=False,
        http_redirects=False,  # a redirected POST becomes a GET, which would pass for a success
        service_timeout=0,  # a limit would put all addresses in one small pool of threads
    )
    options = _read_options(url)
    options |= {"cto": CONNECT_SECONDS, "rto": READ_SECONDS, "retry": 0, "optional": False}
    if options["schema"].startswith("matrix"):
        options["msgtype"] = "notice"  # any other kind can alert everyone whose name is in it
    try:
        service = Apprise.instantiate(options, asset, suppress_exceptions=False)
    except Exception as error:  # each service checks its own options
        reason = without_secrets(str(error), url)
        raise ValidationError(f"Apprise can’t use that URL: {reason}") from None
    if service is None:
        raise ValidationError("That service needs a Python package that isn’t installed.")
    return service


def _read_options(url: str) -> dict[str, Any]:
    if len(url.split()) != 1 or not url.isprintable():
        raise ValidationError("Give one URL, with no spaces in it.")
    scheme, separator, _ = url.lower().partition("://")
    if not separator:
        raise ValidationError("That is not a URL. It starts with a service, like slack://.")
    options = _parse(url)
    if (local := options.get("schema", scheme)) in _LOCAL_SCHEMES:
        raise ValidationError(f"{local}:// acts on the server’s own machine, so it isn’t allowed.")
    if not options and scheme in ("http", "https"):
        raise ValidationError(
            "Apprise knows no service at that web address. Start it with jsons:// for a plain "
            "webhook or mmosts:// for Mattermost. Without TLS, use json:// or mmost://."
        )
    if not options:
        raise ValidationError("Apprise knows no such service, or a part of the URL is missing.")
    if files := _FILE_OPTIONS & {*options.get("qsd", ()), *filter(options.get, options)}:
        raise ValidationError(f"“{min(files)}” can name a file on the server, so it isn’t allowed.")
    return options


def _parse(url: str) -> dict[str, Any]:
    """Empty if no service can read it."""
    from apprise.plugins import url_to_dict

    try:
        return url_to_dict(url) or {}  # type: ignore[no-untyped-call]
    except Exception:  # each service has its own parser
        return {}


def send(url: str, message: Message) -> Failure | None:
    """It returns within ``MOST_SECONDS``, even if the service answers a byte at a time."""
    outcome: Future[Failure | None] = Future()

    def work() -> None:
        try:
            outcome.set_result(_notify(url, message))
        except ValidationError as error:
            outcome.set_result(Failure(error.messages[0]))
        except Exception as error:  # its text may quote the URL
            outcome.set_result(Failure(f"Apprise failed with {type(error).__name__}."))

    threading.Thread(target=work, name="chat-post", daemon=True).start()
    try:
        return outcome.result(MOST_SECONDS)
    except TimeoutError:
        return NO_ANSWER


def _notify(url: str, message: Message) -> Failure | None:
    from apprise import Apprise, NotifyFormat

    service = service_at(url, message.site, message.link)
    form, body = NotifyFormat.TEXT, "\n".join([*message.lines, message.link])
    if service.resolve_format(form) is NotifyFormat.MARKDOWN:
        # Apprise's own conversion would run the lines together, break the link, and add
        # backslashes that some services show.
        lines = [*message.lines, f"[{message.link}]({message.link})"]
        form, body = NotifyFormat.MARKDOWN, "\n\n".join(lines)
    result = Apprise(service).notify(body, message.title, body_format=form, log_level=logging.DEBUG)
    with result:
        if result:
            return None
        logs = list(result.logs())
    warnings = [entry.message for entry in logs if entry.level in ("WARNING", "ERROR")]
    return explain(url, warnings, [entry.message for entry in logs if entry.level == "DEBUG"])
