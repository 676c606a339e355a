import json
import os
import subprocess

import pytest

from acesup_site.terminal.decoding import UnreadableInputError
from acesup_site.terminal.text_input import numbered_lines
from game.engine import FULL_STOCK, parse_action, parse_start
from tests.support.decks import WINNABLE
from tests.support.processes import ACESUP, environment

POSITION = "AC 2D / AD / AH / AS / -"


@pytest.fixture
def solve(tmp_path):
    def solve(*args, text=""):
        env = environment(tmp_path / "unused")
        command = [*ACESUP, "solve", *map(str, args)]
        return subprocess.run(command, input=text, env=env, capture_output=True, text=True)

    yield solve
    assert not (tmp_path / "unused").exists()


def test_it_answers_a_line_for_each_deck_or_position(solve):
    run = solve("--rules", "full-stock", "--json", text=f"{WINNABLE}\n\n{POSITION}\n")
    deal, position = map(json.loads, run.stdout.splitlines())
    assert position == {"cards_left": 4, "proved": True, "moves": ["x1"]}
    table = parse_start(WINNABLE)
    for move in deal["moves"]:
        table = FULL_STOCK.apply(table, parse_action(move))
    assert (run.returncode, deal["cards_left"], FULL_STOCK.cards_left(table)) == (0, 8, 8)


def test_it_reads_a_file_and_prints_for_people(solve, tmp_path):
    (tmp_path / "deals.txt").write_text(f"# mine\n{POSITION}")
    assert (
        solve(tmp_path / "deals.txt").stdout == "Line 2: can be won, 4 cards left at best.\n  x1\n"
    )


def test_a_bad_line_is_named_and_the_rest_are_still_solved(solve):
    run = solve("--json", text=f"{POSITION}\n{WINNABLE[:-2]}AS\n{POSITION}")
    error = "Line 2: The deck repeats AS and is missing KH."
    answers = [json.loads(line) for line in run.stdout.splitlines()]
    assert [each.get("cards_left", each.get("error")) for each in answers] == [4, error, 4]
    assert (run.returncode, error in run.stderr) == (1, True)


def test_past_its_budget_it_says_not_proved(solve):
    assert json.loads(solve("--json", "--megabytes", "0.01", text=WINNABLE).stdout) == {
        "cards_left": None,
        "proved": False,
        "moves": [],
        "ran_out_of": "memory",
    }
    assert "not proved" in solve("--seconds", "1e-9", text=WINNABLE).stdout


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["no-such-file"], "Can't read no-such-file"),
        ([], "no deck or position"),
        (["--rules", "easy"], "full-stock"),
        (["--seconds", "nan"], "not a number above 0"),
    ],
)
def test_bad_arguments_name_their_cause(solve, args, cause):
    run = solve(*args)
    assert (run.returncode != 0, cause in run.stderr, "Traceback" in run.stderr) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    lines = [POSITION, "", ",,,", "# Zoë's", "4D\u00a0AS  # two"]
    (tmp_path / "deals").write_bytes(newline.join(lines).encode(encoding))
    assert list(numbered_lines(str(tmp_path / "deals"))) == [(1, POSITION), (5, "4D\u00a0AS")]


def test_a_code_page_is_announced_however_late_it_shows_and_can_be_named(solve, tmp_path):
    late = "#\n" * 10**5 + f"{POSITION} # Łódź"
    (path := tmp_path / "deals").write_bytes(late.encode("cp1250"))
    guessed, named = solve(path, "--json"), solve(path, "--json", "--encoding", "cp1250")
    assert json.loads(guessed.stdout) == json.loads(named.stdout)
    assert "read as Windows-1252, which gives “£ódŸ”" in guessed.stderr
    assert "read as Windows-1250, which gives “Łódź”" in named.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_line_is_read_before_the_next_has_been_written(encoding):
    reader, writer = os.pipe()
    os.write(writer, f"{POSITION}\n".encode(encoding))
    assert next(numbered_lines(f"/dev/fd/{reader}")) == (1, POSITION)
    os.close(reader), os.close(writer)


@pytest.mark.parametrize(
    ("content", "cause"), [(b"AS " * 10**6, "over 4096"), (b"PK\3\4\0\0", "not text")], ids=range(2)
)
def test_a_file_that_is_no_list_of_decks_is_refused_at_once(tmp_path, content, cause):
    (tmp_path / "deals").write_bytes(content)
    with pytest.raises(UnreadableInputError, match=f"Line 1 is {cause}"):
        next(numbered_lines(str(tmp_path / "deals")))
