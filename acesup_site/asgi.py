"""The ASGI application: pages and the API over HTTP, games over websockets."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished
from django.db import connections
from django.dispatch import receiver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "acesup_site.settings")
_http = get_asgi_application()

# These import models, so Django must be set up first.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from acesup_site.operations.probes import with_probes  # noqa: E402
from acesup_site.server.sockets import sockets  # noqa: E402
from acesup_site.static_files import static_application  # noqa: E402

_static = WSGIMiddleware(static_application(), workers=1)  # type: ignore[arg-type]


async def _route(scope: Any, receive: Any, send: Any) -> None:
    handler: Any = _static if scope["path"].startswith(settings.STATIC_URL) else _http
    await handler(scope, receive, send)


@receiver(request_finished, sender=ASGIHandler)
def _disconnect(**_: object) -> None:
    """Close the request's connections, since its thread ends with it."""
    connections.close_all()


application = ProtocolTypeRouter({"http": with_probes(_route), "websocket": sockets})
