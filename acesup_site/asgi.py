"""The ASGI application: pages and the API over HTTP, games over websockets."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "acesup_site.settings")
_django = get_wsgi_application()

# These import models, so Django must be set up first.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from acesup_site.operations.probes import with_probes  # noqa: E402
from acesup_site.server.admission import Admission  # noqa: E402
from acesup_site.server.prefix import with_own_cookies, without_root_path  # noqa: E402
from acesup_site.server.sockets import sockets  # noqa: E402
from acesup_site.static_files import static_application  # noqa: E402

_http = with_probes(Admission(_django, static_application()))
_router = ProtocolTypeRouter({"http": _http, "websocket": sockets})
application = without_root_path(with_own_cookies(_router))
