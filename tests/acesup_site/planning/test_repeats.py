"""A form that arrives twice acts once, and its answer is the same."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from acesup_site.planning.models import Job, Submission
from game.deals.models import Day
from game.play.models import Game
from tests.support.decks import WINNABLE
from tests.support.games import pin


@pytest.fixture
def forms(editor, ahead):
    """Each of the calendar's forms, with what is typed into it."""
    past, one, other = (pin(ahead(days), f"seed {days}") for days in (-5, 1, 2))
    Day.objects.filter(pk=one.pk).update(unconfirmed=True, best=6)
    both = {"_selected_action": [one.pk, other.pk], "index": 0}
    file = SimpleUploadedFile("a.csv", f"date,seed\n{one},imported".encode())
    new = {"date": ahead(9), "pasted_deck": WINNABLE}
    ramp = editor.client.get("/admin/deals/weekday/")
    return {
        **{
            action: lambda action=action: (editor.form(""), {"action": action, **both})
            for action in ("swap", "regrade", "reverify", "confirm")
        },
        "reroll": lambda: (editor.form(editor.act("reroll", one)), {"asked": ""}),
        "delete two": lambda: (editor.form(editor.act("delete_selected", one, past)), {"post": ""}),
        "delete": lambda: (editor.form(f"{one.pk}/delete/"), {"post": ""}),
        "add": lambda: (editor.form("add/", "title"), new),
        "pin": lambda: (editor.form(f"{one.pk}/change/", "title"), {"pasted_deck": WINNABLE}),
        "find": lambda: (editor.form(f"{one.pk}/change/", "title"), {"find_level": "easy"}),
        "fill": lambda: (editor.form("fill/", "first"), {"last": ahead(3)}),
        "void": lambda: (editor.form(f"{past.pk}/void/"), {"notice": "Down"}),
        "outage": lambda: (editor.form("outage/", "first"), {"first": past.date, "notice": "Down"}),
        "import": lambda: (
            editor.form(editor.post("import/", file=file), "previewed"),
            {"confirm": ""},
        ),
        "ramp": lambda: (editor.form(ramp, "form-0-level"), {"form-0-level": "hard", "_save": ""}),
    }


def everything():
    return list(Day.objects.values()), [each.objects.count() for each in (Job, LogEntry, Game)]


ACTIONS = ["swap", "regrade", "reverify", "confirm", "reroll", "delete two"]
PAGES = ["delete", "add", "pin", "find", "fill", "void", "outage", "import", "ramp"]


@pytest.mark.parametrize("name", ACTIONS + PAGES)
def test_a_double_click_acts_once_and_shows_no_error(forms, name):
    form, typed = forms[name]()
    before = everything()
    first = form.send(follow=False, **typed)
    after, second = everything(), form.send(**typed)
    assert before != after == everything()
    assert second.redirect_chain == [(first.url, 302)]
    said = list(second.context["messages"])
    assert len(said) == (0 if "/job/" in first.url else 1)
    assert {each.level_tag for each in said} <= {"success", "info"}


def test_a_repeat_whose_first_answer_was_lost_says_what_was_done(forms, editor, ahead):
    form, typed = forms["swap"]()
    decks = list(Day.objects.values_list("deck", flat=True))
    form.send(**typed)
    assert f"Already done. Swapped {ahead(1)} and {ahead(2)}." in form.send(**typed).text
    editor.form("").send(**typed)  # from a fresh page, it is another swap
    assert list(Day.objects.values_list("deck", flat=True)) == decks


def test_a_days_old_submission_is_cleared(forms, noon):
    Submission.objects.create(sender="someone else")
    noon.shift(timedelta(hours=25))
    form, typed = forms["void"]()
    form.send(**typed)
    assert Submission.objects.get().sender != "someone else"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", ["swap", "import", "add"])
def test_two_copies_at_one_moment_act_once(forms, editor, name):
    form, typed = forms[name]()

    def send(_):
        client = Client()
        client.cookies.update(editor.client.cookies)
        try:
            return client.post(form.action, form.fields | typed, follow=True).text
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        pages = list(pool.map(send, range(2)))
    assert sorted("Already done" in page for page in pages) == [False, True]
    assert not any('class="error' in page for page in pages)
    assert LogEntry.objects.count() == (2 if name == "swap" else 1)
