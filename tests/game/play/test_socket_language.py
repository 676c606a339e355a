from channels.db import database_sync_to_async as in_thread

from game.engine import STANDARD, parse_deck
from game.play.new_games import start_practice
from tests.support.decks import WINNABLE
from tests.support.games import new_player
from tests.support.made_up_language import made_up_german


async def test_each_socket_of_a_game_is_refused_in_its_own_language(
    transactional_db, connect, tmp_path
):
    game = await in_thread(lambda: start_practice(new_player(), STANDARD, parse_deck(WINNABLE)))()
    with made_up_german(tmp_path):
        german = await connect(game, path=f"{game.socket_path}?lang=de")
        english = await connect(game)
        said = [(await socket.act("x1"))["message"] for socket in (german, english)]
        assert (await german.act("zz"))["message"].startswith("'zz' IS NOT AN ACTION.")
    reason = "The 4 of diamonds needs a higher diamond on top of another column."
    assert said == [reason.upper(), reason]
