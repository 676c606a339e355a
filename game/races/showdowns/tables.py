"""A showdown's games that have a socket open in this process, and the loop that keeps them in step.

The next deal is in a game's log during the pause, and is hidden until its round opens. So at that
instant each game has only to send its state, and reads nothing.
"""

import asyncio
import logging
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from channels.db import database_sync_to_async
from django.utils import timezone
from django.utils.translation import gettext as _

from game.common import sql
from game.common.consumers import CloseCode
from game.engine import Action
from game.play import protocol
from game.play.group_commit import GroupCommit
from game.play.live_games import LiveGame, Maker, StaleError, Watcher
from game.play.lockstep import RoundClosedError
from game.play.logs import DamagedLogError, Log, catch_up, tails_of
from game.play.models import Game
from game.play.progress import LAST_ROUND, Closing, Progress
from game.races.models import Racer
from game.races.showdowns.dealer import advance_showdowns
from game.races.showdowns.recaps import as_of, choice_of
from game.races.showdowns.rounds import Round, in_ms, read_times

_logger = logging.getLogger(__name__)
_TICK_SECONDS = 0.1
#: A game's clock starts when its cards are sent, if that is within this long of the round's start.
_MOST_SPREAD = timedelta(seconds=2)
_GAMES_BETWEEN_PAUSES = 20


class Seat(NamedTuple):
    """A game's place in its showdown. It is read before the log, so the log is never behind it."""

    round: Round
    place: int | None


def lockstep_maker(game: Game) -> Maker | None:
    racer = sql.find(Racer, game=game.pk)
    times = read_times(racer.race_id) if racer else None
    return partial(LockstepGame, seat=Seat(times, racer.place)) if racer and times else None


class LockstepGame(LiveGame):
    def __init__(self, progress: Progress, writer: GroupCommit, seat: Seat) -> None:
        self.seat = seat
        self._began_at = seat.round.opens_at
        super().__init__(progress, writer)
        _ticker.add(self)

    def state(self) -> dict[str, Any]:
        now = self._clock.now()
        shown, is_open = self._shown(now), self._is_open(now)
        assert shown.turn is not None
        message = protocol.state(shown, now)
        choice = None if is_open or shown.is_early(now) else choice_of(shown)
        message["round"] = {
            "number": shown.round,
            "open": is_open,
            "ready": shown.turn.ready,
            "closes_in_ms": self.seat.round.clocks(now)["closes_in_ms"] if is_open else None,
            "place": self.seat.place,
            "choice": choice and choice.text,
            "moved": choice and list(choice.moved),
            "discards": choice and choice.discards,
        }
        if is_open:
            return message | {"clock_ms": shown.thinking_ms(self._thought_ms(now))}
        return message | {"clock_ms": self.progress.at_ms, "legal": []}

    async def act(self, action: Action | Closing, version: int, sender: Watcher) -> Progress:
        self._check_open()
        try:
            return await super().act(action, version, sender)
        except StaleError:
            self._check_open()  # the deal may have taken the action's place
            raise

    async def follow(self, seat: Seat, tail: Log) -> None:
        async with self._turn:
            unseen = [entry for entry in tail if entry[0] > self.progress.version]
            self.progress = catch_up(self.progress, unseen)
            is_new_round = seat.round.round != self.seat.round.round
            self.seat = seat
            if is_new_round:
                self._note_start()
                self._await_cards()
            await self.tell_all(self.state())

    def _await_cards(self) -> None:
        if self.seat.round.status(self._clock.now()) == "coming":
            self._dealing = asyncio.create_task(self._deal_at_the_start())

    async def _deal_at_the_start(self) -> None:
        while (
            self.watchers
            and (wait := self.seat.round.clocks(self._clock.now())["opens_in_ms"]) is not None
        ):
            await asyncio.sleep((wait + 1) / 1000)
        self._note_start()
        await self.tell_all(self.state())

    def _note_start(self) -> None:
        if opens_at := self.seat.round.opens_at:
            self._began_at = min(max(self._clock.now(), opens_at), opens_at + _MOST_SPREAD)

    def _play(self, action: Action | Closing) -> Progress:
        self._check_open()
        now = self._clock.now()
        return self.progress.play(action, now, self._thought_ms(now))

    def _check_open(self) -> None:
        """A game that hasn't started, or has ended, gives its own reasons."""
        now = self._clock.now()
        shown = self._shown(now)
        has_own_reason = shown.is_early(now) or (shown.is_done and shown is self.progress)
        if not (self._is_open(now) or has_own_reason):
            reason = _("Round %(round)s has closed, so that wasn't played.")
            raise RoundClosedError(reason % {"round": shown.round})

    def _is_open(self, now: datetime) -> bool:
        current = self.seat.round
        return current.status(now) == "open" and self.progress.round == current.round

    def _shown(self, now: datetime) -> Progress:
        current = self.seat.round
        latest = {"coming": current.round - 1, "over": LAST_ROUND}
        return as_of(self.progress, latest.get(current.status(now), current.round))

    def _thought_ms(self, now: datetime) -> int:
        return max(0, in_ms(now - self._began_at)) if self._began_at else 0


_News = list[tuple[LockstepGame, Seat, Log]]


class _Ticker:
    def __init__(self) -> None:
        self._games: set[LockstepGame] = set()
        #: A showdown is kept going to its end, even after its last table here has closed.
        self._races: set[int] = set()
        self._read = database_sync_to_async(_read, False, ThreadPoolExecutor(1, "showdowns"))
        self._running: asyncio.Task[None] | None = None

    def add(self, game: LockstepGame) -> None:
        self._games.add(game)
        self._races.add(game.seat.round.id)
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._games or self._races:
            await asyncio.sleep(_TICK_SECONDS)
            self._games = {g for g in self._games if g.watchers and not g.seat.round.settled}
            try:
                news, over = await self._read(tuple(self._games), frozenset(self._races))
                self._races -= over
                for count, each in enumerate(news, 1):
                    await _pass_on(*each)
                    if count % _GAMES_BETWEEN_PAUSES == 0:
                        await asyncio.sleep(0)
            except Exception:  # if the loop ended, its tables would wait for ever
                _logger.exception("Couldn't read the showdowns.")
                await asyncio.sleep(1)


async def _pass_on(game: LockstepGame, seat: Seat, tail: Log) -> None:
    try:
        await game.follow(seat, tail)
    except DamagedLogError:
        for watcher in tuple(game.watchers):
            await watcher.hang_up(CloseCode.DAMAGED)


def _read(games: Collection[LockstepGame], races: frozenset[int]) -> tuple[_News, frozenset[int]]:
    """Do what is due. Returns the games' news, and those of ``races`` that are over or deleted."""
    rounds = advance_showdowns(races | {game.seat.round.id for game in games})
    now = timezone.now()
    going = {key for key, each in rounds.items() if each.status(now) != "over"}
    return _news(games, rounds), races - going


def _news(games: Collection[LockstepGame], rounds: dict[int, Round]) -> _News:
    """For each game whose showdown has moved on."""
    moved = [(game, rounds.get(game.seat.round.id)) for game in games]
    behind = {game: now for game, now in moved if now and now.stage > game.seat.round.stage}
    if not behind:
        return []
    racers = Racer.objects.filter(race__in={each.id for each in behind.values()})
    places = dict(racers.values_list("game_id", "place"))
    tails = tails_of([game.progress for game in behind])
    return [
        (game, Seat(now, places.get(key := game.progress.game.pk)), tails[key])
        for game, now in behind.items()
    ]


_ticker = _Ticker()
