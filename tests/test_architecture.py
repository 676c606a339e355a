"""The conventions of docs/architecture.md that import-linter can't check."""

import re

from tests.support.processes import ROOT

SOURCE = [
    file for top in ("acesup_site", "game", "leaderboard") for file in (ROOT / top).rglob("*.py")
]
WITHOUT_DJANGO = {"engine", "solver", "bot", "analysis"}


def test_each_signal_is_in_a_signals_file_and_in_the_docs():
    signals = {
        name: file.name
        for file in SOURCE
        for name in re.findall(r"(\w+) = Signal\(", file.read_text())
    }
    docs = (ROOT / "docs" / "architecture.md").read_text()
    table = docs.partition("## Signals")[2].partition("\n## ")[0]
    assert signals == dict.fromkeys(re.findall(r"(?m)^\| `(\w+)` \|", table), "signals.py")
    assert signals


def test_no_module_of_an_app_starts_with_an_underscore():
    paths = [file.relative_to(ROOT) for file in SOURCE]
    apps = [path for path in paths if not WITHOUT_DJANGO & set(path.parts[:2])]
    private = {part for path in apps for part in path.parts if re.match("_[a-z]", part)}
    assert not private
