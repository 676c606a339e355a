"""Standing between a page and its game socket."""


class HeldReplies:
    """Keeps the server's messages from the page during a ``with`` block: latency without end."""

    def __init__(self, page):
        self._held = None
        page.route_web_socket("**/ws/games/**", self._join)

    def __enter__(self):
        self._held = []

    def __exit__(self, *_):
        held, self._held = self._held, None
        for text in held:
            self._page_side.send(text)

    def _join(self, socket):
        self._page_side = socket
        socket.connect_to_server().on_message(
            lambda text: socket.send(text) if self._held is None else self._held.append(text)
        )
