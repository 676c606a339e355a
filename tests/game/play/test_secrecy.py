"""While a day is open, its seed and undealt cards leave the server by no route."""

import json
import logging
import re
from datetime import timedelta

from channels.db import database_sync_to_async as in_thread
from django.test import Client

from game.coach.reviews import make_some
from game.engine import parse_card
from leaderboard.tasks import verify
from tests.support.decks import WINNABLE, best_line
from tests.support.games import new_player, play

CARDS = WINNABLE.split()


def leaks(text, day, dealt):
    """The day's secrets that ``text`` holds, once ``dealt`` cards are out."""
    words = set(re.findall(r"(?<![\w%-])[2-9TJQKA][CDHS](?![\w-])", text))
    hidden = CARDS[dealt:]
    named = [card for card in hidden if parse_card(card).name in text.lower()]
    secrets = [each for each in (day.seed, day.salt) if each in text]
    return [card for card in hidden if card in words] + named + secrets


def test_the_check_itself_finds_leaks(day):
    text = f'["4D","AD"] King of hearts {day.seed}'
    assert leaks(text, day, 4) == ["AD", "KH", day.seed]


async def test_no_frame_or_log_holds_an_undealt_card(game, connect, day, any_pace, caplog):
    caplog.set_level(logging.DEBUG)
    socket = await connect(game)
    assert leaks(json.dumps(socket.state), day, 4) == []
    for action in best_line(WINNABLE):
        frames = [await socket.act(action)]
        frames += [await socket.act("d", -1), await socket.next()]
        for refused in {"x1", "x2", "x3", "x4", "m12", "m43"} - set(socket.state["legal"]):
            frames.append(await socket.act(refused))
        assert leaks(json.dumps(frames) + caplog.text, day, 52 - socket.state["stock"]) == []

    await in_thread(verify)()
    assert leaks(json.dumps(await socket.next()), day, 0) == []


def test_no_page_or_reply_holds_any_card(game, day):
    # The lesson on the home page names two cards, whatever the deal.
    lesson = "The king of hearts is showing, so the 7 of hearts is discarded."
    play(game, ["x4", "d", "finish"])
    verify()
    make_some()
    assert game.review.status == "ready"
    api = f"/api/v1/games/{game.public_id}"
    for player in [game.player, new_player(), None]:
        client = Client()
        if player:
            client.force_login(player)
        pages = ["/", "/leaderboard/", game.get_absolute_url(), f"{api}/replay", f"{api}/result"]
        pages += [f"{api}/review", f"{game.get_absolute_url()}review/", f"{api}/share", "/archive/"]
        pages += ["/api/v1/days/today", "/accounts/data.json", f"/replays/{game.public_id}/"]
        pages += [f"/players/{game.player_id}/", f"/api/v1/players/{game.player_id}"]
        replies = [client.get(page) for page in [*pages, "/api/v1/days/today/leaderboard"]]
        replies.append(client.post("/api/v1/games", {"mode": "daily"}, "application/json"))
        for reply in replies:
            assert leaks(f"{reply.text.replace(lesson, '')} {reply.headers}", day, 0) == []


def test_the_replay_opens_to_everyone_when_the_day_closes(client, game, noon):
    play(game, ["x4", "u", "d", "finish"])
    replay = f"/api/v1/games/{game.public_id}/replay"
    noon.move_to(game.closes_at - timedelta(milliseconds=1))
    client.force_login(game.player)
    assert client.get(replay).status_code == 403

    noon.move_to(game.closes_at)
    assert Client().get(replay).json() == {
        "deck": WINNABLE,
        "rules": "standard",
        "moves": ["x4", "u", "d"],
        "times_ms": [0, 0, 0],
        "line": ["d"],
        "finished_ms": 0,
    }


def test_a_change_of_time_zone_doesnt_reveal_a_deal_still_in_play(client, game, noon, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    noon.shift(timedelta(hours=6))
    assert client.get(f"/api/v1/games/{game.public_id}/replay").status_code == 403


def holds_move(text, move):
    """As a word of its own. A CSRF token is random letters and digits, and may spell one."""
    return bool(re.search(rf"\b{move}\b", text))


def test_the_check_for_a_move_sees_a_log_but_not_a_token():
    assert all(holds_move(text, "m24") for text in ("x4 m24 d", "<td>m24</td>", '["m24"]'))
    assert not holds_move('name="csrfmiddlewaretoken" value="Qm24xT"', "m24")


def test_no_admin_page_holds_a_card_or_a_players_moves(admin_client, game, day):
    play(game, ["x4", "m24", "finish"])
    verify()
    rows = {
        "deals/day": day,
        "players/player": game.player,
        "leaderboard/result": game.results.get(),
    }
    for section, row in rows.items():
        for page in ("", f"{row.pk}/change/", f"{row.pk}/delete/", f"{row.pk}/history/"):
            text = admin_client.get(f"/admin/{section}/{page}").text
            assert (leaks(text, day, 0), holds_move(text, "m24")) == ([], False), section + page
