"""The ASGI application: pages and the API over HTTP, games over websockets."""

import os

from django.core.asgi import get_asgi_application
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished
from django.db import connections
from django.dispatch import receiver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "acesup_site.settings")
_http = get_asgi_application()

# These import models, so Django must be set up first.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from acesup_site._static import with_static_files  # noqa: E402
from acesup_site.operations.probes import with_probes  # noqa: E402
from acesup_site.server.sockets import sockets  # noqa: E402


@receiver(request_finished, sender=ASGIHandler)
def _disconnect(**_: object) -> None:
    """Close the request's connections, since its thread ends with it."""
    connections.close_all()


application = ProtocolTypeRouter(
    {"http": with_probes(with_static_files(_http)), "websocket": sockets}
)
