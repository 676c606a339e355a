"""Staff list, preview, retire and restore puzzles."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission

from game.deals import calendar
from game.puzzles.dailies import ensure_dailies
from game.puzzles.models import Puzzle
from game.puzzles.ratings import skill_of
from tests.support.admin_pages import Tab, new_moderator
from tests.support.games import new_account, next_day, signed_in
from tests.support.solving import make_puzzle, tried

LIST = "/admin/puzzles/puzzle/"


@pytest.fixture
def editor(day):
    editor = new_account("Editor", is_staff=True)
    editor.groups.add(Group.objects.get(name="Puzzle editors"))
    return editor


def page_of(puzzle):
    return f"{LIST}{puzzle.pk}/change/"


def test_the_list_filters_searches_and_sorts(editor):
    for code, rating in [("aa", 1300), ("ab", 1100), ("cc", 1200)]:
        make_puzzle(code, rating)
    Puzzle.objects.filter(code="aa").update(tries=10, solves=2, themes="which-card free-an-ace")
    Puzzle.objects.filter(code="ab").update(tries=2, solves=1, retired=True)
    Puzzle.objects.filter(code="cc").update(daily_date=calendar.today(), daily_slot=0)
    client = signed_in(editor)
    for query, codes in {
        "theme=free-an-ace": "aa",
        "retired__exact=1": "ab",
        "daily=today": "cc",
        "daily=never": "ab aa",
        "q=A": "ab aa",
        "q=https://aces.test/puzzles/cc/": "cc",
        "o=2": "ab cc aa",
        "o=-3": "aa ab cc",
        "o=-4": "ab aa cc",
    }.items():
        listed = client.get(f"{LIST}?{query}").context["cl"].result_list
        assert " ".join(map(str, listed)) == codes, query
    assert client.get(f"{LIST}?moves__startswith=d").status_code == 400


@pytest.mark.parametrize("has_begun", [False, True])
def test_seeing_the_solution_uses_up_the_first_try(editor, has_begun):
    puzzle = make_puzzle("a")
    if has_begun:
        tried(editor, puzzle, "")
    tab = Tab(signed_in(editor), page_of(puzzle))
    assert 'data-picture="8 spades"' in tab.reply.text
    assert "Move the" not in tab.reply.text
    assert puzzle.moves not in tab.reply.text
    assert not editor.attempts.exclude(outcome="")
    for _ in range(2):
        assert "<li>Move the ace of diamonds to column 1.</li><li>Deal.</li>" in tab.press(
            "solution"
        )
    assert editor.attempts.get().outcome == "helped"
    assert not tried(editor, puzzle, "solved").is_first
    assert skill_of(editor.pk) is None


def test_a_rated_try_stands_when_its_player_previews_the_puzzle(editor):
    attempt = tried(editor, puzzle := make_puzzle("a"), "missed")
    assert "Move the" in signed_in(editor).get(page_of(puzzle)).text
    assert skill_of(editor.pk) == attempt.skill


def test_retiring_one_of_todays_frees_its_slot(editor):
    for number in range(4):
        make_puzzle(f"p{number}")
    ensure_dailies(today := calendar.today())
    puzzle, client = Puzzle.objects.get(daily_slot=1), signed_in(editor)
    tab = Tab(client, page_of(puzzle))
    assert "Retired 1 puzzle." in tab.press("retire")
    assert "Nothing changed: already retired." in tab.press("retire")
    assert client.get(puzzle.get_absolute_url()).status_code == 410
    ensure_dailies(today)
    assert Puzzle.objects.get(daily_date=today, daily_slot=1) != puzzle
    assert "Restored 1 puzzle." in Tab(client, page_of(puzzle)).press("restore")
    assert client.get(puzzle.get_absolute_url()).status_code == 200
    assert {each.change_message for each in LogEntry.objects.all()} == {"Retired.", "Restored."}


def test_many_are_retired_and_restored_at_once_and_a_past_day_keeps_its_own(
    editor, noon, monkeypatch
):
    monkeypatch.setattr("game.puzzles.staff._BATCH", 2)
    keys = [make_puzzle(f"p{number}").pk for number in range(3)]
    ensure_dailies(calendar.today())
    next_day(noon)
    for action, said in [("retire", "Retired 3 puzzles."), ("restore", "Restored 3 puzzles.")]:
        form = {"action": action, "_selected_action": keys}
        assert said in signed_in(editor).post(LIST, form, follow=True).text
        wanted = Puzzle.objects.filter(retired=action == "retire", daily_date__isnull=False)
        assert wanted.count() == 3


def test_nobody_edits_a_puzzle_and_only_the_permitted_retire_one(day, admin_client):
    puzzle = make_puzzle("a")
    for path in (f"{LIST}add/", page_of(puzzle), f"{LIST}{puzzle.pk}/delete/"):
        assert admin_client.post(path, {"post": "yes"}).status_code == 403
    press = f"{LIST}{puzzle.pk}/press/"
    assert new_moderator().post(press, {"button": "solution"}).status_code == 403
    viewer = new_account("Viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_puzzle"))
    client = signed_in(viewer)
    assert "Retire it" not in client.get(page_of(puzzle)).text
    assert client.post(press, {"button": "retire"}).status_code == 403
    client.post(LIST, {"action": "retire", "_selected_action": [puzzle.pk]})
    assert not Puzzle.objects.get().retired
