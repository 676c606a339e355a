import re
from itertools import pairwise

import pytest
from django.contrib.auth.models import Group
from django.test import Client
from django.utils import timezone

from game.bot import Expert
from game.engine import STANDARD, parse_start
from game.play import protocol
from game.play.logs import load
from game.play.models import Ending, Game, LogEntry
from game.play.progress import GameClosedError, NotStartedError
from game.players.models import Player
from game.races import bots
from game.races.models import Race, Racer
from game.races.tasks import sweep
from game.solver import solve
from tests.support.decks import best_line
from tests.support.games import PASSWORD, new_account

pytestmark = pytest.mark.usefixtures("eager_tasks")


def standings(person, code):
    sweep()
    return [(racer["rank"], racer["cards_left"]) for racer in person.room(code)["racers"]]


def scores(person, code):
    return [member["score"] for member in person.room(code)["members"]]


def test_everyone_gets_one_winnable_deal_and_no_card_or_move_before_the_start(people, lobby, noon):
    room = people[0].post(f"races/{lobby}/start").json()
    mine, theirs = (each.game(lobby) for each in people[:2])
    assert (room["phase"], room["starts_in_ms"]) == ("countdown", 5000)
    assert (mine.deck, mine.started_at) == (theirs.deck, theirs.started_at)
    assert solve(parse_start(mine.deck), STANDARD).cards_left == 4

    noon.shift(4.999)
    state = protocol.state(load(mine), timezone.now())
    assert (state["status"], state["columns"], state["legal"]) == ("waiting", [[]] * 4, [])
    with pytest.raises(NotStartedError):
        people[0].play(lobby, ["d"])
    noon.shift(0.001)
    assert people[0].play(lobby, ["d"]).at_ms == 0


def test_rivals_see_progress_and_nobody_sees_cards_or_gets_help(people, race):
    game = people[0].game(race)
    people[0].play(race, ["d", "d", "u"])
    seen = people[1].room(race)["racers"][0]
    assert [seen[name] for name in ("round", "undos", "state", "peeked")] == [2, 1, "playing", True]

    people[0].play(race, ["finish"])
    api, table = f"/api/v1/games/{game.public_id}", game.get_absolute_url()
    pages = [f"/races/{race}/", f"/api/v1/races/{race}", f"{api}/replay", f"{api}/share", table]
    pages += [f"/replays/{game.public_id}/", "/accounts/data.json", "/practice/"]
    for client in (people[0].client, people[1].client, Client()):
        for page in pages:
            text = client.get(page, follow=True).text
            assert not re.search(r'"[2-9TJQKA][CDHS][" ]|[?&;](code|seed|deck)=', text), page
    reviewed = set(re.findall(r'"([2-9TJQKA][CDHS])"', people[0].client.get(f"{api}/review").text))
    assert reviewed <= set(game.deck.split()[:12])
    assert people[1].client.get(f"{api}/review").status_code == 404
    assert people[0].client.post(f"{table}restart/").status_code == 403
    assert people[0].post(f"games/{game.public_id}/retry", step=0).status_code == 403
    assert (
        people[1].post(f"games/{people[1].game(race).public_id}/advice", kind="hint").status_code
        == 403
    )


def test_it_ends_when_all_have_won_or_finished_and_a_rematch_keeps_the_score(people, race, noon):
    first, second, late = people[:3]
    game = first.game(race)
    noon.shift(20)
    second.play(race, [*best_line(game.deck), "u"])
    first.play(race, ["d"])
    assert "Back to your race" in first.client.get("/").text
    assert "A race is under way" in late.client.get(f"/races/{race}/").text
    assert late.post(f"races/{race}/join").json()["game"] is None
    assert (standings(first, race), first.room(race)["phase"]) == (
        [(None, 52), (None, 4)],
        "running",
    )

    first.play(race, ["finish"])
    assert first.room(race)["phase"] == "finished"
    assert (standings(first, race), scores(first, race)) == ([(2, 52), (1, 4)], [0, 1, 0])
    assert Client().get(f"/api/v1/games/{game.public_id}/replay").json()["deck"] == game.deck
    assert Racer.objects.get(rank=1).track[-1] == [20_000, 4]
    assert Client().get(f"/replays/{game.public_id}/").status_code == 200
    assert first.client.get(game.get_absolute_url(), follow=True).context["podium"][0]["rank"] == 1

    assert second.post(f"races/{race}/rematch").json()["number"] == 2
    assert late.game(race).deck != game.deck
    noon.shift(6)
    for racer in (late, second):
        racer.play(race, ["finish"])
    noon.shift(1)
    first.play(race, ["finish"])
    assert (standings(first, race), scores(first, race)) == ([(3, 52), (1, 52), (1, 52)], [0, 2, 1])
    profile = second.client.get("/api/v1/players/me").json()
    assert (profile["races"], profile["race_wins"], profile["games"]) == (2, 2, 0)


def test_after_five_minutes_games_are_scored_as_they_stand(people, race, noon):
    line = best_line(people[0].game(race).deck)
    noon.shift(299)
    left = people[1].play(race, line[:20]).history.cards_left
    noon.shift(1)
    with pytest.raises(GameClosedError, match="race is over"):
        people[1].play(race, line[20:])
    assert standings(people[0], race) == [(None, 52), (1, left)]
    assert Racer.objects.order_by("pk").last().track[-1] == [299_000, left]


def test_nobody_waits_for_someone_who_has_left_or_been_deleted(people, lobby, noon):
    people[2].post(f"races/{lobby}/join")
    people[0].post(f"races/{lobby}/start")
    people[0].post(f"races/{lobby}/leave")
    people[2].client.post("/accounts/delete/")
    noon.shift(6)
    people[1].play(lobby, best_line(people[1].game(lobby).deck))
    assert people[1].room(lobby)["phase"] == "finished"
    assert standings(people[1], lobby) == [(None, 52), (1, 4)]


def test_a_result_is_verified_like_any_other(people, race, settings, admin_client):
    settings.HOLD_UNDER_MS = 100
    people[0].play(race, best_line(people[0].game(race).deck))
    people[1].play(race, ["d", "finish"])
    Ending.objects.filter(kind="finished").update(cards_left=5)
    assert [rank for rank, _ in standings(people[0], race)] == [None, None]
    page = people[0].client.get(f"/races/{race}/").text
    assert ("Held for a moderator" in page, "leaves 52 cards, not 5" in page) == (True, True)

    form = {
        "action": "approve",
        "_selected_action": list(Racer.objects.values_list("pk", flat=True)),
    }
    (moderator := people[0].game(race).player).groups.add(Group.objects.get(name="Moderators"))
    Player.objects.filter(pk=moderator.pk).update(is_staff=True)
    assert (
        "Another moderator" in people[0].client.post("/admin/races/racer/", form, follow=True).text
    )
    assert [rank for rank, _ in standings(people[0], race)] == [None, None]
    admin_client.post("/admin/races/racer/", form)
    assert [rank for rank, _ in standings(people[0], race)] == [1, None]
    assert scores(people[0], race) == [1, 0]


def test_bots_play_fairly_move_by_move_and_carry_on_from_the_database_alone(people, noon):
    code = people[0].post("races", bots=["expert", "casual"]).json()["id"]
    people[0].post(f"races/{code}/start")
    noon.shift(5)
    people[0].play(code, ["finish"])
    expert, counts = Game.objects.get(racer__bot="expert"), []
    for _ in range(40):
        noon.shift(0.3)
        bots._steps.cache_clear()  # as after a restart
        assert not re.search(r'"(script|m\d\d|x\d)"', people[0].client.get(f"/races/{code}/").text)
        counts.append(LogEntry.objects.filter(game=expert).count())
    assert {after - before for before, after in pairwise(counts)} == {0, 1}

    noon.shift(290)  # with nobody looking
    assert [rank is not None for rank, _ in standings(people[0], code)] == [True] * 3
    played = load(expert)
    assert played.history.line() == list(Expert().play(parse_start(expert.deck), STANDARD).moves)
    assert 700 < played.at_ms / played.version < 2500


def test_the_novice_races_more_slowly_and_every_racer_gets_an_accuracy(people, noon):
    code = people[0].post("races", bots=["novice", "expert"]).json()["id"]
    people[0].post(f"races/{code}/start")
    noon.shift(400)
    assert [rank for rank, _ in standings(people[0], code)].count(None) == 1
    novice, expert = (load(Game.objects.get(racer__bot=bot)) for bot in ("novice", "expert"))
    assert novice.at_ms / novice.version > 1.3 * expert.at_ms / expert.version
    page = people[0].client.get(Race.objects.get().get_absolute_url())
    accuracies = {row["name"]: row["accuracy"] for row in page.context["results"]}
    assert 0 <= accuracies["Novice bot"] <= accuracies["Expert bot"] == 100


def test_a_bot_whose_script_is_damaged_holds_up_no_other(people, noon):
    code = people[0].post("races", bots=["expert", "casual"]).json()["id"]
    people[0].post(f"races/{code}/start")
    Racer.objects.filter(bot="expert").update(script=[["zz", 1]])
    noon.shift(400)
    assert [rank for rank, _ in standings(people[0], code)] == [None, None, 1]


def test_signing_in_to_an_account_with_its_own_seat_keeps_the_game(people, race):
    game, form = people[1].game(race), {"login": "Ann", "password": PASSWORD}
    new_account("Ann")
    people[2].client.post("/accounts/login/", form)
    people[2].post(f"races/{race}/join")
    people[1].client.post("/accounts/login/", form)
    assert (people[1].game(race), len(people[1].room(race)["members"])) == (game, 2)
    assert not people[1].game(race).closed
