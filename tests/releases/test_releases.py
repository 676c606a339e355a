"""Today's code opens the data of every release, and keeps its interface."""

import gzip
import json
import shutil
import uuid

import pytest

from game.bot import level_of
from game.engine import STANDARD, parse_deck
from tests.releases import interface
from tests.releases.forms import submit
from tests.releases.installs import FOLDER, RELEASES, Install
from tests.releases.observations import bearer_of, differences, observe, returning_visitor
from tests.releases.record import calendar_of
from tests.releases.sample_puzzles import game_at
from tests.releases.sample_site import ACCOUNT, DAYS, NOW, PASSWORD, STAFF
from tests.support import databases, services
from tests.support.decks import best_line
from tests.support.processes import eventually
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def postgresql():
    with services.postgresql("--fsync=off") as url:
        yield url


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def install(request, tmp_path):
    """Today's code, with an empty site."""
    if request.param == "SQLite":
        return Install(tmp_path)
    url, name = request.getfixturevalue("postgresql"), f"site_{uuid.uuid4().hex}"
    databases.query(url, f"CREATE DATABASE {name}")
    return Install(tmp_path, f"{url.rpartition('/')[0]}/{name}")


def upgrade(install, release):
    """Put the release's own database in place, for the server to migrate when it starts."""
    shutil.unpack_archive(FOLDER / release / "data-folder.zip", install.data_dir)
    if install.database:
        (install.data_dir / "acesup.sqlite3").unlink()
        dump = gzip.decompress((FOLDER / release / "postgresql.sql.gz").read_bytes())
        databases.run_script(install.database, dump)


def restore(install, release):
    """Into a site that has another secret key."""
    install.acesup(NOW, "restore", FOLDER / release / "backup.zip")


@pytest.mark.parametrize("load", [upgrade, restore])
@pytest.mark.parametrize("release", RELEASES)
def test_players_see_what_they_saw_and_play_on(install, release, load):
    seen = json.loads(gzip.decompress((FOLDER / release / "seen.json.gz").read_bytes()))
    load(install, release)
    with install.serve(NOW) as server:
        visitors = {}
        for role, then in seen["visitors"].items():
            visitors[role] = visitor = returning_visitor(server.url, then["cookie"])
            now = {path: observe(visitor, path) for path in then["replies"]}
            assert list(differences(then["replies"], now, role)) == []
        for token, then in seen.get("tokens", {}).items():
            assert list(differences(then, bearer_of(server.url, token))) == []
        days = calendar_of(install)
        assert list(differences(seen["days"], days)) == []
        assert "is right" in install.acesup(NOW, "audit", DAYS[1], "--url", server.url)

        with visitors["guest"].table(visitors["guest"].start()) as table:
            assert list(differences(seen["open_game"], table.state)) == []
            table.play(best_line(days[2]["deck"])[table.state["version"] :])
            result = table.receive("result")
        assert (result["status"], result["best"]["rank"], result["streak"]) == ("verified", 2, 3)
        puzzle = game_at(visitors["guest"], submit(visitors["guest"], "/puzzles/next/"))
        with visitors["guest"].table(puzzle) as table:
            assert table.state["puzzle"]["outcome"] is None

        for name, page in [(ACCOUNT, "/accounts/password/change/"), (STAFF, "/admin/deals/day/")]:
            submit(elsewhere := Visitor(server.url), "/accounts/login/", **credentials(name))
            assert elsewhere.http.get(page).status_code == 200


def test_the_first_releases_games_get_their_modes(install):
    upgrade(install, "60361fc")
    install.acesup(NOW, "migrate")
    counted = "SELECT mode, count(*), count(day_id), count(past_day_id) FROM play_game GROUP BY 1"
    assert sorted(databases.query(install.database or install.data_dir, counted)) == [
        ("archive", 1, 0, 1),
        ("daily", 11, 11, 0),
        ("practice", 2, 0, 0),
        ("race", 3, 0, 0),
    ]


def test_upgrading_replaces_the_first_releases_generated_deals_and_assesses_its_games(install):
    def stored(query):
        return databases.query(install.database or install.data_dir, query)

    upgrade(install, "60361fc")
    days = "SELECT date, deck, level, pinned OR started FROM deals_day ORDER BY date"
    before, spares = stored(days), stored("SELECT seed FROM deals_spare")
    assert sum(not kept for *_, kept in before) > 5
    with install.serve(NOW):
        eventually(lambda: not stored("SELECT 1 FROM deals_day WHERE outdated"), 240)
        eventually(lambda: not stored("SELECT 1 FROM coach_assessment WHERE NOT ready"))
    for (when, deck, level, kept), now in zip(before, stored(days), strict=False):
        assert (now[0], now[1] == deck) == (when, kept)
        assert now[2] == level or (kept and str(when) > DAYS[2])
        assert kept or level_of(parse_deck(now[1]), STANDARD) == level
    assert set(spares).isdisjoint(stored("SELECT seed FROM deals_spare"))
    assessed = stored("SELECT game_id FROM coach_assessment")
    assert set(assessed) == set(stored("SELECT game_id FROM play_ending"))


def credentials(name):
    return {"login": name, "password": PASSWORD}


def test_every_name_flag_route_and_field_of_a_release_still_exists(tmp_path):
    assert "60361fc" in RELEASES
    upgrade(install := Install(tmp_path), "60361fc")
    with install.serve(NOW) as server:
        today = interface.describe(install, server)
    for release in RELEASES:
        released = set((FOLDER / release / "interface.txt").read_text().splitlines())
        assert interface.broken_promises(released, today) == [], release


def test_an_interface_may_grow_and_loosen_but_not_shrink_or_tighten():
    released = {"f", "f takes a", "f needs a", "f takes b"}
    looser = {"f", "f takes a", "f takes b", "f takes c", "g", "g needs x"}
    assert interface.broken_promises(released, looser) == []
    stricter = {"f", "f takes a", "f needs a", "f takes c", "f needs c"}
    assert interface.broken_promises(released, stricter) == ["Gone: f takes b", "New: f needs c"]


def test_a_reply_may_gain_fields_but_not_lose_or_change_one():
    then = {"rows": [{"rank": 1, "name": "A"}], "pages": 1}
    assert list(differences(then, {**then, "more": 0})) == []
    assert list(differences(then, {"rows": [{"rank": 2, "name": "A"}]})) == [
        " rows 0 rank was 1, and is 2",
        " lacks pages",
    ]
    assert list(differences("/a/?b=1", "/a/?b=1&c=2")) == []
    assert list(differences("/a/?b=1", "/a/?b=12")) != []
    assert list(differences([1], [1, 2])) == [" was [1], and is [1, 2]"]
