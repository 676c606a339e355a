"""A page that is out of date overwrites nothing that it didn't show."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from acesup_site.planning.models import Job
from game.deals.days import ensure_day
from game.deals.models import Day, Weekday
from game.play.new_games import start_daily
from tests.support.decks import HARD, WINNABLE
from tests.support.games import new_player, pin


def test_an_import_leaves_a_day_that_was_pinned_since_its_preview(editor, ahead):
    file = SimpleUploadedFile("a.csv", f"date,seed\n{ahead(1)},one\n{ahead(2)},two".encode())
    preview = editor.form(editor.post("import/", file=file), "previewed")
    ensure_day(ahead(1)), pin(ahead(2), "newer")
    refusal = preview.send(confirm="")
    assert f"{ahead(2)} has been given another deal" in refusal.text
    assert f"{ahead(1)} has been given" not in refusal.text
    assert "It replaces a pinned deal" in refusal.text
    again = preview.send(confirm="")  # the second click of two
    assert "changed since that preview" in again.text
    assert list(Day.objects.filter(pinned=True).values_list("seed", flat=True)) == ["newer"]
    assert "2 replaced" in editor.form(again, "previewed").send(confirm="").text
    assert list(Day.objects.values_list("seed", flat=True)) == ["two", "one"]


def test_a_days_form_keeps_a_newer_title_and_asks_before_replacing_a_newer_deal(editor, day):
    old = editor.form(f"{day.pk}/change/", "title")
    editor.post(f"{day.pk}/change/", title="Newer", rules="aces-only", accept_unwinnable="on")
    refusal = old.send(pinned_seed="mine", accept_unwinnable="on")
    assert f"The rules of {day} are now Aces only. Save again" in refusal.text
    assert Day.objects.get().deck == day.deck
    editor.form(refusal, "title").send(accept_unwinnable="on")
    assert Day.objects.values_list("seed", "title", "rules").get() == ("mine", "Newer", "aces-only")


def test_a_mistake_in_the_form_doesnt_hide_a_newer_deal(editor, day):
    old = editor.form(f"{day.pk}/change/", "title")
    pin(day.date, "newer")
    assert "has been given another deal" in old.send(pasted_deck=HARD[3:]).text


@pytest.mark.parametrize("adding", [True, False])
def test_two_new_titles_are_the_operators_to_settle(editor, day, adding):
    old = editor.form("add/" if adding else f"{day.pk}/change/", "title")
    Day.objects.update(title="Theirs")
    deal = {"date": day.date, "pasted_deck": HARD} if adding else {}
    refusal = old.send(title="Mine", **deal)
    assert "has been set to “Theirs” elsewhere" in refusal.text
    assert Day.objects.get().title == "Theirs"
    editor.form(refusal, "title").send(**deal)
    assert Day.objects.get().title == "Mine"


def test_finding_a_deal_keeps_a_title_set_before_or_while_it_waits(editor, day, work):
    old = editor.form(f"{day.pk}/change/", "title")
    Day.objects.update(title="Before")
    old.send(find_level="easy")
    assert Day.objects.get().title == "Before"
    Day.objects.update(title="Meanwhile")
    work()
    assert Day.objects.values_list("title", "level").get() == ("Meanwhile", "easy")


def test_a_form_opened_before_play_began_keeps_what_was_typed(editor, day):
    old = editor.form(f"{day.pk}/change/", "title")
    Day.objects.update(rules="full-stock")
    start_daily(new_player())
    refusal = old.send(pinned_seed="too late", title="Named")
    assert all(words in refusal.text for words in ("Someone has begun", "too late", "Named"))
    old.send(title="Named")
    assert Day.objects.values_list("title", "rules").get() == ("Named", "full-stock")


def test_the_ramp_takes_only_what_was_edited(editor):
    theirs, mine = (
        editor.form(editor.client.get("/admin/deals/weekday/"), "form-0-level") for _ in range(2)
    )
    theirs.send(_save="", **{f"form-{row}-level": "hard" for row in range(3)})
    refusal = mine.send(_save="", **{"form-0-level": "medium", "form-1-rules": "aces-only"})
    assert "has been set to “Hard” elsewhere" in refusal.text
    assert Weekday.objects.get(pk=0).level == "hard"
    editor.form(refusal, "form-0-level").send(_save="")
    assert list(Weekday.objects.values_list("level", "rules")[:3]) == [
        ("medium", "standard"),
        ("hard", "aces-only"),
        ("hard", "standard"),
    ]


@pytest.mark.parametrize("name", ["swap", "confirm", "reroll", "delete", "delete_selected", "page"])
def test_no_action_touches_a_deal_that_its_page_didnt_show(editor, ahead, name):
    one, other = pin(ahead(1), "one"), pin(ahead(2), "other")
    Day.objects.update(unconfirmed=True)
    typed = {"asked": "", "post": ""}
    if name in ("swap", "confirm"):
        old, typed = editor.form(""), {"action": name, "_selected_action": [one.pk, other.pk]}
    elif name in ("delete", "page"):
        old = editor.form(f"{one.pk}/{'delete' if name == 'delete' else 'change'}/")
    else:
        old = editor.form(editor.act(name, one, other))
    pin(one.date, "newer")
    Day.objects.update(unconfirmed=True)
    before = list(Day.objects.values())
    assert f"{one} has been given another deal" in old.send(**typed).text
    assert (list(Day.objects.values()), Job.objects.count()) == (before, 0)


def test_a_newer_void_notice_is_shown_before_it_is_replaced(editor, ahead):
    past = pin(ahead(-1), "past")
    old = editor.form(f"{past.pk}/void/")
    editor.post(f"{past.pk}/void/", notice="Theirs")
    refusal = old.send(notice="Mine")
    assert "is void: “Theirs.”" in refusal.text
    editor.form(refusal).send()
    assert Day.objects.get().void_notice == "Mine."


def test_an_action_on_a_deleted_day_says_so(editor, day):
    Day.objects.all().delete()
    assert "A ticked day has been deleted" in editor.act("regrade", day).text
    assert "may have been deleted" in editor.post(f"{day.pk}/confirm/").text
    assert not Job.objects.exists()


def test_the_list_doesnt_show_that_two_days_share_a_deck(moderator, day, ahead):
    Day.objects.create(date=ahead(1), deck=WINNABLE)
    one, other = (entry.split(".") for entry in moderator.form("").fields["seen"][0].split())
    assert set(one) & set(other) == {""}
