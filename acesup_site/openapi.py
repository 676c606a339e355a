"""What openapi.json says of every route: how a caller is known, and how it may be refused."""

from typing import Any

from django.conf import settings
from ninja import NinjaAPI, Schema

from game.tokens import reading

_REFUSALS = {
    401: "The token is wrong or revoked, or the site is for members and the caller isn't one.",
    403: "The caller may not do that, or a write lacks the CSRF token or this site's origin.",
    404: "There is no such thing, or it is someone else's.",
    409: "That can't be done as things stand.",
    422: "A parameter or a field is wrong.",
    429: "The caller has asked too often.",
    503: "The database is away.",
}
_REFUSALS_OF_WRITES = {400: "The body can't be read.", 413: "The body is too large."}
_REFUSALS_OF_RACES = {410: "The room has closed, or the event is over."}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


class Refusal(Schema):
    detail: str


class DescribedAPI(NinjaAPI):
    """Refusals are raised anywhere below a route, so the routes themselves don't declare them."""

    def get_openapi_schema(self, **options: Any) -> Any:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"]["Refusal"] = Refusal.json_schema()
        schema["components"]["securitySchemes"] = _security_schemes()
        for route, operations in schema["paths"].items():
            for method, operation in operations.items():
                _describe(operation, writes=method != "get")
                if reading.allows(method.upper(), route):
                    operation["security"].append({"readOnlyToken": []})
        return schema


def _security_schemes() -> dict[str, dict[str, str]]:
    def key(place: str, name: str, description: str) -> dict[str, str]:
        return {"type": "apiKey", "in": place, "name": name, "description": description}

    def bearer(description: str) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": description}

    return {
        "botToken": bearer("A named bot's token. It needs no cookie, CSRF token or origin."),
        "readOnlyToken": bearer("Acts as the account that made it, on routes that only read."),
        "session": key("cookie", settings.SESSION_COOKIE_NAME, "The first game or race sets it."),
        "csrfCookie": key("cookie", settings.CSRF_COOKIE_NAME, "The home page sets it."),
        "csrfHeader": key(
            "header", "X-CSRFToken", "The CSRF cookie's value. Over HTTPS, also send `Origin`."
        ),
    }


def _describe(operation: dict[str, Any], writes: bool) -> None:
    token: dict[str, list[str]] = {"csrfCookie": [], "csrfHeader": []} if writes else {}
    operation["security"] = [{"session": [], **token}, token]  # a newcomer has no session
    operation["security"].append({"botToken": []})

    refusals = dict(_REFUSALS)
    if writes:
        refusals |= _REFUSALS_OF_WRITES
    if {"races", "events"} & set(operation["tags"]):
        refusals |= _REFUSALS_OF_RACES
    body = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    for status, meaning in sorted(refusals.items()):
        operation["responses"][status] = {"description": meaning, "content": body}
        if status in (429, 503):
            operation["responses"][status]["headers"] = {"Retry-After": _RETRY_AFTER}
