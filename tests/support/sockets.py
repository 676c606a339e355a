"""Standing between a page and its sockets."""

import json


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


class HeldActions:
    """After ``hold``, keeps a page's messages from the server until the test passes them on."""

    def __init__(self, page):
        self._page, self._held, self._is_holding, self._is_cut = page, [], False, False
        page.route_web_socket("**/ws/games/**", self._join)

    def hold(self):
        self._is_holding = True

    def wait_for(self, count):
        """The actions held, once there are so many."""
        for _ in range(1500):
            self._page.wait_for_timeout(20)
            if len(self._held) >= count:
                break
        return [json.loads(text).get("move", "finish") for text in self._held]

    def release(self):
        self._is_holding = False
        while self._held:
            self._server_side.send(self._held.pop(0))

    def refuse_first(self, code):
        self._held.pop(0)
        self._page_side.send(json.dumps({"type": "error", "code": code, "message": code}))

    def cut_after(self, count):
        """So many reach the server. The rest are lost, as is every answer on this socket."""
        self._is_cut = True
        del self._held[count:]
        self.release()

    def _join(self, socket):
        self._page_side, self._server_side = socket, (server := socket.connect_to_server())
        self._is_cut = False
        socket.on_message(
            lambda text: self._held.append(text) if self._is_holding else server.send(text)
        )
        server.on_message(
            lambda text: self._is_cut or socket is not self._page_side or socket.send(text)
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
