"""Django app: live races and their rooms. Its Python names are private to the server."""
