"""No page, reply or frame holds a card before its round opens, whoever asks."""

import json
import re
import time
from contextlib import ExitStack, suppress

import pytest

from game.engine import parse_card
from tests.support.decks import best_line
from tests.support.processes import Server, eventually, stock_spares
from tests.support.showdowns import by_round, hurried, in_shell
from tests.support.visitor import Visitor

STAFF = """
from django.test import Client
(client := Client()).force_login(Player.objects.create_superuser("root", name="Root"))
event = Event.objects.create(title="X", starts_at="2099-01-01T00:00Z", deals=1, round_seconds=120)
print(client.cookies["sessionid"].value, event.public_id, event.pk)
"""
PRINTED = str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"})
#: The home page shows a stranger the same four cards every day.
LESSON = re.compile('(?s)<figure class="lesson">.*?</figure>')
#: Rounds wait for the test to open them.
HELD = hurried(pause=3600, countdown=3600)


def cards_in(text, cards):
    """As a code, as it is printed, or by name."""

    def pattern(card):
        names = [card, card.translate(PRINTED), parse_card(card).name]
        return rf"(?<![\w%+/=-])({'|'.join(names)})(?![\w%+/=-])"

    return [card for card in cards if re.search(pattern(card), text)]


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path, command=HELD) as server:
        stock_spares(server)
        yield server


def test_the_search_finds_a_card_however_it_is_written():
    text = '["QH"] Moved 10♠, the king of clubs, aX9D'
    assert cards_in(text, ["QH", "TS", "KC", "9D"]) == ["QH", "TS", "KC"]


def test_a_player_a_second_identity_a_watcher_and_staff_see_no_card_early(server):
    session, event_id, key = in_shell(server, STAFF).split()
    everyone = [Visitor(server.url) for _ in range(6)]
    player, second, leaver, quitter, watcher, staff = everyone
    staff.http.cookies.set("sessionid", session)
    for each in everyone[:4]:
        event = each.post(f"events/{event_id}/join")
    server.sql("UPDATE events_event SET starts_at = ? WHERE id = ?", now(), key)
    eventually(lambda: player.get(f"events/{event_id}")["game"])
    games = [each.get(f"events/{event_id}")["game"] for each in everyone[:4]]
    quitter.post(f"events/{event_id}/leave")  # in the countdown
    deck, salt = server.sql("SELECT deck, salt FROM events_eventdeal")[0]
    server.sql("UPDATE races_race SET ends_at = '2099-01-01 00:00:00'")
    server.sql("UPDATE play_game SET closes_at = '2099-01-01 00:00:00' WHERE mode = 'showdown'")

    page, route = event["url"], f"/api/v1/events/{event_id}"
    paths = [
        "/",
        "/events/",
        page,
        f"{page}projector/",
        route,
        f"{route}/deals/1",
        f"{route}/standings",
    ]
    paths += [
        "/profile/",
        "/admin/events/event/",
        f"/admin/events/event/{key}/change/",
        "/admin/races/racer/",
    ]
    for game in games[1:3]:
        paths += [
            f"/api/v1/games/{game['id']}/{part}"
            for part in ("replay", "review", "summary", "share", "result")
        ]
        paths += [game["url"], f"{game['url']}review/", f"/replays/{game['id']}/"]

    def check(opened, fetch):
        """Nothing holds a card past round ``opened``. What it looked at does hold those before."""
        texts = [frame for socket in sockets for frame in unread(socket)]
        for visitor, game in zip(everyone, games, strict=False):
            with visitor.socket(game) as fresh:
                texts.append(fresh.recv(60))
        for visitor in everyone if fetch else []:
            texts += [visitor.http.get(path, follow_redirects=True).text for path in paths]
        for visitor in (second, leaver) if fetch else []:
            texts.append(visitor.http.get("/accounts/data.json").raise_for_status().text)
        cards, text = deck.split(), LESSON.sub("", "\n".join(texts))
        assert (cards_in(text, cards[4 * opened :]), salt in text) == ([], False)
        assert cards_in(text, cards[: 4 * opened]) == cards[: 4 * opened]

    def open_round():
        """A table that is open has read the time already, so the players come back afresh."""
        server.sql("UPDATE races_race SET opens_at = ?", now())
        server.sql("UPDATE play_game SET started_at = ? WHERE started_at > ?", now(), now())

    with ExitStack() as stack:
        sockets = [stack.enter_context(each.socket(event)) for each in (second, watcher, staff)]
        check(0, fetch=True)
        for number, actions in enumerate(by_round(best_line(deck))[:4], 1):
            time.sleep(0.2)  # for the last sockets to close
            open_round()
            with player.table(games[0]) as table, second.table(games[1]) as scout:
                assert scout.play(["d"])["stock"] == 52 - 4 * number
                assert scout.send("d")["message"] == "You are ready. Undo takes that back."
                check(number, fetch=number == 2)
                if number <= 3:
                    with leaver.table(games[2]) as third:
                        third.play(["d"])
                table.play([*actions, "d"])
                eventually(
                    lambda n=number: watcher.get(f"events/{event_id}")["showdown"]["round"] > n
                )
                # The next deal is in every log now.
                while scout.state["round"]["open"]:
                    scout.receive("state")
                assert refusal_of(scout, "u")["code"] == "round_closed"
                if number == 3:
                    leaver.post(f"events/{event_id}/leave")
                sockets += [table.socket, scout.socket]
                check(number, fetch=number == 3)
                del sockets[-2:]


def refusal_of(table, action):
    table.socket.send(
        json.dumps({"type": "move", "move": action, "version": table.state["version"]})
    )
    return table.receive("error")


def now():
    return time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime())


def unread(socket):
    frames = []
    with suppress(TimeoutError):
        while True:
            frames.append(json.dumps(json.loads(socket.recv(0.05)), ensure_ascii=False))
    return frames
