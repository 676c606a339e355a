import gc
import math
from datetime import UTC, datetime
from itertools import chain
from types import SimpleNamespace

import pytest
from hypothesis import settings as hypothesis_settings

from tests.support.decks import WINNABLE

gc.set_threshold(50_000)
hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def _slowest_first(item):
    folders = {"stack": 0, "browser": 1, "releases": 2}
    starts_servers = hasattr(getattr(item, "module", None), "Server")
    return folders.get(item.path.parent.name, 2 if starts_servers else 3)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a process, and so their server. Those of the stack all share one."""
    gc.freeze()
    items.sort(key=_slowest_first)
    for item in items:
        uses = {"db", "transactional_db"} & set(getattr(item, "fixturenames", ()))
        if uses or item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.database)
        group = "stack" if item.path.parent.name == "stack" else item.path
        item.add_marker(pytest.mark.xdist_group(str(group).removeprefix(str(item.config.rootpath))))


@pytest.fixture
def noon(time_machine):
    """Stops the clock in the middle of a day. Move it with ``shift`` or ``move_to``."""
    time_machine.move_to(datetime(2031, 5, 14, 12, tzinfo=UTC), tick=False)
    return time_machine


@pytest.fixture
def day(db, noon):
    """Today's deal, with a deck that the tests know."""
    from game.deals import calendar
    from game.deals.models import Day

    return Day.objects.create(
        date=calendar.today(), deck=WINNABLE, seed="a-secret-seed", graded=True, best=4
    )


@pytest.fixture
def admin_client(noon, admin_client):
    """Signed in after the clock has moved, or the session would have expired."""
    return admin_client


@pytest.fixture
def eager_tasks():
    """Runs a task at the moment that it is queued."""
    from acesup_site.celery import app

    app.conf.update(task_always_eager=True, task_eager_propagates=True)
    yield
    app.conf.update(task_always_eager=False, task_eager_propagates=False)


@pytest.fixture(autouse=True)
def queued(monkeypatch):
    """The tasks that the server sent off without waiting. In this process nothing runs them."""
    tasks = []
    outbox = SimpleNamespace(put=lambda task, args: tasks.append((task.name, *args)))
    monkeypatch.setattr("game.common.task_queue._outbox", lambda: outbox)
    return tasks


@pytest.fixture(autouse=True)
def no_crowd(monkeypatch):
    """A test asks faster than a person, but must see every change, and have all its work done."""
    monkeypatch.setattr("game.common.sharing.Shared.CROWD", math.inf)
    monkeypatch.setattr("game.common.pressure._pressed_at", -math.inf)


@pytest.fixture(autouse=True)
def plain_identity(monkeypatch):
    """It is read again when a test saves it, and not on a timer that would upset query counts."""
    from acesup_site.community import identity

    monkeypatch.setattr(identity, "_known", identity.Identity())
    monkeypatch.setattr(identity, "FRESH_SECONDS", math.inf)


@pytest.fixture(autouse=True)
def fresh_limits():
    from django.core.cache import cache

    from game.common import rate_limits

    cache.clear()
    rate_limits._own.storage.reset()


@pytest.fixture
def short_searches(monkeypatch):
    """A search for a deal still proves its level, but tries seeds of which many have one."""
    from game.bot import BANDS, known_seeds
    from game.engine import RULE_SETS

    kinds = [known_seeds(level, rules) for level in BANDS for rules in RULE_SETS.values()]
    seeds = chain.from_iterable(zip(*kinds, strict=False))
    for module in ("days", "spares"):
        monkeypatch.setattr(f"game.deals.{module}.secret_seeds", lambda: seeds)
