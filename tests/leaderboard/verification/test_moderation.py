from datetime import timedelta
from urllib.parse import parse_qsl

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client

from game.analysis import prudence
from game.bot import Expert
from game.engine import STANDARD, History, Position, format_deck, parse_start, shuffle
from game.play.models import Ending
from game.play.new_games import start_daily
from leaderboard.boards.daily import Board
from leaderboard.models import Result
from leaderboard.tasks import verify
from tests.support.admin_pages import Tab
from tests.support.decks import WINNABLE, best_line
from tests.support.games import (
    PASSWORD,
    new_account,
    new_player,
    next_day,
    play,
    ranked_game,
    signed_in,
)

RESULTS = "/admin/leaderboard/result/"
WIN = best_line(WINNABLE)
#: The solver wins this by choices that look hopeless without the stock, and the expert wins too.
STEERED = format_deck(shuffle("steered 1727"))


@pytest.fixture(autouse=True)
def holding(settings):
    settings.HOLD_UNDER_MS = 100


@pytest.fixture
def moderator(day):
    player = new_account("Mod", is_staff=True)
    player.user_permissions.add(Permission.objects.get(codename="moderate"))
    return player


def paced(clock, actions, ms, player=None):
    game = start_daily(player or new_player())
    for action in actions:
        clock.shift(timedelta(milliseconds=ms))
        play(game, [action])
    verify()
    return game


def told(game):
    return signed_in(game.player).get(f"/api/v1/games/{game.public_id}/result").json()


def do(moderator, game, deed, **text):
    page = f"/admin/leaderboard/result/{game.results.first().pk}/moderate/"
    return signed_in(moderator).post(page, {"deed": deed, **text}, follow=True)


def tab(moderator, game):
    return Tab(signed_in(moderator), f"{RESULTS}{game.results.first().pk}/change/")


def listed(moderator, **filters):
    rows = signed_in(moderator).get(RESULTS, filters).context["cl"].result_list
    return [result.game for result in rows]


def on_board(day):
    return [(row.rank, row.name) for row in Board(day.date).entries(0, 9)]


def test_a_game_too_quick_for_a_person_is_held_and_its_owner_is_told(day, noon, moderator):
    steady, quick = paced(noon, WIN, 100), paced(noon, WIN, 99)
    assert on_board(day) == [(1, steady.player.name)]
    assert (told(quick)["status"], told(quick)["streak"]) == ("held", 1)
    assert "99 ms each" in signed_in(quick.player).get("/leaderboard/").text
    queue = signed_in(moderator).get("/admin/leaderboard/result/", {"needs": "held"}).text
    assert (quick.player.name in queue, steady.player.name in queue) == (True, False)

    for deed in ("approve", "reverify"):
        do(moderator, quick, deed)
        assert on_board(day) == [(1, quick.player.name), (2, steady.player.name)]


def test_an_approval_doesnt_cover_a_later_burst_and_a_marked_bot_is_never_held(
    day, noon, moderator
):
    game = ranked_game(noon, ["d"] * 12 + ["u", "d"] * 5, 1)
    do(moderator, game, "approve")
    play(game, ["u"] * 12 + list(WIN))
    verify()
    assert (told(game)["status"], told(game)["best"]["cards_left"]) == ("held", 52)
    assert told(ranked_game(noon, WIN, 1, player=new_player(is_bot=True)))["status"] == "verified"


def test_an_unlikely_win_without_peeking_is_flagged_but_not_hidden(day, noon, moderator, settings):
    settings.HOLD_UNDER_MS, day.deck = 0, STEERED
    day.save()
    start = parse_start(STEERED)
    fair = History.start(start, STANDARD).until_ending(Expert().play(start, STANDARD).moves)
    lines = [best_line(STEERED), ["d", "u", *best_line(STEERED)], map(str, fair)]
    games = [ranked_game(noon, line, 1) for line in lines]
    assert [told(game)["best"]["cards_left"] for game in games] == [4] * 3
    assert Result.objects.exclude(flag="").get().game == games[0]
    assert "rates" not in signed_in(games[0].player).get("/accounts/data.json").text
    do(moderator, games[0], "approve")
    assert not Result.objects.exclude(flag="").exists()


def test_the_experts_own_line_is_as_prudent_as_any():
    start = Position.from_deck(shuffle("any"))
    assert prudence(start, STANDARD, Expert().play(start, STANDARD).moves) == 1


def test_a_disqualification_needs_a_reason_covers_later_endings_and_can_be_lifted(
    day, noon, moderator
):
    game = paced(noon, ["d"] * 12, 500)
    assert "Give a reason" in do(moderator, game, "disqualify", reason=" ").text
    do(moderator, game, "disqualify", reason="<i>Two</i> identities")
    paced(noon, ["u"] * 12 + list(WIN), 500, game.player)
    assert (on_board(day), told(game)["status"]) == ([], "disqualified")
    assert "&lt;i&gt;Two&lt;/i&gt; identities" in signed_in(game.player).get("/").text
    do(moderator, game, "approve")
    assert told(game)["best"]["cards_left"] == 4


def test_verifying_again_follows_the_log_both_ways(day, noon, moderator):
    game = paced(noon, ["x4", "finish"], 500)
    for cards_left, rows in [(5, 0), (51, 1)]:
        Ending.objects.update(cards_left=cards_left)
        do(moderator, game, "reverify")
        assert Board(day.date).count_rows() == len(on_board(day)) == rows


def test_renaming_and_banning_change_the_boards_at_once_and_all_is_logged(day, noon, moderator):
    game = paced(noon, ["x4", "finish"], 500, new_account("Rude"))
    other, session = paced(noon, ["finish"], 500).player.name, signed_in(game.player)

    def sign_in():
        return Client().post("/accounts/login/", {"login": "Rude", "password": PASSWORD})

    assert "taken" in do(moderator, game, "rename", name=other.upper()).text
    do(moderator, game, "rename", name="Courteous")
    assert (on_board(day), sign_in().status_code) == ([(1, "Courteous"), (2, other)], 302)
    assert "A moderator removed that" in session.post("/accounts/", {"name": "RUDE"}).text
    do(moderator, game, "ban", reason="Abuse")
    assert (on_board(day), "this account. Abuse" in sign_in().text) == ([(1, other)], True)
    assert session.get(game.get_absolute_url()).status_code == 404
    assert "Courteous" not in Client().get("/standings/").text
    do(moderator, game, "unban")
    assert len(on_board(day)) == 2

    history = LogEntry.objects.filter(user=moderator, content_type__model="result").order_by("pk")
    assert [entry.change_message for entry in history] == [
        "Renamed Rude to Courteous.",
        "Banned Courteous: Abuse",
        "Lifted the ban on Courteous.",
    ]


def test_the_list_rules_on_several_games_at_once(day, noon, moderator):
    games = [ranked_game(noon, WIN, 1) for _ in range(2)]
    form = {"_selected_action": [game.results.get().pk for game in games]}
    for action, rows in [("approve", 2), ("disqualify", 0)]:
        chosen = {**form, "action": action, "reason": "A test"}
        signed_in(moderator).post("/admin/leaderboard/result/", chosen)
        assert len(on_board(day)) == rows
    assert LogEntry.objects.count() == 4


def test_a_double_click_rules_once_and_a_stale_page_undoes_no_ruling(day, noon, moderator):
    game = ranked_game(noon, WIN, 1)
    page = tab(moderator, game)
    page.press("disqualify", reason="Copied")
    assert "disqualified already" in page.press("disqualify", reason="Copied")
    assert "has changed since" in page.press("approve")
    ticked = {"action": "approve", "_selected_action": game.results.get().pk}
    for query, answer in [("", "on its own page"), ("?needs=held", "have left this list")]:
        assert answer in signed_in(moderator).post(RESULTS + query, ticked, follow=True).text
    assert on_board(day) == []

    fresh = tab(moderator, game)
    assert "Approved." in fresh.press("approve")
    assert "approved already" in fresh.press("approve")
    assert "has changed since" in page.press("disqualify", reason="Copied")
    assert (len(on_board(day)), LogEntry.objects.count()) == (1, 2)


def test_a_stale_page_doesnt_approve_an_ending_that_came_later(day, noon, moderator):
    game = ranked_game(noon, ["d"] * 12 + ["u", "d"] * 5, 1)
    page = tab(moderator, game)
    play(game, ["u"] * 12 + list(WIN))
    verify()
    assert "has changed since" in page.press("approve")
    assert told(game)["status"] == "held"


def test_approving_says_when_the_result_still_doesnt_rank(day, noon, moderator):
    false, banned = ranked_game(noon, ["finish"], 1), ranked_game(noon, WIN, 1)
    false.endings.update(cards_left=5)
    assert "The result is rejected" in tab(moderator, false).press("reverify")
    answer = tab(moderator, false).press("approve")
    assert ("stays rejected. The log leaves" in answer, "Approved." in answer) == (True, False)
    do(moderator, banned, "ban", reason="Abuse")
    assert "stays unranked while its player is banned" in tab(moderator, banned).press("approve")


def test_a_banned_players_results_leave_the_queues_until_the_ban_is_lifted(day, noon, moderator):
    game = ranked_game(noon, WIN, 1)
    game.results.update(flag="Odd")
    for deed, queue in [("ban", []), ("unban", [game])]:
        do(moderator, game, deed, reason="Abuse")
        assert listed(moderator, needs="held") == listed(moderator, needs="flagged") == queue
        assert f'?needs=held">{len(queue)}<' in signed_in(moderator).get("/admin/").text


def test_results_are_filtered_by_day(day, noon, moderator):
    first = ranked_game(noon, ["finish"], 1)
    next_day(noon)
    ranked_game(noon, ["finish"], 1)
    (link,) = [each for each in Tab(signed_in(moderator), RESULTS).links if "day=14" in each]
    assert listed(moderator, **dict(parse_qsl(link[1:]))) == [first]


def test_other_staff_cant_moderate_and_a_moderator_cant_rule_on_themselves(day, noon, moderator):
    game, viewer = ranked_game(noon, WIN, 1, player=moderator), new_account("Viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_result"))
    assert do(viewer, game, "approve").status_code == 403
    assert "Another moderator" in do(moderator, game, "approve").text
    assert "not here" in do(moderator, game, "ban", reason="x").text
    assert (on_board(day), LogEntry.objects.count()) == ([], 0)


def test_a_moderator_who_watches_an_open_day_then_plays_it_unranked(day, noon, moderator):
    page = f"/replays/{paced(noon, ['x4', 'd', 'u', 'finish'], 700).public_id}/"
    client = signed_in(moderator)
    assert Client().post(page).status_code == 403
    assert '"4D"' not in client.get(page).text
    moves = client.post(page, follow=True).context["moves"]
    assert [frame["text"] for frame in moves["frames"]] == [
        "discard the 4 of clubs",
        "deal",
        "undo",
        "",
    ]
    assert moves["times_ms"] == [0, 700, 1400, 2100]
    assert "play it unranked" in told(paced(noon, ["finish"], 500, moderator))["reason"]

    noon.shift(timedelta(days=1))
    assert page in Client().get(f"/leaderboard/{day.date}/").text
    assert Client().get(page).context["moves"] == moves


def test_nor_does_a_game_as_a_guest_rank_once_they_sign_in(day, noon, moderator):
    signed_in(moderator).post(f"/replays/{paced(noon, ['finish'], 700).public_id}/")
    guest = paced(noon, WIN, 500, new_player(is_guest=True)).player
    signed_in(guest).post("/accounts/login/", {"login": "Mod", "password": PASSWORD})
    assert [name for _, name in on_board(day) if name == "Mod"] == []
    assert moderator.games.get().results.get().status == "rejected"
