"""Advice and reviews, in Chromium against Daphne and its worker."""

import re

from playwright.sync_api import expect

from game.bot import View, hint
from game.engine import STANDARD, History, parse_action, parse_start
from tests.support.decks import WINNABLE, deck_starting, losing_line
from tests.support.processes import Server, acesup_after, eventually

BOT_PAUSE_MS = 650


def test_a_hint_shows_on_the_table_until_the_next_move(visit):
    table = visit(320, 568, has_touch=True, is_mobile=True)
    table.practise(WINNABLE)
    game, kinds = History.start(parse_start(WINNABLE), STANDARD), set()
    while kinds != set("xmd"):
        given = hint(View.of(game.position, STANDARD))
        action = str(given.action)
        table.tap(table.button("Hint"))
        table.expect_text(given.reason)
        marked = [table.top_of(column) for column in action[1:]] or [table.button("Deal")]
        for each in marked:
            expect(each).to_have_class(re.compile("hinted"))
        table.play([action])
        expect(table.page.locator(".hinted")).to_have_count(0)
        game = game.play(parse_action(action))
        kinds.add(action[0])


def test_can_i_still_win(visit):
    table = visit()
    table.practise(WINNABLE)
    table.button("Can I still win").click()
    table.expect_text("this can still be won")
    table.page.keyboard.type("ddddd")
    table.expect_version(5)
    table.button("Can I still win").click()
    table.expect_text(re.compile(r"No\. The best from here is \d+ cards left\. Undo"))


def test_a_watched_oracle_is_labelled_and_can_be_stopped_and_restarted(visit):
    table = visit()
    table.page.clock.install()
    table.practise(deck_starting("AS 2S 3S 4S 2H AH AD AC"))
    # From here the page's timers run only when told to, so the bot moves only then.
    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 60)
    table.button("Watch a bot").click()
    table.button("Oracle").click()
    playing = table.page.get_by_text("which sees the stock, is playing").first
    eventually(lambda: table.page.clock.run_for(100) or playing.is_visible())
    table.page.clock.run_for(BOT_PAUSE_MS)
    table.expect_version(1)
    table.button("Stop the bot").click()
    table.expect_text("Your turn")
    table.page.clock.run_for(10 * BOT_PAUSE_MS)
    # Actions are sent in order, so a further move of the bot's would come before this undo.
    table.button("Undo").click()
    expect(table.button("Undo")).to_be_disabled()
    table.expect_version(2)

    table.page.clock.resume()
    table.button("Watch a bot").click()
    table.button("Expert").click()
    table.expect_text("You won!")
    table.page.get_by_role("link", name="Review").click()
    table.expect_text("Bots that you asked to play: expert, oracle (sees the stock).")


def test_a_lost_game_is_reviewed_stepped_through_and_retried(visit):
    table = visit(390, 760)
    page = table.page
    table.practise(WINNABLE)
    table.play(losing_line(WINNABLE))
    page.get_by_role("link", name="Review").click()
    table.button("Yes, finish").click()
    table.expect_text("A mistake in round")
    expect(page.locator("#chart circle").first).to_be_visible()
    expect(page.locator("#caption")).to_have_text("Turning point. Next: deal.")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_label("Better line").check()
    expect(page.locator("#caption")).not_to_contain_text("Next: deal.")
    page.get_by_role("slider").press("End")
    expect(page.locator("#caption")).to_have_text("Won.")
    page.get_by_label("Your game").check()
    turn = int(page.get_by_role("slider").input_value())
    table.button("Next move").click()
    table.button("Retry from here").click()
    table.expect_version(turn + 1)
    assert [len(column) for column in table.columns()] == [turn + 2] * 4


def test_a_level_is_chosen_shown_and_kept_for_the_next_game(visit):
    table = visit()
    table.page.goto("/practice/")
    table.page.get_by_label("Hard").check()
    table.button("Start").click()
    table.expect_version(0)
    first = table.page.url
    table.button("Finish").click()
    table.button("Yes, finish").click()
    table.button("Play another").click()
    expect(table.page).not_to_have_url(first)
    table.expect_text("Hard · Standard")


def test_with_no_worker_the_page_says_so_and_the_game_goes_on(visit, tmp_path):
    no_worker = (
        "import contextlib, acesup_site.management.commands.serve as serve\n"
        "serve.background_tasks = contextlib.nullcontext"
    )
    with Server(tmp_path, command=acesup_after(no_worker)) as server:
        table = visit(url=server.url)
        table.practise(WINNABLE)
        table.button("Can I still win").click()
        table.expect_text("No worker answered")
        table.play(["x4"])
        table.button("Finish").click()
        table.button("Yes, finish").click()
        table.page.get_by_role("link", name="Review").click()
        table.expect_text("No worker has answered")
    with Server(tmp_path, port=server.port):
        table.expect_text("Proven best")


def test_a_watched_bot_stops_behind_a_question_and_a_double_tap_doesnt_restart_it(visit):
    table = visit()
    table.practise(WINNABLE)
    table.button("Watch a bot").dblclick()
    table.button("Expert").dblclick()
    table.expect_text("The expert bot is playing")
    table.button("Stop the bot").dblclick()
    table.expect_text("Your turn")
    expect(table.page.get_by_role("dialog")).to_be_hidden()

    unanswered = []
    table.page.route("**/advice?*", lambda route: unanswered.append(route))
    table.button("Watch a bot").press("Enter")
    table.button("Expert").press("Enter")
    table.expect_text("Thinking")
    table.button("Finish").click()
    with table.page.expect_response("**/advice?*"):
        unanswered[0].continue_()
    table.button("Keep playing").press("Enter")
    expect(table.page.locator("#watch")).to_have_text("Watch a bot")


def test_a_stuck_game_can_ask_whether_it_could_be_won(visit):
    table = visit()
    table.practise(WINNABLE)
    table.page.keyboard.type("".join(losing_line(WINNABLE)))
    table.expect_text("No more discards")
    table.button("Can I still win").click()
    table.expect_text("it can be won again")
