"""Why a result doesn't count: stored as English and as a code, and worded when it is shown.

A code is a name, and any values as a query: ``wrong_cards?replayed=9&stored=4``. Rows hold these
names, so never change one. Each app keeps its own in one ``Reasons``.
"""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from django.utils.translation import gettext


class Reason(str):
    """The English, for the API and the admin, with the code to store beside it."""

    code = ""


class Reasons:
    """Messages by name. Mark each with ``gettext_noop``."""

    def __init__(self, messages: Mapping[str, str]) -> None:
        self.messages = messages

    def __call__(self, name: str, /, **values: object) -> Reason:
        """The same reason whatever language is active."""
        reason = Reason(self.messages[name] % values)
        reason.code = f"{name}?{urlencode(values)}" if values else name
        return reason

    def word(self, code: str, stored: str) -> str:
        """``code`` in the active language. Without a known code, the ``stored`` text as it is."""
        name, _, query = code.partition("?")
        try:
            return gettext(self.messages[name]) % dict(parse_qsl(query, keep_blank_values=True))
        except KeyError:
            return stored


def code_of(reason: str) -> str:
    """Empty for plain text, such as a moderator's own words."""
    return reason.code if isinstance(reason, Reason) else ""
