"""The table's pages, advice and reviews, in a language whose every message is in capitals."""

import html
import re

import pytest

from game.coach.tasks import review as make_reviews
from tests.support.decks import WINNABLE, losing_line
from tests.support.games import play
from tests.support.made_up_language import made_up_german


@pytest.fixture(autouse=True)
def german(tmp_path, client):
    client.cookies["django_language"] = "de"
    with made_up_german(tmp_path):
        yield


def unmarked(response):
    """The words with small letters that a player reads or hears in the page's main part."""
    page = response.text[response.text.index("<main") : response.text.index("</main>")]
    page = re.sub(r"<(script|noscript|textarea).*?</\1>", "", page, flags=re.DOTALL)
    spoken = re.findall(r'(?:aria-label|data-stuck)="([^"]*)"', page)
    text = html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *spoken]))
    return set(re.findall(r"\w*[a-z]\w*", text))


def test_the_table_and_the_pages_that_lead_to_it(client, game):
    assert unmarked(client.get(game.get_absolute_url())) <= {"Aces", "Up", "Settings"}
    assert unmarked(client.get("/practice/")) == set()
    sent = client.get("/practice/?seed=1&beat=4&time=61000")
    assert ("<strong>A WIN IN 1:01.0</strong>" in sent.text, unmarked(sent)) == (True, set())
    refused = client.post("/practice/", {"rules": "standard", "deck": "2C 2C"})
    assert ("THE DECK REPEATS 2C" in refused.text, unmarked(refused)) == (True, set())


def test_a_hint_is_stored_in_english_and_read_in_the_language_asked_for(client, game):
    route = f"/api/v1/games/{game.public_id}/advice"
    reply = client.post(f"{route}?lang=de", {"kind": "hint"}, "application/json").json()
    english = game.advice.get().answer["reason"]

    def read(query):
        return client.get(f"{route}/{reply['id']}{query}").json()["answer"]["reason"]

    assert english.upper() != english == read("")
    assert english.upper() == reply["answer"]["reason"] == read("?lang=de")
    game.advice.update(answer={"move": "d", "reason": "Another expert said so."})
    assert read("?lang=de") == "Another expert said so."


def test_a_review_is_worded_for_its_reader(client, game, eager_tasks):
    client.post(f"/api/v1/games/{game.public_id}/advice", {"kind": "watch"}, "application/json")
    play(game, [*losing_line(WINNABLE), "finish"])
    make_reviews.delay()
    route = f"/api/v1/games/{game.public_id}/review"
    english, german = client.get(route), client.get(f"{route}?lang=de")
    assert "At that point you" in english.text
    assert "AT THAT POINT YOU" in german.text
    assert english.text.upper() == german.text.upper()
    assert unmarked(client.get(f"/games/{game.public_id}/review/")) == set()
    assert len(unmarked(client.get("/practice/history/"))) <= 1  # the month, in Django's German
