"""Django app: who is playing. Its Python names are private to the server."""
