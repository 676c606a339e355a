"""`--bot module:Class`, with the module in the folder that the command runs in."""

import json
import random
import subprocess

import pytest

from game.analysis import Comparison
from game.bot import Expert
from game.engine import STANDARD, Position, parse_start, shuffle
from tests.support.decks import HARD
from tests.support.processes import ACESUP, Server, environment

BOTS = """
from game.bot import Expert as Copy

class Dealer:
    def plan(self, view):
        return ["d"] if view.unseen else Copy().plan(view)

class Illegal:
    def plan(self, view):
        return ["m12"]

class Crashing:
    def plan(self, view):
        return 1 / 0

class Silent:
    def plan(self, view):
        pass

class Planless:
    pass
"""


@pytest.fixture
def acesup(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)

    def run(*args, text=""):
        options = {"env": environment(tmp_path / "unused"), "cwd": tmp_path, "text": True}
        return subprocess.run([*ACESUP, *args], input=text, capture_output=True, **options)

    return run


def survey(acesup, bot, *args):
    return acesup("survey", "--bot", bot, "--rules=standard", "--shuffles=200", *args)


def test_autoplay_plays_it(acesup):
    played = json.loads(acesup("autoplay", "--bot", "mine:Copy", "--json", text=HARD).stdout)
    moves = list(map(str, Expert().play(parse_start(HARD), STANDARD).moves))
    assert played == {"cards_left": 4, "moves": moves, "bot": "mine:Copy", "sees_stock": False}


def test_a_survey_compares_it_with_the_expert_on_the_same_shuffles(acesup):
    starts = [Position.from_deck(shuffle(f"survey {number}")) for number in range(200)]
    wins = sum(Expert().play(start, STANDARD).cards_left == 4 for start in starts)
    found = json.loads(survey(acesup, "mine:Dealer", "--json").stdout)
    compared = found["comparison"]
    assert (compared["expert_wins"], compared["difference"]) == (wins, (found["wins"] - wins) / 200)
    assert compared["interval"][0] < compared["difference"] < compared["interval"][1] < 0
    assert "Difference: +0.00% (95% interval" in (same := survey(acesup, "mine:Copy").stdout)
    assert "no clear difference" in same


def test_the_interval_holds_the_true_difference_about_95_times_in_100():
    chance, covered = random.Random(0), 0
    for _ in range(1000):
        draws = chance.choices(["bot", "expert", "same"], [0.03, 0.05, 0.92], k=400)
        low, high = Comparison(400, 0, draws.count("bot"), draws.count("expert")).interval
        covered += low <= -0.02 <= high
    assert 930 < covered < 970


@pytest.mark.parametrize(
    ("bot", "causes"),
    [
        ("mine:Illegal", ["'survey 0'", "illegal move, m12", "empty"]),
        ("mine:Crashing", ["'survey 0'", "ZeroDivisionError", "mine.py, line"]),
        ("mine:Silent", ["'survey 0'", "gave None"]),
        ("mine:Planless", ["no plan(view)"]),
        ("mine:Missing", ["couldn't be loaded", "Missing"]),
        ("theirs:Bot", ["No module named 'theirs'"]),
    ],
)
def test_a_fault_names_the_shuffle_and_the_cause(acesup, bot, causes):
    run = survey(acesup, bot)
    assert run.returncode != 0
    assert [cause for cause in [*causes, bot] if cause not in run.stderr] == []
    assert "Traceback" not in run.stderr


def test_autoplay_names_the_line_of_a_fault(acesup):
    run = acesup("autoplay", "--bot", "mine:Crashing", text=f"\n{HARD}")
    assert (run.returncode, "Line 2: mine:Crashing raised" in run.stderr) == (1, True)


def test_it_plays_on_a_server(acesup, tmp_path):
    with Server(tmp_path / "site") as server:
        practice = ["bot", "--url", server.url, "--practice=1", "--level=hard"]
        assert acesup(*practice, "--bot=mine:Copy").stdout.startswith("Won in")
        failed = acesup(*practice, "--bot=mine:Illegal").stderr
        [(deck,)] = server.sql("SELECT deck FROM play_game ORDER BY id DESC LIMIT 1")
    assert f"On the shuffle {deck}" in failed
    assert "illegal move, m12" in failed
