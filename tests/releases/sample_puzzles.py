"""The sample site's puzzles: rated tries, a daily one, runs, a lesson and a mistake."""

import re

from tests.releases.forms import submit


def play(server, account, guest, staff):
    for player, button in [(account, "next"), (guest, "daily"), (account, "run")]:
        _solve(server, player, submit(player, f"/puzzles/{button}/"))
    submit(account, "/puzzles/run/")  # left undecided, with its run under way

    for button in ("lessons/discard", "mistakes"):
        game = game_at(guest, submit(guest, f"/puzzles/{button}/"))
        help_ = guest.post(f"games/{game['id']}/puzzle-help", kind="solution", version=0)
        with guest.table(game) as table:
            assert table.play(help_["moves"])["puzzle"]["verdict"] == "solved"

    ((unused,),) = server.sql("SELECT min(id) FROM puzzles_puzzle WHERE fresh")
    submit(staff, f"/admin/puzzles/puzzle/{unused}/press/", button="retire")


def game_at(visitor, path):
    game = re.search("/games/([^/]+)/puzzle-help", visitor.http.get(path).text)[1]
    return {"id": game, "socket": f"/ws/games/{game}/"}


def _solve(server, visitor, path):
    ((moves,),) = server.sql("SELECT moves FROM puzzles_puzzle WHERE code = ?", path.split("/")[-2])
    with visitor.table(game_at(visitor, path)) as table:
        for move in moves.split():
            if table.play([move])["puzzle"]["verdict"]:  # the last discards are made for a player
                break
        assert table.state["puzzle"]["rating"]
