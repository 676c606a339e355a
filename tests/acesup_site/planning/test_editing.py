"""Adding and changing days, and who may see what."""

from datetime import timedelta

import pytest
from django.core import serializers
from django.db import transaction

from game.deals import days, grades
from game.deals.models import Day, DayStartedError
from game.deals.seeds import is_guessable, secret_seed
from game.engine import format_deck, parse_deck, shuffle
from game.play.new_games import start_daily
from game.play.tasks import expert_plays
from tests.support.decks import HARD, UNWINNABLE, WINNABLE
from tests.support.games import new_player, pin, ranked_game, signed_in


def test_only_staff_with_the_permission_reach_any_page(client, day):
    pages = ["", "calendar/", "fill/", "outage/", "import/", "export/"]
    pages += [f"{day.pk}/{page}/" for page in ("void", "change", "delete")]
    player, staff = signed_in(new_player()), signed_in(new_player(is_staff=True))
    for page in (f"/admin/deals/day/{each}" for each in pages):
        assert player.get(page).url.startswith("/admin/login/")
        assert staff.get(page).status_code == 403
    for button in ("look", "confirm"):
        assert staff.post(f"/admin/deals/day/{day.pk}/{button}/").status_code == 403


@pytest.mark.parametrize("days_on", [0, 40], ids=["over a generated day", "on an empty date"])
def test_a_seed_is_pinned_with_a_title_and_graded(
    editor, day, ahead, days_on, queued, history, django_capture_on_commit_callbacks
):
    fields = {"rules": "full-stock", "title": " <b>Big  day", "accept_unwinnable": "on"}
    with django_capture_on_commit_callbacks(execute=True):
        page = editor.add(ahead(days_on), pinned_seed="Zoë <b>", **fields).text
    pinned = Day.objects.get(date=ahead(days_on))
    assert (pinned.deck, pinned.rules) == (format_deck(shuffle("Zoë <b>")), "full-stock")
    assert (pinned.pinned, pinned.best, pinned.title) == (True, None, "<b>Big day")
    assert ("deals.keep_ahead",) in queued
    assert all(words in page for words in ("Zoë &lt;b&gt;", "Grading…", "seed is guessable"))
    assert history(pinned)[0] == "Editor: Pinned a seed, full-stock rules."

    grades.grade(pinned)
    page = editor.get(f"{pinned.pk}/change/").text
    assert f"{round(100 * pinned.casual_share)}% of tries" in page
    assert '"move": "d"' in page


def test_an_ungraded_day_plays_and_shows_its_title(editor, client, ahead):
    editor.add(ahead(0), pasted_deck=WINNABLE.lower().replace(" ", ",\n"), title="<i>Launch")
    assert start_daily(new_player()).deck == WINNABLE
    assert all("&lt;i&gt;Launch" in client.get(page).text for page in ("/", "/leaderboard/"))
    assert client.get("/api/v1/days/today").json()["title"] == "<i>Launch"


def test_a_deal_is_found_at_a_level_without_being_seen(editor, ahead, work):
    assert "Working: 0 of 1" in editor.add(ahead(30), find_level="hard", title="Steep").text
    work()
    found = Day.objects.get()
    assert (found.level, found.best, found.title) == ("hard", 4, "Steep")
    assert found.novice_share < 0.15 < 0.6 < found.sound_share
    assert found.key_decisions >= 4
    assert found.deck not in editor.get(f"{found.pk}/change/").text


def test_a_bad_form_says_why_and_changes_nothing(editor, day, ahead):
    pin(ahead(1), "kept")
    for when, fields, cause in [
        (ahead(-1), {"pinned_seed": "a"}, "That day is over"),
        (ahead(1), {"pinned_seed": "a"}, "has a pinned deal"),
        ("9999-12-31", {"pinned_seed": "a"}, "not in the years"),
        (ahead(2), {"pinned_seed": " "}, "exactly one of"),
        (ahead(2), {"pinned_seed": "a", "find_level": "easy"}, "exactly one of"),
        (ahead(2), {"pinned_seed": "x" * 201}, "at most 200"),
        (ahead(2), {"pasted_deck": WINNABLE[3:]}, "is missing"),
        (ahead(2), {"find_level": "easy", "title": "a\x07"}, "isn&#x27;t text"),
    ]:
        assert cause in editor.add(when, **fields).text
    assert set(Day.objects.values_list("seed", flat=True)) == {day.seed, "kept"}


def test_a_deck_used_before_is_warned_of(editor, day, ahead):
    assert f"also the deal of {day}" in editor.add(ahead(3), pasted_deck=day.deck).text


def test_a_pinned_deal_that_good_play_loses_is_warned_of(editor, ahead):
    warning = "Good play loses this deal: the expert bot leaves 16 cards"
    assert warning in editor.add(ahead(3), pasted_deck=WINNABLE).text
    assert "Good play loses" not in editor.add(ahead(4), pasted_deck=HARD).text
    grades.grade(day := Day.objects.get(deck=HARD))
    page = editor.get(f"{day.pk}/change/").text
    assert (day.level, "Good play loses" in page) == ("hard", False)
    for measure in ("The novice wins", "Sound play wins", f"<dd>{day.key_decisions}</dd>"):
        assert measure in page
    Day.objects.update(sound_share=0.5)
    assert "sound play wins only 50%" in editor.get(f"{day.pk}/change/").text


def test_what_counts_as_guessable():
    weak = ["12345", "aces", "christmas-2031", "2031-05-14", "Happy Birthday Grandma", "a" * 99]
    assert all(map(is_guessable, weak))
    assert not is_guessable("plinth otter saffron gravel mosaic")
    assert sum(is_guessable(secret_seed()) for _ in range(200)) < 20


def test_an_unwinnable_deal_needs_confirming_and_then_shows_its_best(editor, client, ahead):
    assert "can&#x27;t be won: the best" in editor.add(ahead(0), pasted_deck=UNWINNABLE).text
    assert not Day.objects.exists()
    editor.add(ahead(0), pasted_deck=UNWINNABLE, accept_unwinnable="on")
    grades.grade(day := Day.objects.get())
    assert f"the best possible is {day.best} cards left" in client.get("/").text
    assert f"Unwinnable: {day.best} left" in editor.get("calendar/").text


@pytest.mark.parametrize("confirmed", [True, False])
def test_one_that_the_worker_finds_unwinnable_gives_way_unless_confirmed(
    editor, ahead, noon, confirmed, history
):
    grades.grade(day := pin(ahead(1), parse_deck(UNWINNABLE)))
    assert "1 unwinnable, to confirm" in editor.client.get("/admin/").text
    if confirmed:
        editor.post(f"{day.pk}/confirm/")
    noon.shift(timedelta(days=1))
    expert_plays()
    assert (start_daily(new_player()).deck == UNWINNABLE) == confirmed
    day.refresh_from_db()
    assert day.displaced_deck == ("" if confirmed else UNWINNABLE)
    assert history(day)[0].startswith("Editor: Confirmed" if confirmed else "System: Generated")
    assert set(day.games.values_list("deck", flat=True)) == {day.deck}


def test_an_edit_keeps_the_cards_unless_given_others(editor, day):
    editor.post(f"{day.pk}/change/", title="Named", rules="standard")
    stale = {"rules": "full-stock", "initial-rules": "full-stock", "title": "", "initial-title": ""}
    editor.post(f"{day.pk}/change/", **stale)
    kept = Day.objects.get()
    assert (kept.title, kept.deck, kept.salt, kept.graded) == ("Named", day.deck, day.salt, True)
    editor.post(f"{day.pk}/change/", title="Named", rules="aces-only", accept_unwinnable="on")
    changed = Day.objects.get()
    assert (changed.deck, changed.rules, changed.graded) == (day.deck, "aces-only", False)
    assert day.deck not in editor.get(f"{day.pk}/change/").text


def test_a_begun_day_cant_be_changed_or_deleted_by_any_route(editor, day, ahead, work):
    other = pin(ahead(1), "other")
    editor.act("reroll", day, asked="yes")  # a worker gets to it only after play has begun
    start_daily(new_player()).delete()
    for reply in [
        editor.add(day.date, pinned_seed="aces"),
        editor.post(f"{day.pk}/change/", pinned_seed="aces", rules="standard"),
        editor.post(f"{day.pk}/change/", rules="aces-only"),
        editor.act("swap", day, other),
        editor.act("reroll", day, asked="yes"),
    ]:
        assert "Someone has begun the deal" in reply.text
    editor.post(f"{day.pk}/delete/", post="yes")
    editor.act("delete_selected", day, post="yes")
    work()

    stored = Day.objects.get(pk=day.pk)
    stored.rules = "aces-only"
    (fixture,) = serializers.deserialize("json", serializers.serialize("json", [stored]))
    for change in (stored.save, fixture.save, day.save):
        with pytest.raises(DayStartedError):
            change()
    with pytest.raises(DayStartedError), transaction.atomic():
        Day.objects.all().delete()
    editor.post(f"{day.pk}/change/", title="Still mine to name")
    stored.refresh_from_db()
    assert (stored.deck, stored.rules, stored.title) == (WINNABLE, "standard", "Still mine to name")


def test_a_moderator_sees_the_calendar_but_no_open_deck(moderator, editor, day, ahead, noon):
    editor.add(ahead(1), pinned_seed="a-secret-too", accept_unwinnable="on")
    for each in Day.objects.all():
        grades.grade(each)
        for page in ["", "calendar/", f"{each.pk}/change/", f"{each.pk}/history/"]:
            reply = moderator.get(page)
            assert reply.status_code == 200
            assert not any(secret in reply.text for secret in (each.seed, each.deck, '"columns"'))
        for button in (f"{each.pk}/look/", f"{each.pk}/change/", "export/", "import/"):
            assert moderator.post(button, play="").status_code == 403
    assert moderator.get(pinned__exact=0, date__year=2031).status_code == 200
    for lookup in ("deck__startswith", "seed__contains", "games__deck__gt", "line__contains"):
        assert moderator.get(**{lookup: "4"}).status_code == 400
    noon.shift(timedelta(hours=12, minutes=15))
    assert day.deck in moderator.get(f"{day.pk}/change/").text


@pytest.mark.parametrize("look", ["show", "play", "pin", "export", "none"])
def test_staff_who_have_looked_play_unranked_even_after_a_swap(editor, day, ahead, noon, look):
    deck = format_deck(shuffle("tomorrow's"))
    later = Day.objects.create(date=ahead(1), deck=deck, graded=True, best=4)
    assert deck not in editor.get(f"{later.pk}/change/").text
    if look == "show":
        assert deck in editor.post(f"{later.pk}/look/").text
    elif look == "play":
        editor.post(f"{later.pk}/look/", play="")
        assert editor.player.games.practice().get().deck == deck
    elif look == "pin":
        editor.add(later.date, pasted_deck=deck, accept_unwinnable="on")
        grades.grade(Day.objects.get(pk=later.pk))
    elif look == "export":
        assert deck in editor.post("export/", days="ahead", format="csv").text
    editor.act("swap", day, later)
    assert days.ensure_day(day.date).deck == deck
    assert ("play it unranked" in editor.client.get("/").text) == (look != "none")
    result = ranked_game(noon, ["finish"], 1, player=editor.player).results.get()
    assert result.is_best == (look == "none")
