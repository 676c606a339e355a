"""Django app: private leagues and who is in them. Its Python names are private to the server."""
