from functools import reduce
from itertools import count

import pytest

from game.analysis import Puzzle as Described
from game.analysis import Theme
from game.engine import STANDARD, parse_action, parse_position
from game.puzzles import stock, tasks
from game.puzzles.lessons import LESSONS
from game.puzzles.models import Attempt, Puzzle
from game.solver import COMPILED
from tests.support.needs import skip
from tests.support.solving import solve


def test_a_new_site_has_puzzles_at_once_and_needs_no_search(client, db):
    assert client.post("/puzzles/next/", follow=True).context["attempt"].is_first
    assert len(client.get("/puzzles/").context["dailies"]) == 3
    assert not stock.restock()
    for puzzle in Puzzle.objects.all():
        moves, start = map(parse_action, puzzle.moves.split()), parse_position(puzzle.position)
        assert STANDARD.is_won(reduce(STANDARD.apply, moves, start))


def test_the_packages_puzzles_are_described_as_new_ones_would_be(db):
    stock.ensure_stock()
    for puzzle in Puzzle.objects.order_by("pk")[:400:80]:
        described = Described.of(parse_position(puzzle.position), STANDARD)
        assert (list(described.themes), described.difficulty) == (puzzle.theme_list, puzzle.rating)


def test_the_worker_adds_only_the_kinds_that_run_low(db, eager_tasks, monkeypatch):
    if not COMPILED:
        skip("a C compiler")
    seeds = map(str, count())
    monkeypatch.setattr(stock, "secret_seeds", lambda: seeds)
    stock.ensure_stock()
    starters = Puzzle.objects.count()
    Puzzle.objects.filter(rating__gte=1050, rating__lt=1200).update(fresh=False)
    tasks.restock.delay()
    added = Puzzle.objects.order_by("pk")[starters:]
    assert len(added) >= stock.WANTED
    assert all(1050 <= each.rating < 1200 for each in added)


@pytest.mark.parametrize("theme", Theme)
def test_each_themes_example_shows_that_theme(theme):
    assert Described.of(parse_position(LESSONS[theme].example), STANDARD).themes == (theme,)


def test_a_newcomer_is_led_through_every_lesson_to_the_puzzles(client, db):
    onward = f"/puzzles/lessons/{client.get('/puzzles/').context['first_lesson'].name}/"
    for name in LESSONS:
        assert str(LESSONS[name].point) in client.get(onward).text
        table = client.post(onward, follow=True).context
        assert solve(table["attempt"]).lesson == name
        onward = table["onward"].url
    front = client.get("/puzzles/").context
    assert (onward, front["first_lesson"], front["learned"]) == ("/puzzles/next/", None, {*LESSONS})
    assert not Attempt.objects.rated().exists()
    assert client.get("/puzzles/lessons/chess/").status_code == 404
