"""Django app: games, their logs and the socket. Its Python names are private to the server."""
