"""Django app: the calendar of deals, as staff plan it. Its Python names are private."""
