"""Showdowns between real browsers, on a server whose pauses are short."""

import json
import re
import subprocess

from playwright.sync_api import expect

from tests.support.accessibility import faults
from tests.support.decks import best_line
from tests.support.processes import ACESUP, Process, Server, environment, free_port, stock_spares
from tests.support.showdowns import by_round, hurried, in_shell

#: A round outlasts the restart, however slow the machine.
START_NOW = """
from django.utils.timezone import now
Event.objects.update(starts_at=now(), deals=2, round_seconds=120)
"""


def expect_round(table, number):
    expect(table.page.locator("#round-number")).to_have_text(f"Round {number} of 13")
    expect(table.page.locator("#round-timer")).to_have_text(re.compile(r"\d"))
    expect(table.button("Finish")).to_have_attribute("aria-disabled", "false")


def finish(table):
    table.button("Finish").click()
    table.button("Yes, finish").click()


def test_two_browsers_and_a_bot_play_a_two_deal_event_through_a_restart(visit, tmp_path):
    options = {"command": hurried(pause=0.1, between_deals=4), "port": free_port()}
    with Server(tmp_path, **options) as server:
        stock_spares(server)
        winner = visit(url=server.url, timezone_id="Asia/Tokyo")
        phone, screen = visit(320, 568, server.url), visit(url=server.url)
        winner.page.goto("/")
        expect(winner.page.locator(".announcement")).to_contain_text(
            re.compile(r"Daily showdown[^$]*GMT\+9")
        )
        winner.follow("Go to the lobby")
        winner.button("Join").click()
        lobby = winner.page.url
        phone.page.goto(lobby)
        phone.button("Join").click()
        screen.page.goto(f"{lobby}projector/")
        event_id = lobby.split("/")[-2]
        command = [*ACESUP, "bot", "--url", server.url, "--event", event_id, "--json"]
        bot = Process(command, env=environment(tmp_path))
        screen.expect_text("3 players here")
        assert faults(phone.page) + faults(screen.page) == []
        in_shell(server, START_NOW)

        def play_rounds(deal, numbers):
            for each in (winner, phone):
                each.expect_text(f"Deal {deal} of 2")
            deck = server.sql("SELECT deck FROM events_eventdeal ORDER BY id")[-1][0]
            rounds = by_round(best_line(deck))
            for number in numbers[: len(rounds) - numbers[0] + 1]:
                if number < len(rounds) or rounds[-1]:
                    expect_round(winner, number)
                    winner.type([*rounds[number - 1], *["d"] * (number < len(rounds))])
                if number <= 5:
                    expect_round(phone, number)
                    if number < 5:
                        phone.button("Deal").click()
                    else:
                        finish(phone)

        play_rounds(1, range(1, 3))
        expect_round(phone, 3)
        screen.expect_text("The leader’s table after round 2")
        assert faults(screen.page) == []
        columns = phone.columns()
        server.kill()
        phone.expect_text("Reconnecting")

    with bot, Server(tmp_path, **options) as server:
        for each in (winner, phone):
            expect(each.page.locator("#trouble")).to_be_empty()
        assert phone.columns() == columns
        play_rounds(1, range(3, 14))
        phone.expect_text("You are 4th, with 0 points")
        assert faults(phone.page) == []
        play_rounds(2, range(1, 14))
        for each in (phone, screen):
            each.expect_text("Final standings")
        assert faults(phone.page) + faults(screen.page) == []

        assert bot.popen.wait(60) == 0, bot.output
        assert [json.loads(line)["cards_left"] for line in bot.output.splitlines()] == [4, 4]
        racers = server.sql(
            "SELECT verdict, cards_left FROM races_racer WHERE bot = '' ORDER BY id"
        )
        assert [verdict for verdict, _ in racers] == ["verified"] * 6
        assert [left for _, left in racers] == [4, 52, 4] * 2
        deals = "SELECT count(*) FROM play_logentry WHERE action = 'd' GROUP BY game_id"
        assert [count for (count,) in server.sql(deals)].count(4) == 2  # the phone's games
        audit = [*ACESUP, "audit", event_id, "--url", server.url]
        checked = subprocess.run(audit, env=environment(tmp_path), capture_output=True, text=True)
        assert "Games replayed: 8. Every score" in checked.stdout, checked
        assert "Traceback" not in server.output


def test_a_room_has_a_showdown_with_a_recap_between_rounds(visit, tmp_path):
    with Server(tmp_path, command=hurried(pause=4)) as server:
        host, friend = visit(url=server.url), visit(320, 568, server.url, has_touch=True)
        host.page.goto("/races/")
        host.button("Make a room").click()
        host.page.get_by_label("Showdown").check()
        host.page.get_by_label("120 s").check()
        friend.page.goto(host.page.url)
        friend.expect_text("or after 120 seconds")
        friend.button("Join").click()
        host.button("Start the showdown").click()
        for each in (host, friend):
            expect_round(each, 1)

        columns = friend.columns()
        friend.play(["d"])
        host.expect_text("1 of 2 ready")
        friend.page.reload()
        friend.expect_text("You are ready. Undo takes that back.")
        assert (friend.columns(), faults(friend.page)) == (columns, [])
        friend.play(["u"])
        host.expect_text("0 of 2 ready")
        host.type(["d"])
        host.expect_version(1)
        friend.tap(friend.button("Deal"))

        expect(host.page.locator("#spoken")).to_have_text(
            "You are 1st of 2. 1 of 1 chose as you did."
        )
        expect(friend.page.locator("#recap")).to_contain_text(
            re.compile("No discard you100%[^$]*2nd of 2")
        )
        host.type(["u"])
        host.expect_text("This round has closed")
        assert friend.columns() == columns
        expect(host.page.locator("#spoken")).to_contain_text("Round 2. On top:")
        expect(friend.page.locator("#recap")).to_be_hidden()
        expect(friend.button("Undo")).to_have_attribute("aria-disabled", "true")
        for each in (host, friend):
            finish(each)
        friend.expect_text("Showdown 1 is over")
