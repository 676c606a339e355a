"""The calendar, its actions and their jobs, void days, the ramp and the front page."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command

from acesup_site.operations import heartbeat
from acesup_site.planning import jobs
from acesup_site.planning.models import Job
from game.deals import grades
from game.deals.days import ensure_day
from game.deals.models import Day
from game.play.new_games import start_daily, start_past_daily
from game.play.tasks import expert_plays
from leaderboard.boards.streaks import streaks_of
from leaderboard.models import Result, Total
from tests.support.decks import WINNABLE, best_line
from tests.support.games import new_player, next_day, pin, play, ranked_game


def words(reply):
    return " ".join(re.sub("<[^>]+>", " ", reply.text).split())


def totals():
    return sorted(Total.objects.values_list("player", "period", "points", "days", "wins"))


def test_the_calendar_and_the_list_show_each_days_figures_and_the_gaps(editor, day, ahead, noon):
    grades.grade(day)
    ranked_game(noon, best_line(WINNABLE), 5)
    for _ in range(3):
        ranked_game(noon, ["finish"], 5)
    pin(ahead(4), "later")
    bot = "Won" if day.expert_leaves == 4 else f"{day.expert_leaves} left"
    assert f"Winnable Bot: {bot} 4 played, 25% won" in words(editor.get("calendar/"))
    assert editor.get("calendar/").text.count('class="gap"') == 31 - 14 - 1
    assert f"Standard Winnable {bot} 4 25% Begun" in words(editor.get())
    assert f"Gaps: {ahead(1)} to {ahead(3)}" in words(editor.get())
    assert editor.get("calendar/", month="2031-W20").status_code == 404


@pytest.mark.usefixtures("short_searches")
def test_filling_keeps_what_is_there_and_follows_the_edited_ramp(editor, ahead, work, history):
    rows = {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "_save": "Save"}
    friday = {"form-0-number": 4, "form-0-level": "hard", "form-0-rules": "full-stock"}
    editor.client.post("/admin/deals/weekday/", rows | friday)
    kept = pin(ahead(1), "kept")
    reply = editor.post("fill/", first=ahead(0), last=ahead(3))
    assert "Working: 0 of 3" in reply.text
    jobs.step_one()
    assert "Working: 1 of 3" in editor.client.get(reply.request["PATH_INFO"]).text
    taken = pin(ahead(3), "meanwhile")
    work()
    days = list(Day.objects.order_by("date"))
    assert [days[1].deck, days[3].deck] == [kept.deck, taken.deck]
    kinds = [(each.level, each.rules) for each in days[::2]]
    assert kinds == [("medium", "standard"), ("hard", "full-stock")]
    assert history(days[2]) == ["Editor: Generated a deal: hard, full-stock rules."]
    assert f"Left {taken} as it is" in Job.objects.get(finished=True).notes
    assert ensure_day(ahead(9)).rules == "full-stock"
    assert "Choose from 1 to 366" in editor.post("fill/", first=ahead(9), last=ahead(1)).text


def test_a_reroll_asks_first_keeps_the_title_and_has_the_expert_play_again(editor, day, work):
    Day.objects.update(title="Kept", pinned=True)
    expert_plays()
    assert "loses its pinned deal" in editor.act("reroll", day).text
    assert not Job.objects.exists()
    editor.act("reroll", day, asked="yes", level="easy")
    work()
    expert_plays()
    new = Day.objects.get()
    assert (new.title, new.level, new.pinned) == ("Kept", "easy", False)
    assert new.games.get().deck == new.deck != day.deck


def test_a_deal_pinned_while_a_reroll_waits_is_kept(editor, day, work):
    editor.act("reroll", day, asked="yes")
    pinned = pin(day.date, "a later thought")
    work()
    assert Day.objects.get().deck == pinned.deck


def test_two_workers_at_one_step_count_it_once(editor, day, ahead, history):
    editor.act("reroll", day, pin(ahead(1), "other"), asked="yes", level="hard")
    for job in [Job.objects.get(), Job.objects.get()]:
        jobs.step(job)
    assert (Job.objects.get().done, len(history(day))) == (1, 1)


def test_a_job_that_fails_says_so_and_lets_the_next_through(editor, day, ahead, work):
    broken = Day.objects.create(date=ahead(1), deck="no deck")
    failing = editor.act("regrade", broken).request["PATH_INFO"]
    editor.act("regrade", day)
    work()
    assert "Failed at 0 of 1" in editor.client.get(failing).text
    assert Day.objects.get(pk=day.pk).line


def test_a_swap_exchanges_deals_and_titles_under_new_salts(editor, day, ahead, history):
    other = pin(ahead(5), "other")
    Day.objects.filter(pk=other.pk).update(title="Theirs")
    assert "exactly two days" in editor.act("swap", day).text
    assert "must be graded" in editor.act("swap", day, other).text
    Day.objects.filter(pk=other.pk).update(graded=True)
    editor.act("swap", day, other)
    first, second = Day.objects.order_by("date")
    assert (first.deck, first.title, first.best) == (other.deck, "Theirs", None)
    assert (second.deck, second.title, second.best) == (day.deck, "", 4)
    assert not {first.salt, second.salt} & {day.salt, other.salt}
    assert history(day) == [f"Editor: Swapped deals with {other}."]


def test_a_regrade_mends_a_wrong_best_and_the_results_that_it_spoilt(editor, day, noon, work):
    Day.objects.update(best=9)
    game = ranked_game(noon, best_line(WINNABLE), 5)
    assert game.results.get().status == "rejected"
    editor.act("regrade", day)
    work()
    assert (Day.objects.get().best, game.results.get().points) == (4, 25)


def test_a_moderator_has_a_days_results_verified_again(moderator, day, noon, work, monkeypatch):
    monkeypatch.setitem(jobs._GAMES_A_STEP, "reverify", 2)
    games = [ranked_game(noon, ["d", "finish"], 5) for _ in range(3)]
    games[2].log.filter(number=1).update(action="m12")
    job = moderator.act("reverify", day).request["PATH_INFO"]
    work()
    assert "Done: 3 of 3" in moderator.client.get(job).text
    assert [game.results.get().is_best for game in games] == [True, True, False]


def test_a_void_day_gives_no_points_and_breaks_no_streak(
    editor, day, noon, client, work, history, monkeypatch
):
    monkeypatch.setitem(jobs._GAMES_A_STEP, "recount", 1)
    absent, present = new_player(), new_player()
    for player in (absent, present):
        ranked_game(noon, ["finish"], 1, player=player)
    before, bad = totals(), next_day(noon)
    assert "another deal instead" in editor.post(f"{bad.pk}/void/", notice="Why").text
    for player in (present, new_player()):
        ranked_game(noon, best_line(WINNABLE), 1, player=player)
    counted = totals()

    editor.post(f"{bad.pk}/void/", notice="The <deck> leaked")
    work()
    late = ranked_game(noon, ["finish"], 1)
    assert totals() == before
    pages = [client.get("/"), client.get("/leaderboard/"), editor.get(f"{bad.pk}/change/")]
    assert all("The &lt;deck&gt; leaked." in page.text for page in pages)
    call_command("rebuild_boards")
    assert totals() == before
    next_day(noon)
    assert (streaks_of(absent.pk).current, streaks_of(present.pk).current) == (1, 2)
    ranked_game(noon, ["finish"], 1, player=absent).delete()

    late.delete()
    editor.post(f"{bad.pk}/void/", restore="")
    work()
    assert totals() == counted
    assert streaks_of(absent.pk).current == 0
    assert history(bad) == ["Editor: Voided: The <deck> leaked.", "Editor: Made it count again."]


def test_a_streak_runs_across_days_that_nobody_could_play(editor, day, noon):
    player = new_player()
    ranked_game(noon, ["finish"], 1, player=player)
    for missed in [next_day(noon) for _ in range(3)][:2]:
        editor.post(f"{missed.pk}/void/", notice="The site was down")
    ranked_game(noon, ["finish"], 1, player=player)
    assert streaks_of(player.pk) == (2, 2)


def test_an_outage_is_voided_as_a_range_even_where_it_left_no_day(editor, day, noon, client, work):
    player = new_player()
    ranked_game(noon, ["finish"], 1, player=player)
    noticed = next_day(noon, 2)
    today = next_day(noon, 9)
    editor.post(f"{noticed.pk}/void/", notice="Earlier")
    first, last = day.date + timedelta(days=1), today.date - timedelta(days=1)
    for start, end, cause in [
        (day.date - timedelta(days=1), last, "before the site&#x27;s first day"),
        (first, today.date, "Nobody has begun"),
        (first, today.date + timedelta(days=1), "still to come"),
        (last, first, "earlier one first"),
        (noticed.date, noticed.date, "void already"),
    ]:
        refusal = editor.post("outage/", first=start, last=end, notice="We were down").text
        assert (cause in refusal, "We were down" in refusal, Day.objects.count()) == (True, True, 3)
    ranked_game(noon, ["finish"], 1, player=player)
    assert streaks_of(player.pk) == (1, 1)

    assert "Voided 9 days" in editor.post("outage/", first=first, last=last, notice="Down").text
    assert streaks_of(player.pk) == (2, 2)
    assert Day.objects.get(pk=noticed.pk).void_notice == "Earlier."
    assert client.get(f"/api/v1/days/{last}").json()["void_notice"] == "Down."
    assert "Made 10 days" in editor.act("restore", *Day.objects.all()).text
    assert streaks_of(player.pk) == (1, 1)


def test_voiding_a_range_takes_away_its_points(editor, day, noon, work):
    for _ in range(2):
        ranked_game(noon, best_line(WINNABLE), 1)
        last = next_day(noon).date - timedelta(days=1)
    assert totals()
    editor.post("outage/", first=day.date, last=last, notice="Down")
    work()
    assert totals() == []


def test_a_void_day_is_not_deleted_and_a_past_one_says_what_is_lost(editor, day, ahead, history):
    first, void = pin(ahead(-3), "first"), pin(ahead(-2), "void")
    start_past_daily(new_player(), first)
    editor.post(f"{void.pk}/void/", notice="Down")
    for reply in [
        editor.post(f"{void.pk}/delete/", post="yes"),
        editor.act("delete_selected", first, void, post="yes"),
    ]:
        assert "would break the streaks" in reply.text
    for page in [editor.get(f"{first.pk}/delete/"), editor.act("delete_selected", first, day)]:
        assert "with the scores of 1 game. It is the first day, so every" in page.text
    assert Day.objects.count() == 3
    assert f"Deleted {first}." in editor.post(f"{first.pk}/delete/", post="yes").text
    assert (Day.objects.count(), history(first)) == (2, ["Editor: Deleted."])


def test_the_front_page_shows_how_the_site_is_doing(moderator, day, ahead, noon):
    assert "A worker last answered Never" in words(moderator.client.get("/admin/"))
    ranked_game(noon, ["finish"], 1)
    Result.objects.update(status="held")
    for _ in range(2):
        play(start_daily(new_player()), ["finish"])
    pin(ahead(1), "one"), pin(ahead(3), "two")
    heartbeat.beat()
    noon.shift(timedelta(seconds=7))
    assert (
        "Players today 3 Results waiting 2 Results held 1 Reports waiting 0 "
        "Days scheduled ahead 2 First gap: 16 May A worker last answered 7 s ago"
    ) in words(moderator.client.get("/admin/"))
