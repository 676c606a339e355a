"""What long games, long histories and big changes cost, on SQLite.

Each request goes through all of Django in this process. Its lock is the longest that it kept
SQLite's one write lock, which is how long it could have held up every player's move.
"""

import argparse
import gc
import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from unittest.mock import patch

import django

from tests.support.processes import environment

_PASSWORD = "a long phrase"
_PLAYERS, _DAYS = "/admin/players/player/", "/admin/deals/day/"


class _Meter:
    """Counts queries, and times each transaction and each write outside one."""

    def __init__(self, commit: Callable[[], None]) -> None:
        self.queries, self.locks, self._began, self._commit = 0, [0.0], 0.0, commit

    def execute(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self.queries += 1
        began = time.perf_counter()
        result = execute(sql, *rest)
        if sql.startswith("BEGIN"):
            self._began = began
        elif sql.startswith(("INSERT", "UPDATE", "DELETE")):
            self.locks.append(time.perf_counter() - began)
        return result

    def commit(self) -> None:
        self._commit()
        self.locks.append(time.perf_counter() - self._began)


@contextmanager
def _measured(label: str) -> Iterator[list[bytes]]:
    """Print what the block cost. It may add its reply to the list, to have that measured too."""
    from django.db import connection

    gc.collect()
    gc.freeze()  # as the server does, or a collection of all of Django would be counted
    meter, replies, began = _Meter(connection.commit), list[bytes](), time.perf_counter()
    with (
        connection.execute_wrapper(meter.execute),
        patch.object(connection, "commit", meter.commit),
    ):
        yield replies
    took, size = time.perf_counter() - began, sum(map(len, replies))
    figures = f"{1000 * max(meter.locks):7.0f} {1000 * took:7.0f} {meter.queries:7}"
    print(f"{label:48} {figures} {size / 1000:7.0f}", flush=True)


def _get(label: str, client: Any, path: str) -> None:
    client.get(path)  # the first loads code and templates
    with _measured(label) as replies:
        replies.append((reply := client.get(path)).content)
    assert reply.status_code == 200, reply.status_code


def _post(label: str, client: Any, path: str, **form: object) -> None:
    with _measured(label):
        reply = client.post(path, form)
    assert reply.status_code == 302, reply.status_code


def _client(player: Any = None) -> Any:
    from django.test import Client

    client = Client(headers={"host": "localhost"})
    if player:
        client.force_login(player)
    return client


def passwords(staff: Any) -> None:
    from game.players.models import Player

    client, twice = _client(), {"password1": _PASSWORD, "password2": _PASSWORD}
    client.get("/accounts/signup/")
    _post("Sign up", client, "/accounts/signup/", username="Ann", password1=_PASSWORD)
    _post("Change a password", client, "/accounts/password/change/", oldpassword=_PASSWORD, **twice)
    _post("Add a player in the admin", staff, f"{_PLAYERS}add/", username="Bob", **twice)
    bob = Player.objects.get(username="Bob")
    _post("Set a password in the admin", staff, f"{_PLAYERS}{bob.pk}/password/", **twice)


def long_game(staff: Any) -> None:
    from benchmarks import _extreme_data as data
    from game.coach.retries import LATEST_STEP
    from game.engine import DEAL, UNDO
    from game.play.new_games import start_retry
    from leaderboard.tasks import verify
    from tests.support.games import new_player

    game = data.longest_daily(new_player(), data.past_days(1)[0])
    with _measured("Verify a longest game's endings at once"):
        verify()
    _get("Its replay", _client(), f"/replays/{game.public_id}/")
    _get("The end of its replay", _client(), f"/replays/{game.public_id}/?page=17")
    _get("Its replay in the API", _client(), f"/api/v1/games/{game.public_id}/replay")
    buttons = f"/admin/leaderboard/result/{game.results.earliest('pk').pk}/moderate/"
    _post("Disqualify it", staff, buttons, deed="disqualify", reason="Too long")
    _post("Approve it", staff, buttons, deed="approve")
    _post("Verify it again", staff, buttons, deed="reverify")
    with _measured("Retry from the latest step allowed"):
        start_retry(game, [DEAL, UNDO] * (LATEST_STEP // 2))


def long_history(staff: Any) -> None:
    from benchmarks import _extreme_data as data
    from tests.support.games import new_account, new_player

    rivals = [new_player() for _ in range(3)]
    first, second, guest = new_account("First"), new_account("Second"), new_player(is_guest=True)
    for each in (first, guest):
        data.give_history(each, rivals)
    page = f"{_PLAYERS}{first.pk}/"
    _get("A three-year player's profile", _client(), f"/players/{first.pk}/")
    _get("Their download", _client(first), "/accounts/data.json")
    _post("Ban them", staff, f"{page}moderate/", deed="ban", reason="Abuse")
    _post("Lift the ban", staff, f"{page}moderate/", deed="unban")
    _get("The admin's page to delete them", staff, f"{page}delete/")
    _post("Delete them in the admin", staff, f"{page}delete/", post="yes")
    client = _client(guest)
    _post("Merge such a guest", client, "/accounts/login/", login=second.name, password=_PASSWORD)
    _post("Delete such an account", client, "/accounts/delete/", password=_PASSWORD)


def races(staff: Any) -> None:
    from django.utils import timezone

    from benchmarks import _extreme_data as data
    from game.races import new_races, results, rooms, starting_lines
    from game.races.models import Race
    from tests.support.games import new_player

    host = new_player()
    room = rooms.create(host, ["expert", "casual", "novice", *["expert"] * 4])
    with _measured("Start a race with seven bots"):
        new_races.start(room, host)
    host.games.update(started_at=timezone.now() - starting_lines.LONGEST)
    game = data.play_longest(host.games.get())
    Race.objects.filter(room=room).update(starts_at=timezone.now(), ends_at=timezone.now())
    with _measured("Settle it, with a longest game"):
        results.settle(Race.objects.get(room=room))
    buttons = f"/admin/races/racer/{game.racer.pk}/moderate/"
    _post("Disqualify that game", staff, buttons, deed="disqualify", reason="Too long")
    _post("Approve it", staff, buttons, deed="approve")


def planning(staff: Any) -> None:
    from django.core.files.uploadedfile import SimpleUploadedFile

    from acesup_site.planning import jobs
    from acesup_site.planning.files.cells import MOST_ROWS
    from acesup_site.planning.models import Upload
    from game.deals import calendar
    from game.deals.models import Day
    from tests.support.decks import UNWINNABLE

    today = calendar.today()
    void = f"{_DAYS}{Day.objects.get(date=today).pk}/void/"
    _post("Void a day of 5,000 results", staff, void, notice="An outage")
    with _measured("The rest of that job"):
        while jobs.step_one():
            pass
    form = {"date": today + timedelta(days=1), "pasted_deck": UNWINNABLE, "rules": "standard"}
    with _measured("Pin a deck, which the solver refuses"):
        staff.post(f"{_DAYS}add/", form)
    for count in (365, MOST_ROWS):
        rows = [f"{today + timedelta(days=1 + at)},seed {count} {at}" for at in range(count)]
        file = SimpleUploadedFile("days.csv", "\n".join(["date,seed", *rows]).encode())
        with _measured(f"Preview an import of {count:,} days"):
            staff.post(f"{_DAYS}import/", {"file": file})
        _post("Confirm it", staff, f"{_DAYS}import/", upload=Upload.objects.get().pk, confirm="1")


def cleaning(_: Any) -> None:
    from django.utils import timezone

    from acesup_site.operations.cleaning import delete_batch
    from benchmarks import _extreme_data as data
    from game.engine import STANDARD, parse_deck
    from game.play.new_games import start_practice
    from tests.support.decks import WINNABLE
    from tests.support.games import new_player

    player = new_player()
    for _ in range(20):
        data.play_longest(start_practice(player, STANDARD, parse_deck(WINNABLE)))
    player.games.update(started_at=timezone.now() - timedelta(days=1000))
    with _measured("Clear 20 longest practice games"):
        while delete_batch():
            pass


_PARTS = {
    each.__name__: each for each in (passwords, long_game, long_history, races, planning, cleaning)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=list(_PARTS))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(environment(data, DATABASE_URL="", REDIS_URL=""))
        os.environ["DJANGO_SETTINGS_MODULE"] = "acesup_site.settings"
        django.setup()
        from django.core.management import call_command

        from benchmarks import _crowd
        from tests.support.games import new_player

        call_command("migrate", verbosity=0)
        _crowd.fill(5000, 10_000)
        staff = _client(new_player(is_staff=True, is_superuser=True))
        print(f"{'':48} lock ms  all ms queries      KB")
        for name in options.only:
            _PARTS[name](staff)


if __name__ == "__main__":
    main()
