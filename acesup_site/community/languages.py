"""Which language a request is answered in."""

from urllib.parse import parse_qsl

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation


def visitors_language(cookies: dict[str, str], accepted: str, default: str) -> str:
    """The one that they chose, else their browser's, else the site's ``default``."""
    request = HttpRequest()
    request.COOKIES = cookies
    # Django would stop at a *, and fall back on English.
    wishes = [wish for wish in accepted.split(",") if wish.strip() and "*" not in wish]
    request.META["HTTP_ACCEPT_LANGUAGE"] = ",".join([*wishes[:20], f"{default};q=0.001"])
    return translation.get_language_from_request(request)


def language_in_query(query: str) -> str:
    """For the API and the sockets, where a program gets English unless it sends ``lang``."""
    code = dict(parse_qsl(query)).get("lang", "")
    return code if code in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
