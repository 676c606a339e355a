"""The form of a log line."""

import logging
import re

from django.http import HttpRequest

# A database error may quote a row or a statement, and Daphne may quote a URL. Either can hold a
# deck, so they are left out. So are a chat's address and a visitor's.
_SECRETS = re.compile(
    r"(?m)^(DETAIL|CONTEXT|LINE \d+):.*$|ur[il]=\S+|client=\[[^]]*\]|(?:[2-9TJQKA][CDHS] ){4,}\w*"
)


class DiscreetFormatter(logging.Formatter):
    def __init__(self, *_: object, **__: object) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            line = line.replace(f": {request.path}", f": {route_of(request)}", 1)
        return _SECRETS.sub("[left out]", line)


def route_of(request: HttpRequest) -> str:
    """The URL pattern, to log in place of a URL that may hold a seed, invitation or reset key."""
    return f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
