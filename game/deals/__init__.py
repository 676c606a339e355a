"""Django app: the deal of each day. Its Python names are private to the server."""
