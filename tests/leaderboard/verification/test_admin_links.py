"""No link in the admin leads a member of Moderators to an error."""

from datetime import timedelta
from urllib.parse import urljoin

from acesup_site.planning.models import Job
from game.deals.models import Day
from game.players.models import Player
from game.races import new_races, rooms
from game.races.models import Race, Racer
from game.races.results import settle
from leaderboard.leagues import membership
from leaderboard.reports import queue
from tests.support.admin_pages import Tab, new_moderator
from tests.support.decks import UNWINNABLE
from tests.support.games import new_player, next_day, play, ranked_game


def test_every_link_opens(day, noon):
    moderator = new_moderator()
    closed = ranked_game(noon, ["finish"], 1)
    today = next_day(noon, 2)
    Day.objects.create(date=today.date + timedelta(days=2), deck=UNWINNABLE, unconfirmed=True)
    current, racer = ranked_game(noon, ["finish"], 1), new_player()
    membership.create(racer, "A league")
    new_races.start(rooms.create(racer, bots=["casual"]), racer)
    noon.shift(5)
    play(racer.games.get(), ["finish"])
    noon.shift(300)
    settle(Race.objects.get())
    Job.objects.create(kind="reverify", dates=[str(day.date)], total=1, finished=True)
    for game in (closed, current, racer.games.get()):
        queue.add(new_player(), game.player, game, "cheating", "")
    Tab(moderator, f"/admin/leaderboard/result/{closed.results.get().pk}/change/").press(
        "ban", reason="Abuse"
    )
    Tab(moderator, f"/admin/races/racer/{Racer.objects.get(bot='').pk}/change/").press(
        "ban", reason="Abuse"
    )

    found, broken = ["/admin/"], []
    for page in found:
        tab = Tab(moderator, page)
        if tab.reply.status_code != 200:
            broken.append((page, tab.reply.status_code))
        # A filtered list's links only add more filters.
        elif page.startswith(("/admin/", "/replays/", "/races/", "/players/")) and "?" not in page:
            found += {urljoin(page, link) for link in tab.links} - set(found)
    assert broken == []
    assert {f"/admin/players/player/{each.pk}/history/" for each in Player.objects.all()} <= set(
        found
    )
