"""Django app: health, metrics, cleaning and backups. Its Python names are private."""
