"""Checking a closed day from outside, through the public API alone. It needs no Django.

It takes none of the server's sums on trust: the engine replays each game from the revealed deck.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from game.analysis import accuracy
from game.deals.hashes import deck_hash
from game.engine import (
    RULE_SETS,
    History,
    IllegalActionError,
    NotationError,
    Status,
    parse_action,
    parse_start,
)

VIEWS = ("everyone", "no-peeking")

Json = dict[str, Any]


class StillOpenError(Exception):
    pass


class _Score(NamedTuple):
    cards_left: int
    time_ms: int
    peeked: bool
    undos: int


class Audit:
    def __init__(self, get: Callable[[str], Json], date: str) -> None:
        """``get`` fetches a route of the API."""
        self._get = get
        self.day = get(f"days/{date}")
        if self.day["deck"] is None:
            raise StillOpenError(
                f"That day is open until {self.day['closes_at']}. Its hash is {self.day['hash']}"
            )
        self._boards = {view: list(self._entries(view)) for view in VIEWS}
        #: Each game's rows, by view.
        self.games: dict[str, dict[str, Json]] = {}
        for view, entries in self._boards.items():
            for entry in entries:
                self.games.setdefault(entry["game"], {})[view] = entry

    @property
    def facts(self) -> Json:
        return {"date": self.day["date"], "hash": self.day["hash"]}

    @property
    def name(self) -> str:
        return str(self.day["date"])

    @property
    def decks_in_words(self) -> str:
        return f"The deck of {self.name} matches its hash, {self.day['hash']}."

    def faults_of_decks(self, noted_hash: str | None = None) -> Iterator[str]:
        found = deck_hash(self.day["salt"], self.day["deck"])
        if found != self.day["hash"]:
            yield f"The deck and salt hash to {found}, but the server shows {self.day['hash']}."
        if noted_hash and not found.startswith(noted_hash):
            yield f"The deck and salt hash to {found}, but you noted {noted_hash}."
        for view, entries in self._boards.items():
            yield from (f"{view}: {fault}" for fault in _faults_of_order(entries))

    def faults_of_game(self, game: str) -> Iterator[str]:
        rows, replay = self.games[game], self._get(f"games/{game}/replay")
        who = f"{next(iter(rows.values()))['name']!r} (game {game})"
        if (replay["deck"], replay["rules"]) != (self.day["deck"], self.day["rules"]):
            yield f"{who} didn't play the day's deck and rules."
            return
        try:
            scores = set(endings_of(replay))
        except (IllegalActionError, NotationError, ValueError) as error:
            yield f"{who} doesn't replay: {error}"
            return
        start, moves = parse_start(replay["deck"]), map(parse_action, replay["moves"])
        earned = accuracy(start, RULE_SETS[replay["rules"]], moves)
        for view, row in rows.items():
            if _differs(row.get("accuracy"), earned):
                yield f"{who} has an accuracy of {earned}, but its row shows {row['accuracy']}."
            claimed = _Score(*(row[name] for name in _Score._fields))
            if claimed not in scores:
                row_text = ", ".join(f"{name} {row[name]}" for name in _Score._fields)
                yield f"{who} never reached the ending that its row shows: {row_text}."
            if claimed.peeked and view == "no-peeking":
                yield f"{who} peeked, but is on the no-peeking board."

    def _entries(self, view: str) -> Iterator[Json]:
        page = pages = 1
        while page <= pages:
            sheet = self._get(f"days/{self.day['date']}/leaderboard?view={view}&page={page}")
            yield from sheet["entries"]
            page, pages = page + 1, sheet["pages"] if sheet["entries"] else 0


def _differs(shown: int | None, earned: int | None) -> bool:
    """An older server shows none. Compiled and plain Python may round a point apart."""
    return shown is not None and (earned is None or abs(shown - earned) > 1)


def _faults_of_order(entries: list[Json]) -> Iterator[str]:
    scores = [(entry["cards_left"], entry["time_ms"]) for entry in entries]
    if scores != sorted(scores):
        yield "The rows are not in order of cards left and then time."
    if len({entry["player"] for entry in entries}) < len(entries):
        yield "A player has more than one row."
    firsts: dict[tuple[int, int], int] = {}
    ranked = [entry for entry in entries if entry["rank"] is not None or not entry["bot"]]
    for place, entry in enumerate(ranked, 1):
        rank = firsts.setdefault((entry["cards_left"], entry["time_ms"]), place)
        if entry["rank"] != rank:
            yield f"{entry['name']!r} has rank {entry['rank']}, and should have {rank}."


def endings_of(replay: Json) -> Iterator[_Score]:
    """Each ending that the game reached."""

    def score(at_ms: int) -> _Score:
        return _Score(history.cards_left, at_ms - at_ms % 100, history.peeked, history.undos)

    history, clock = History.start(parse_start(replay["deck"]), RULE_SETS[replay["rules"]]), 0
    if history.status is not Status.PLAYING:
        yield score(0)
    for move, at_ms in zip(replay["moves"], replay["times_ms"], strict=True):
        if at_ms < clock:
            raise ValueError("Its clock runs backwards.")
        history, clock = history.play(parse_action(move)), at_ms
        if history.status is not Status.PLAYING:
            yield score(at_ms)
    # Left unfinished, a game is scored at its last action.
    yield score(max(clock, replay["finished_ms"] or 0))
