"""`acesup autoplay`, `survey`, `puzzles` and `train_bot`, which need no site."""

import json
import os
import pty
import subprocess
from collections import Counter
from contextlib import suppress
from functools import reduce

import pytest

from game.analysis import Tally, make_bot
from game.bot import train
from game.engine import (
    ACES_ONLY,
    FULL_STOCK,
    STANDARD,
    Position,
    format_deck,
    parse_action,
    parse_start,
    shuffle,
)
from game.solver import COMPILED, solve
from tests.support.decks import WINNABLE
from tests.support.needs import skip
from tests.support.processes import ACESUP, environment


@pytest.fixture
def acesup(tmp_path):
    def run(*args, text="", stderr=subprocess.PIPE):
        return subprocess.run(
            [*ACESUP, *map(str, args)],
            input=text,
            env=environment(tmp_path / "unused", TERM="xterm"),
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        )

    yield run
    assert not (tmp_path / "unused").exists()


def answers(run):
    return [json.loads(line) for line in run.stdout.splitlines()]


@pytest.mark.parametrize("bot", ["expert", "oracle"])
def test_autoplay_gives_the_bots_game_and_says_who_sees_the_stock(acesup, bot):
    run = acesup("autoplay", "--rules", "full-stock", "--bot", bot, "--json", text=WINNABLE)
    game = make_bot(bot).play(parse_start(WINNABLE), FULL_STOCK)
    played = {"cards_left": game.cards_left, "moves": list(map(str, game.moves))}
    assert answers(run) == [{**played, "bot": bot, "sees_stock": bot == "oracle"}]


def test_for_people_it_labels_the_oracle_names_a_bad_line_and_sums_up(acesup):
    run = acesup("autoplay", "--bot", "oracle", text=f"{WINNABLE}\n{format_deck(shuffle('aces'))}")
    assert "Line 1: oracle (sees the stock) won." in run.stdout
    assert run.stdout.endswith("oracle (sees the stock) won 1 of 2 games (50.0%).\n")
    run = acesup("autoplay", text=f"ZZ\n{WINNABLE}")
    assert (run.returncode, "Line 1: 'ZZ'" in run.stderr, "Line 2" in run.stdout) == (1, True, True)


def test_a_seed_makes_the_casual_bots_slips_repeatable(acesup):
    decks = "\n".join(format_deck(shuffle(str(number))) for number in range(40))
    first, again, other = (
        acesup("autoplay", "--bot", "casual", "--seed", seed, text=decks).stdout for seed in "aab"
    )
    assert first == again != other


def test_a_survey_counts_what_the_solver_finds_on_any_number_of_cores(acesup):
    starts = [Position.from_deck(shuffle(f"mine {number}")) for number in range(120)]
    scores = Counter(str(solve(start, ACES_ONLY).cards_left) for start in starts)
    for processes in (1, 3):
        options = ["--shuffles", 120, "--seed", "mine", "--processes", processes, "--json"]
        [found] = answers(acesup("survey", "--rules", "aces-only", *options))
        assert (found["cards_left"], found["wins"]) == (scores, scores["4"])
        assert found["interval"][0] < scores["4"] / 120 < found["interval"][1]


def test_unproved_shuffles_widen_the_interval():
    sure, unsure = Tally({4: 50, 9: 50}, 0), Tally({4: 50, 9: 40}, 10)
    assert sure.interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert unsure.interval == pytest.approx((0.4038, 0.6906), abs=1e-4)


def test_on_a_terminal_a_survey_shows_its_progress(acesup):
    ours, theirs = pty.openpty()
    run = acesup(
        "survey", "--bot", "expert", "--rules", "standard", "--shuffles", 60, stderr=theirs
    )
    os.close(theirs)
    shown = b""
    with suppress(OSError):  # how a terminal says that it has ended
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    assert (b"60/60" in shown, "95% interval" in run.stdout) == (True, True)


def test_train_bot_writes_the_seeds_weights(acesup, tmp_path):
    if not COMPILED:
        skip("The bots are not compiled")
    acesup("train_bot", tmp_path / "new", "--rules", "standard", "--games", 200, "--seed", "x")
    [file] = (tmp_path / "new").iterdir()
    assert (file.name, file.read_bytes()) == ("standard.bin", train(STANDARD, 200, "x"))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["autoplay", "--bot", "best"], "oracle"),
        (["survey", "--shuffles", "0"], "whole number from 1"),
        (["train_bot", "/dev/null/weights"], "Can't write"),
        (["bot", "--url", "ftp://localhost"], "is not a URL like"),
        (["bot", "--url", "localhost:port"], "is not a URL like"),
        (["bot", "--url", "localhost", "--level", "easy"], "Add --practice"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_bad_arguments_name_their_cause(acesup, args, cause):
    run = acesup(*args)
    assert run.returncode != 0
    assert cause in run.stderr
    assert "Traceback" not in run.stderr


def test_puzzles_prints_a_line_each_whose_moves_win(acesup):
    flags = ["puzzles", "--count", 2, "--seed", "a"]
    printed = answers(acesup(*flags, "--json"))
    assert [list(each) for each in printed] == [
        ["position", "rules", "moves", "themes", "difficulty"]
    ] * 2
    for each in printed:
        moves, start = map(parse_action, each["moves"]), parse_start(each["position"])
        assert each["rules"] == "standard"
        assert STANDARD.is_won(reduce(STANDARD.apply, moves, start))
    assert acesup(*flags).stdout.splitlines()[::2] == [each["position"] for each in printed]
    assert answers(acesup(*flags, "--json", "--rules", "full-stock"))[0]["rules"] == "full-stock"
