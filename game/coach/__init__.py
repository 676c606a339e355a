"""Django app: advice in practice games, and reviews. Its Python names are private to the server."""
