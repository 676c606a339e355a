"""Saying why Apprise failed, in words that hold no part of the URL."""

import re
from dataclasses import dataclass
from urllib.parse import unquote


@dataclass(frozen=True)
class Failure:
    cause: str
    #: A service that took the post and never answered may have shown it.
    may_have_arrived: bool = False


NO_ANSWER = Failure("The service gave no answer in time. The post may have arrived.", True)
#: Apprise logs the network's error, which quotes the URL.
_OF_THE_NETWORK = {
    "Read timed out": NO_ANSWER,
    "Connection aborted|Connection broken": Failure(
        "The service hung up without an answer. The post may have arrived.", True
    ),
    "NameResolutionError|Name or service not known": Failure("The host’s name can’t be found."),
    "refused": Failure("The host refused the connection. Check its name and port."),
    "CERTIFICATE_VERIFY_FAILED": Failure("The host’s certificate isn’t trusted."),
    "SSLError": Failure("No secure connection could be made. The host may not use TLS."),
    "ConnectTimeout|unreachable|No route": Failure("The host can’t be reached."),
}
_STATUS = re.compile(r"(?:: (?P<reason>[^:]+?)\.?, )?error=(?P<code>[345]\d\d)\b")
#: A proxy passed the post on, and got no answer.
_GAVE_UP_WAITING = [504, 524]
_ADVICE = {
    **dict.fromkeys(_GAVE_UP_WAITING, "The post may have arrived."),
    **dict.fromkeys([301, 302, 307, 308], "Use the address that it redirects to."),
    **dict.fromkeys([401, 403], "Its token may be wrong or revoked."),
    **dict.fromkeys([404, 410], "The webhook or channel may have been deleted."),
}
_WORD = re.compile(r"[^\W_]+")


def explain(url: str, warnings: list[str], details: list[str]) -> Failure:
    """From what Apprise logged at those two levels."""
    said = " ".join(warnings)
    if status := _STATUS.search(said):
        code = int(status["code"])
        reason = f" ({without_secrets(status['reason'], url)})" if status["reason"] else ""
        cause = f"The service answered {code}{reason}. {_ADVICE.get(code, '')}".strip()
        return Failure(cause, may_have_arrived=code in _GAVE_UP_WAITING)
    errors = " ".join(line for line in details if "Exception" in line)
    for pattern, failure in _OF_THE_NETWORK.items():
        if re.search(pattern, errors):
            return failure
    return Failure(f"Apprise says: {without_secrets(said, url)}" if said else "Apprise failed.")


def without_secrets(text: str, url: str) -> str:
    """Leave out each word that is in the URL or holds a part of it, and any as long as a token."""
    rest = url.partition("://")[2]
    parts = set(_WORD.findall(f"{rest} {unquote(rest)}".casefold()))

    def censor(found: re.Match[str]) -> str:
        word = found[0].casefold()
        overlaps = any(
            word == part or (min(len(word), len(part)) > 3 and (word in part or part in word))
            for part in parts
        )
        return "…" if overlaps or len(word) > 15 else found[0]

    return _WORD.sub(censor, text)[:300]
