"""How long boards and standings take on a large site, and how many queries.

Each request goes through all of Django in this process, on a new connection and sharing no work.
"""

import argparse
import math
import os
import statistics
import tempfile
import time
from contextlib import nullcontext

import django

from tests.support import services
from tests.support.processes import environment


def measure(repeats: int) -> None:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from game.common.sharing import Shared
    from game.deals import calendar
    from game.players.models import Player
    from leaderboard.boards.daily import Board
    from leaderboard.leagues import membership

    Shared.CROWD = math.inf
    board = Board(calendar.today())
    place = board.count_rows() * 2 // 5
    (entry,) = board.entries(place, place + 1)
    player = Player.objects.get(pk=entry.player)
    league = membership.create(player, "A full league")
    for member in Player.objects.exclude(pk=player.pk)[: membership.MOST_MEMBERS - 1]:
        membership.join(league, member)
    client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
    client.force_login(player)

    print(f"As the player at rank {entry.rank:,}. Median and worst of {repeats}:")
    deep = f"?page={place // 100 + 9}"
    for path in [
        "/leaderboard/",
        f"/leaderboard/{deep}",
        "/leaderboard/?view=no-peeking",
        f"/leaderboard/?league={league.public_id}",
        "/api/v1/days/today/leaderboard",
        "/standings/week/",
        "/standings/month/",
        "/standings/all/",
        f"/standings/all/{deep}",
        f"/standings/month/?league={league.public_id}",
        "/profile/",
        "/",
    ]:
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
        queries, times = len(captured), []
        for _ in range(repeats):
            began = time.perf_counter()
            client.get(path)
            connection.close()
            times.append(1000 * (time.perf_counter() - began))
        shown = path.replace(str(league.public_id), "ID")
        print(f"{shown:34} {statistics.median(times):5.1f} {max(times):5.1f} ms, {queries} queries")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=1_000_000, help="a tenth are today's")
    parser.add_argument("--repeats", type=int, default=30)
    parser.add_argument("--postgresql", action="store_true", help="start one, in place of SQLite")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as data,
        services.postgresql() if options.postgresql else nullcontext("") as database,
    ):
        os.environ.update(environment(data, DATABASE_URL=database, REDIS_URL=""))
        os.environ["DJANGO_SETTINGS_MODULE"] = "acesup_site.settings"
        django.setup()
        from django.core.management import call_command

        from benchmarks import _crowd

        call_command("migrate", verbosity=0)
        _crowd.fill(options.results // 10, options.results)
        measure(options.repeats)


if __name__ == "__main__":
    main()
