from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.processes import stock_spares
from tests.support.stack import Stack
from tests.support.visitor import Visitor


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """All of docker-compose.yml. A test that stops a service starts it again."""
    with Stack(tmp_path_factory.mktemp("stack")) as site:
        site.start("web0", "web1", "proxy")
        # The very first requests arrive together, before any worker has run.
        with ThreadPoolExecutor(8) as threads:
            site.visitors = list(threads.map(Visitor, site.urls * 4))
        site.days_at_first = site.sql("SELECT count(*) FROM deals_day")
        stock_spares(site)
        site.start("worker", "beat")
        yield site


@pytest.fixture(autouse=True)
def no_service_ends(request):
    """Compose would restart it and hide the fault. Here it fails one test, with its last words."""
    site = request.getfixturevalue("site") if "site" in request.fixturenames else None
    yield
    if site:
        ended = {n: p.output for n, p in site.processes.items() if p.popen.poll() is not None}
        site.start(*ended)
        assert not ended, "\n".join(f"{name} ended:\n{log[-4000:]}" for name, log in ended.items())
