"""The form of a log line."""

import logging
import re

# The site's own messages name no card. A database's error may quote a whole row, or a statement.
_SECRETS = re.compile(r"(?m)^(DETAIL|CONTEXT|LINE \d+):.*$|(?:[2-9TJQKA][CDHS] ){4,}\w*")


class DiscreetFormatter(logging.Formatter):
    def __init__(self, *_: object, **__: object) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("[left out]", super().format(record))
