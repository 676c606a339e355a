"""Reading a request's text from its ASGI scope."""

from typing import Any


def header(scope: Any, name: bytes) -> str:
    return str(dict(scope["headers"]).get(name, b"").decode("latin-1"))


def query(scope: Any) -> str:
    return str(scope.get("query_string", b"").decode("latin-1"))
