"""Checking an event's settled deals from outside, as ``audit.py`` checks a day."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator

from game.deals.hashes import deck_hash
from game.engine import IllegalActionError, NotationError
from leaderboard.verification.audit import Json, StillOpenError, endings_of


class EventAudit:
    def __init__(self, get: Callable[[str], Json], event_id: str) -> None:
        """``get`` fetches a route of the API."""
        self._get, self._route = get, f"events/{event_id}"
        event = get(self._route)
        if event["phase"] != "finished":
            raise StillOpenError(f"That event has no final results. It is {event['phase']!r}.")
        self.name = repr(event["title"])
        self._deals = [get(f"{self._route}/deals/{n}") for n in range(1, event["deal"] + 1)]
        #: Each ranked game's deal and row.
        self.games = {row["game"]: (deal, row) for deal in self._deals for row in _ranked(deal)}
        self.facts: Json = {"event": event_id, "hashes": [deal["hash"] for deal in self._deals]}
        self.decks_in_words = f"Each deck of {self.name} matches its hash."

    def faults_of_decks(self, noted_hash: str | None = None) -> Iterator[str]:
        found = [deck_hash(deal["salt"], deal["deck"]) for deal in self._deals]
        if noted_hash and not any(each.startswith(noted_hash) for each in found):
            yield f"No deck and salt hash to {noted_hash}, which you noted."
        for deal, right in zip(self._deals, found, strict=True):
            faults = list(_faults_of_ranks(deal))
            if right != deal["hash"]:
                faults.append(f"The deck and salt hash to {right}, not to {deal['hash']}.")
            yield from (f"Deal {deal['number']}: {fault}" for fault in faults)
        yield from self._faults_of_points()

    def faults_of_game(self, game: str) -> Iterator[str]:
        (deal, row), replay = self.games[game], self._get(f"games/{game}/replay")
        who = f"{row['name']!r} (game {game})"
        if (replay["deck"], replay["rules"]) != (deal["deck"], deal["rules"]):
            yield f"{who} didn't play the deck and rules of deal {deal['number']}."
            return
        try:
            if _score(row) not in {(each.cards_left, each.time_ms) for each in endings_of(replay)}:
                yield f"{who} never left {row['cards_left']} cards at {row['time_ms']} ms."
        except (IllegalActionError, NotationError, ValueError) as error:
            yield f"{who} doesn't replay: {error}"

    def _faults_of_points(self) -> Iterator[str]:
        earned: Counter[int] = Counter()
        for _, row in self.games.values():
            earned[row["player"]] += row["points"]
        page = pages = 1
        while page <= pages:
            sheet = self._get(f"{self._route}/standings?page={page}")
            for entry in sheet["entries"]:
                if entry["points"] != (points := earned.pop(entry["player"], 0)):
                    yield f"{entry['name']!r} has {entry['points']} points, and earned {points}."
            page, pages = page + 1, sheet["pages"] if sheet["entries"] else 0
        if earned:
            yield f"The standings leave out {len(earned)} of the ranked players."


def _ranked(deal: Json) -> list[Json]:
    return [row for row in deal["results"] if row["rank"] is not None]


def _score(row: Json) -> tuple[int, int]:
    return row["cards_left"], row["time_ms"]


def _faults_of_ranks(deal: Json) -> Iterator[str]:
    scores = sorted(map(_score, _ranked(deal)))
    games, alike = Counter(row["player"] for row in deal["results"]), Counter(scores)
    for row in _ranked(deal):
        ahead = bisect_left(scores, _score(row))
        behind = len(deal["results"]) - ahead - alike[_score(row)] - (games[row["player"]] - 1)
        if (row["rank"], row["points"]) != (ahead + 1, behind):
            yield f"{row['name']!r} should have rank {ahead + 1} and {behind} points."
