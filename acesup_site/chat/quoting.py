"""Making what people have typed safe to pass on.

Chat services share no way to escape text, and Discord and Mattermost read mentions and Markdown in
what Apprise sends as plain text. So each character that can mean something is swapped for one that
looks like it and means nothing. That also holds behind a webhook that passes the text on.
"""

import re
import unicodedata

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
#: Mentions, tags, commands, emoji, emoticons, Markdown, HTML, entities and mathematics.
_ACTIVE = re.compile(r"[@#/:;*_~`|\\<>\[\]{}^$]")
_TO_FULL_WIDTH = 0xFEE0
#: Any of these can join the parts of a host's name, which would become a link.
_INNER_DOT = re.compile("[.\u3002\uff0e\uff61](?=\\S)")
_DOT_LEADER = "\u2024"


def one_line(text: str) -> str:
    """Without control characters, which XML refuses. Right-to-left text keeps to its place."""
    text = " ".join(_UNPRINTABLE.sub(" ", text).split())
    is_right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in text)
    return f"\u2068{text}\u2069" if is_right_to_left else text


def inert(text: str) -> str:
    """One line that neither pings, formats nor links in a chat."""
    text = _ACTIVE.sub(lambda found: chr(ord(found[0]) + _TO_FULL_WIDTH), one_line(text))
    return _INNER_DOT.sub(_DOT_LEADER, text)
