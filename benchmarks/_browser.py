"""One browser's requests, on one connection. It is cheap enough to have thousands in a process."""

import asyncio
import gzip
import re
from typing import NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

import h11

#: What a page or a stylesheet makes a browser fetch. Icons for a home screen are left out.
_LINKED = re.compile(
    r"""<(?!link rel="(?:manifest|apple))(?:link|script|img)[^>]*?(?:href|src)="(/static/[^"]+)"""
    r"""|url\("?([^")#]+\.svg)"""
)


class Reply(NamedTuple):
    status: int
    headers: dict[bytes, bytes]
    body: bytes

    @property
    def text(self) -> str:
        is_packed = self.headers.get(b"content-encoding") == b"gzip"
        return (gzip.decompress(self.body) if is_packed else self.body).decode(errors="replace")


class Browser:
    def __init__(self, url: str, has_files: bool = True, cookie: str = "") -> None:
        self._address, self._has_files = urlsplit(url), has_files
        self._cookies: dict[str, str] = dict([cookie.split("=", 1)] if cookie else [])
        self._writer: asyncio.StreamWriter | None = None
        self.files: set[str] = set()
        self.times_turned_away = 0

    @property
    def cookie(self) -> str:
        return "; ".join(map("=".join, self._cookies.items()))

    async def open(self, path: str, form: dict[str, str] | None = None) -> str:
        """Go to a page as a browser does, with its redirects, refreshes and files."""
        reply = await self.fetch(path, form, accept="text/html")
        if reply.status == 302:
            return await self.open(reply.headers[b"location"].decode())
        await self._fetch_files(path, reply)
        if b"refresh" in reply.headers:
            self.times_turned_away += 1
            await asyncio.sleep(int(reply.headers[b"refresh"]))
            return await self.open(path)
        if reply.status != 200:
            raise RuntimeError(f"{reply.status} at {path.split('/')[1] or 'home'}")
        return reply.text

    async def fetch(
        self, path: str, form: dict[str, str] | None = None, accept: str = "*/*"
    ) -> Reply:
        if self._writer is None or self._reader.at_eof():
            self.close()
            self._http = h11.Connection(h11.CLIENT)
            self._reader, self._writer = await asyncio.open_connection(
                self._address.hostname, self._address.port
            )
        headers = {"Host": self._address.netloc, "Accept": accept, "Accept-Encoding": "gzip"}
        headers["Cookie"], body = self.cookie, b""
        if form is not None:
            body = urlencode({**form, "csrfmiddlewaretoken": self._cookies["csrftoken"]}).encode()
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["Content-Length"] = str(len(body))
        method = "GET" if form is None else "POST"
        request = h11.Request(method=method, target=path, headers=list(headers.items()))
        events = [request, h11.Data(body), h11.EndOfMessage()]
        self._writer.write(b"".join(map(self._http.send, events)))
        return await self._read()

    def close(self) -> None:
        if self._writer is not None:
            self._writer.close()
        self._writer = None

    async def _read(self) -> Reply:
        body = b""
        while not isinstance(event := self._http.next_event(), h11.EndOfMessage):
            if event is h11.NEED_DATA:
                self._http.receive_data(await self._reader.read(2**16))
            elif isinstance(event, h11.Response):
                response = event
            else:
                body += event.data
        for name, value in response.headers:
            if name == b"set-cookie":
                self._cookies.update([value.decode().partition(";")[0].split("=", 1)])
        if self._http.their_state is h11.DONE:
            self._http.start_next_cycle()
        else:
            self.close()
        return Reply(response.status_code, dict(response.headers), body)

    async def _fetch_files(self, path: str, reply: Reply) -> None:
        for match in () if self._has_files else _LINKED.finditer(reply.text):
            if (file := urljoin(path, match[1] or match[2])) not in self.files:
                self.files.add(file)
                if (fetched := await self.fetch(file)).status != 200:
                    raise RuntimeError(f"{fetched.status} for {file}")
                if file.endswith(".css"):
                    await self._fetch_files(file, fetched)
