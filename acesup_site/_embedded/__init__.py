"""Embedded mode: Daphne, a Celery worker and beat in one process."""
