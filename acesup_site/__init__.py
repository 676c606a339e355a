"""The Django project: settings, routes, the `acesup` command and embedded mode.

Public: ``asgi.application``, ``celery.app`` and ``settings``. The rest is private.
"""
