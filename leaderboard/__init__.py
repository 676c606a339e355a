"""Django app: verified results and their ranks. Its Python names are private to the server."""
