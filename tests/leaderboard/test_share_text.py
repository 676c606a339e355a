from game.engine import FULL_STOCK, STANDARD, parse_deck
from game.play.new_games import start_daily, start_practice
from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.games import new_player, play, ranked_game


def shared(client, game):
    client.force_login(game.player)
    return client.get(f"/api/v1/games/{game.public_id}/share")


def test_a_daily_is_shared_with_its_number_rank_and_a_square_a_round(client, day, noon):
    ranked_game(noon, best_line(WINNABLE), 50)
    game = ranked_game(noon, ["d", "u", *losing_line(WINNABLE)], 127.45)
    assert shared(client, game).json()["text"].splitlines() == [
        "Aces Up #1",
        "52 cards left in 2:07.4 · rank 2 of 2 · 🎯 0% accuracy · peeked",
        "🟩🟨🟧" + "🟥" * 10,
        "http://testserver/",
    ]


def test_the_best_ending_is_shared_wherever_the_cards_lie_now(client, day, noon):
    game = ranked_game(noon, [*best_line(WINNABLE), "u", "u", "finish"], 61)
    assert "🏆 Won in 1:01.0 · rank 1 of 1 · " in shared(client, game).json()["text"]


def test_a_practice_game_links_to_its_deal_whatever_the_seed_holds(client, db, settings):
    settings.CSRF_TRUSTED_ORIGINS = ["https://testserver"]
    for deal in ["a&b=c #1\u00e9", " spaced ", parse_deck(WINNABLE)]:
        game = start_practice(new_player(), FULL_STOCK, deal)
        play(game, ["finish"])
        link = shared(client, game).json()["text"].splitlines()[-1]
        assert link.startswith("https://testserver/practice/?")
        assert "4D" not in link
        form = client.get(link).context["form"]
        client.post("/practice/", {field.name: field.value() or "" for field in form})
        again = game.player.games.latest("id")
        assert (again != game, again.deck, again.rules) == (True, game.deck, "full-stock")


def test_only_an_ended_game_of_your_own_can_be_shared(client, day):
    assert shared(client, start_daily(new_player())).status_code == 409
    other = start_practice(new_player(), STANDARD)
    play(other, ["finish"])
    assert client.get(f"/api/v1/games/{other.public_id}/share").status_code == 404


def test_a_damaged_or_empty_link_offers_no_deal(client, db):
    assert "cut short" in client.get("/practice/?code=abc").text
    assert "A deal for you" not in client.get("/practice/?seed=").text
