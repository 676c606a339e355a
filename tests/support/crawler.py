"""Follows every address that a site under a path prefix gives out, and notes those outside it."""

import re
from collections import Counter
from html.parser import HTMLParser

import httpx

_FOLLOWED = {"href", "src"}
_ADDRESSES = _FOLLOWED | {"action", "formaction"}
#: In any kind of text: a quoted path from the root, a style sheet's picture, or a full URL.
_IN_TEXT = re.compile(r"""["'](/(?:[a-z][^"'\s]*)?)["']|url\("([^"]+)"\)|(https?://[^\s"'<>\\]+)""")
#: A script's other strings may be anything, so only one that starts with a route counts.
_IN_SCRIPT = re.compile(r"""["'`](/(?:api|ws|static|games|races|events|accounts|admin)/[^"'`]*)""")
#: So many pages are opened of those whose addresses differ only in ids, dates and queries.
_OF_A_KIND = 2


class Crawler:
    def __init__(self, client, home):
        self.client, self.home = client, httpx.URL(home)
        self.faults, self.opened, self.given = set(), set(), set()
        self._kinds = Counter()
        client.event_hooks["response"] = [self._check_cookies]

    def crawl(self, *starts):
        waiting = [self.home.join(start) for start in starts]
        while waiting:
            url = waiting.pop().copy_with(fragment=None)
            kind = re.sub(r"[^/]*\d[^/]*/", "*/", url.path), bool(url.query)
            if url not in self.opened and self._kinds[kind] < _OF_A_KIND:
                self._kinds[kind] += 1
                self.opened.add(url)
                waiting += self.read(self.client.get(url))

    def read(self, reply):
        """Checks a reply's addresses, and returns those to follow."""
        is_missing_file = reply.status_code == 404 and "/static/" in reply.url.path
        if reply.is_server_error or is_missing_file:
            self.faults.add(f"{reply.url.path} is a {reply.status_code}")
        onward = []
        for address, is_followed in _addresses_in(reply):
            url = reply.url.join(address)
            if url.netloc != self.home.netloc:
                continue
            self.given.add(url.path)
            if not f"{url.path}/".startswith(self.home.path):
                self.faults.add(f"{reply.url.path} gives {address}")
            elif is_followed:
                onward.append(url)
        return onward

    def _check_cookies(self, reply):
        for cookie in reply.headers.get_list("Set-Cookie"):
            if f"Path={self.home.path}" not in cookie.split("; "):
                self.faults.add(f"{reply.url.path} sets {cookie}")


def _addresses_in(reply):
    kind = reply.headers.get("Content-Type", "")
    if "Location" in reply.headers:
        yield reply.headers["Location"], True
    if "javascript" in kind:
        code = re.sub(r"(?m)^\s*(//|/?\*).*", "", reply.text)
        yield from ((path, False) for path in _IN_SCRIPT.findall(code))
    elif re.match("text/|application/.*(json|xml)", kind):
        text = reply.text.replace("\r\n ", "")  # a calendar file folds its lines
        for path, picture, url in _IN_TEXT.findall(text):
            yield path or picture or url, bool(picture)
        if "html" in kind:
            yield from _Tags(text).addresses


class _Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.addresses = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        for name, value in attrs:
            if value and name in _ADDRESSES:
                self.addresses.append((value, name in _FOLLOWED))
