"""The messages of the game socket. docs/protocol.md is their reference."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from game.common.phrases import worded
from game.engine import ALL_CARDS, Action, NotationError, Position, parse_action
from game.play.lockstep import Mark
from game.play.progress import Closing, Progress

LARGEST_MESSAGE_BYTES = 1024
#: Daphne closes the socket on a larger frame, without reading it in.
LARGEST_FRAME_BYTES = 4096
#: Daphne's limit on a whole message also applies to sending, so a board's page must fit.
LARGEST_SENT_BYTES = 128 * 1024

_CODES = {card: str(card) for card in ALL_CARDS}


class ErrorCode(StrEnum):
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"
    ILLEGAL = "illegal"
    STALE = "stale"
    SKIPPED = "skipped"
    CLOSED = "closed"
    NOT_STARTED = "not_started"
    ROUND_CLOSED = "round_closed"
    GAME_FULL = "game_full"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"


class BadMessageError(Exception):
    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code


class Request(NamedTuple):
    action: Action | Closing
    #: The version that the action is meant for.
    version: int
    #: Whether the client only expects that version, as the outcome of its previous action.
    chained: bool


class _Versioned(BaseModel, strict=True):
    version: int
    chained: bool = False


class _Move(_Versioned):
    type: Literal["move"]
    move: str


class _Finish(_Versioned):
    type: Literal["finish"]


_incoming: TypeAdapter[_Move | _Finish] = TypeAdapter(
    Annotated[_Move | _Finish, Field(discriminator="type")]
)


def read(text: str | None) -> Request:
    if text is None:
        raise BadMessageError(ErrorCode.MALFORMED, _("Send JSON as text, not as a binary message."))
    if len(text.encode()) > LARGEST_MESSAGE_BYTES:
        reason = _("A message may hold at most %(most)s bytes.") % {"most": LARGEST_MESSAGE_BYTES}
        raise BadMessageError(ErrorCode.TOO_LARGE, reason)
    try:
        message = _incoming.validate_json(text)
        action = parse_action(message.move) if isinstance(message, _Move) else Closing.FINISH
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        reason = f"{fault['loc'][-1]}: {fault['msg']}" if fault["loc"] else fault["msg"]
        raise BadMessageError(ErrorCode.MALFORMED, reason) from None
    except NotationError as unread:
        raise BadMessageError(ErrorCode.MALFORMED, worded(unread)) from None
    return Request(action, message.version, message.chained)


def state(progress: Progress, now: datetime) -> dict[str, Any]:
    """The state message. It gives the stock's size, and never its cards."""
    history = progress.history
    auto_finished = () if progress.closed else history.auto_finished
    last = progress.action.action if isinstance(progress.action, Mark) else progress.action
    message: dict[str, Any] = {
        "type": "state",
        "version": progress.version,
        "columns": [[_CODES[card] for card in column] for column in history.position.columns],
        "stock": len(history.position.stock),
        "cards_left": history.cards_left,
        "status": "closed" if progress.closed else history.status.value,
        "legal": sorted(map(str, progress.legal_actions())),
        "last": None if last is None else str(last),
        "auto": [{"move": str(move), "card": _CODES[card]} for move, card in auto_finished],
        "discard": None if history.last_discard is None else _CODES[history.last_discard],
        "gone": _gone(history.position),
        "undos": history.undos,
        "peeked": history.peeked,
        "ended_version": progress.ended_version,
        "best": None if progress.best is None else progress.best._asdict(),
        "at_ms": progress.at_ms,
        "clock_ms": progress.at_ms if progress.closed else progress.clock_ms(now),
    }
    if progress.is_early(now):
        message |= {"status": "waiting", "columns": [[]] * 4, "stock": 52, "legal": []}
    return message


def _gone(position: Position) -> list[str]:
    in_play = set(position.stock).union(*position.columns)
    return [code for card, code in _CODES.items() if card not in in_play]


def error(code: ErrorCode, message: str) -> dict[str, Any]:
    return {"type": "error", "code": code.value, "message": message}
