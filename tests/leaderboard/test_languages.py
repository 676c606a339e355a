"""Boards in another language, through a small catalogue that overrides any real one."""

import asyncio

import pytest
from babel.messages import Catalog
from channels.testing import WebsocketCommunicator
from django.test import Client
from django.urls import set_script_prefix

from acesup_site.community.models import Site
from acesup_site.server.sockets import sockets
from game.engine import STANDARD
from game.play.models import Ending
from game.play.new_games import start_daily, start_practice
from leaderboard.boards.daily import Board
from leaderboard.consumers import BoardConsumer
from leaderboard.leagues import membership
from leaderboard.models import Result
from leaderboard.tasks import verify
from leaderboard.templatetags.boards import rows_html
from leaderboard.verification import moderation
from tests.languages.catalogues import compiled
from tests.support.games import new_player, play, ranked_game, signed_in

GERMAN = {"Accept-Language": "de"}
WRONG_CARDS = "The log leaves 52 cards, not 9."
_WORDS = {
    "you": "du",
    "Report %(name)s": '"%(name)s" melden',
    "j F Y": "j. F Y",
    "Leaderboard, %(date)s": "Rangliste, %(date)s",
    ("%(count)s player", "%(count)s players"): ("%(count)s Person", "%(count)s Personen"),
    "The log leaves %(replayed)s cards, not %(stored)s.": "%(replayed)s statt %(stored)s Karten.",
    "%(site)s practice": "Übung bei %(site)s",
    "The calendar runs from %(first)s to %(last)s.": "Von %(first)s bis %(last)s.",
    "Yes, leave": "Ja, austreten",
}


@pytest.fixture(autouse=True)
def catalogue(settings, tmp_path):
    words = Catalog("de", fuzzy=False)
    for english, german in _WORDS.items():
        words.add(english, german)
    (folder := tmp_path / "de/LC_MESSAGES").mkdir(parents=True)
    (folder / "django.mo").write_bytes(compiled(words))
    settings.LOCALE_PATHS = [tmp_path]


@pytest.fixture
def rejected(day):
    game = start_daily(new_player())
    play(game, ["finish"])
    Ending.objects.update(cards_left=9)
    verify()
    return game


def reasons(game):
    """In English and in German."""
    client, path = signed_in(game.player), f"/api/v1/games/{game.public_id}/result"
    return [client.get(path + query).json()["reason"] for query in ("", "?lang=de")]


def test_a_board_that_a_crowd_shares_is_in_each_visitors_language(day, noon, monkeypatch):
    monkeypatch.setattr("game.common.sharing.Shared.CROWD", 0)
    for name in ("Ann", "Bea"):
        ranked_game(noon, ["finish"], 1, name)
    german = Client(headers=GERMAN).get("/leaderboard/").text
    for text in ("Rangliste, 14. Mai 2031", "2 Personen", 'aria-label="&quot;Ann&quot; melden"'):
        assert text in german
    english = Client().get("/leaderboard/").text
    assert ("2 players" in english, "melden" in english) == (True, False)


def test_the_calendar_names_its_months_and_days(client, day):
    page = client.get("/archive/", headers=GERMAN).text
    assert ("Mai 2031" in page, '<th scope="col">Mi</th>' in page) == (True, True)
    assert "Von Mai 2031 bis Mai 2031." in client.get("/archive/2001-01/", headers=GERMAN).text


def test_a_league_asks_its_questions_in_the_language(day):
    league = membership.create(player := new_player(), "Lunch")
    assert "Ja, austreten" in signed_in(player).get(league.get_absolute_url(), headers=GERMAN).text


def test_a_reason_is_stored_as_english_and_a_code_and_worded_when_shown(rejected):
    stored = Result.objects.values_list("reason", "reason_code").get()
    assert stored == (WRONG_CARDS, "wrong_cards?replayed=52&stored=9")
    assert reasons(rejected) == [WRONG_CARDS, "52 statt 9 Karten."]
    page = signed_in(rejected.player).get("/leaderboard/", headers=GERMAN)
    assert "52 statt 9 Karten." in page.text


def test_an_old_rows_reason_is_shown_as_it_is_until_it_is_verified_again(rejected):
    Result.objects.update(reason="Old words, 100%.", reason_code="")
    assert reasons(rejected) == ["Old words, 100%."] * 2
    moderation.reverify(new_player(), Result.objects.get())
    assert reasons(rejected) == [WRONG_CARDS, "52 statt 9 Karten."]


def test_a_moderators_words_are_never_translated(rejected):
    moderator = new_player()
    moderation.disqualify(moderator, Result.objects.get(), "you")
    assert reasons(rejected) == ["you", "you"]
    moderation.reverify(moderator, Result.objects.get())
    assert reasons(rejected) == ["you", "you"]


def test_share_text_has_the_sites_name_and_the_language(db, monkeypatch):
    monkeypatch.setattr("acesup_site.community.identity.FRESH_SECONDS", -1)
    Site.objects.create(name="Kantine 100%")
    play(game := start_practice(new_player(), STANDARD), ["finish"])
    client, path = signed_in(game.player), f"/api/v1/games/{game.public_id}/share"
    assert client.get(path).json()["text"].startswith("Kantine 100% practice")
    assert client.get(path, {"lang": "de"}).json()["text"].startswith("Übung bei Kantine 100%")


def test_each_socket_gets_the_boards_rows_in_its_own_language(transactional_db, day, noon):
    ranked_game(noon, ["finish"], 1, "Ann")
    headers = [(b"host", b"localhost"), (b"origin", b"http://localhost")]

    async def first_rows(query):
        socket = WebsocketCommunicator(sockets, f"/ws/boards/today/?rows=html{query}", headers)
        await socket.connect()
        message = await socket.receive_json_from(60)
        await socket.disconnect()
        return message["html"]

    async def both():
        rows = await asyncio.gather(first_rows("&lang=de"), first_rows(""))
        await BoardConsumer.feed._running  # it closes its connection as it ends
        return rows

    german, english = asyncio.run(both())
    assert (">du<" in german, ">you<" in english) == (True, True)


def test_a_rows_links_survive_a_zero_in_the_path_prefix(day, noon):
    player = ranked_game(noon, ["finish"], 1).player
    set_script_prefix("/team10/")
    try:
        assert f'href="/team10/players/{player.pk}/"' in rows_html(Board(day).entries(0, 1))
    finally:
        set_script_prefix("/")
