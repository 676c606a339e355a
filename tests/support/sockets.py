"""Standing between a page and its sockets."""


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


class Network:
    """A page's sockets, on a connection that can die without a word, as a phone's does."""

    def __init__(self, page):
        self._is_down, self._alive = False, set()
        page.route_web_socket("**/ws/**", self._join)

    def kill_sockets(self):
        """The open ones carry nothing more, though they stay open. New ones work."""
        self._alive.clear()

    def __enter__(self):
        """During the block, new ones fail too."""
        self.kill_sockets()
        self._is_down = True

    def __exit__(self, *_):
        self._is_down = False

    def _join(self, socket):
        if self._is_down:
            return socket.close()
        self._alive.add(socket)
        server = socket.connect_to_server()
        socket.on_message(lambda text: socket in self._alive and server.send(text))
        return server.on_message(lambda text: socket in self._alive and socket.send(text))
