"""A link to a deal, with its level and the sender's score."""

import html
import re

import pytest
from django.test import Client

from game.bot import Level
from game.engine import STANDARD
from game.play.models import Game
from game.play.new_games import start_practice, start_retry
from tests.support.decks import line_of
from tests.support.games import new_player, play, signed_in

pytestmark = pytest.mark.django_db


def accept(link):
    """The page that offers the deal, and the game that its button starts."""
    friend = Client()
    page = friend.get(link).text
    fields = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page)
    friend.post("/practice/", {name: html.unescape(value) for name, value in fields})
    return page, Game.objects.latest("id")


def test_the_shared_link_carries_the_level_and_the_score_to_beat(noon):
    sent = start_practice(new_player(), STANDARD, Level.HARD)
    noon.shift(61.25)
    play(sent, line_of(sent.deck))
    text = signed_in(sent.player).get(f"/api/v1/games/{sent.public_id}/share").json()["text"]
    page, game = accept(text.split()[-1])
    assert "Hard · " in page
    assert "The score to beat is <strong>a win in 1:01.2" in page
    for each in (game, start_retry(game)):
        assert (each.player != sent.player, each.deck, each.level) == (True, sent.deck, "hard")
        assert (each.cards_to_beat, each.ms_to_beat) == (4, 61_200)
    assert "To beat: a win in 1:01.2" in signed_in(game.player).get(game.get_absolute_url()).text


@pytest.mark.parametrize(
    ("query", "fields"),
    [
        ("", ("", None, None)),
        ("&beat=9", ("", 9, None)),
        ("&level=easy&beat=3&time=5", ("easy", None, None)),
        ("&level=<b>&beat=9&time=" + "9" * 30, ("", 9, None)),
        ("&level=easy&beat=9&time=1200.", ("easy", 9, 1200)),
    ],
)
def test_a_damaged_part_of_a_link_is_left_out(query, fields):
    _, game = accept(f"/practice/?rules=standard&seed=aces{query}")
    assert (game.seed, game.level, game.cards_to_beat, game.ms_to_beat) == ("aces", *fields)
