"""A result as text to pass on. It names no card and no move."""

from itertools import accumulate

from game.engine import DEAL, WIN, parse_start
from game.play.models import Game
from game.play.progress import Progress
from leaderboard.boards.outcomes import outcome_of
from leaderboard.templatetags.boards import clock

#: A round's square, by the cards on the table at its end: up to 4, 8, 12, and more.
_SQUARES = "🟩🟨🟧🟥"


def share_text(ending: Progress, link: str) -> str:
    game, history = ending.game, ending.history
    labels = [game.get_level_display()] if game.level else []
    labels += [game.get_rules_display()] if game.rules != "standard" else []

    score = "🏆 Won" if history.cards_left == WIN else f"{history.cards_left} cards left"
    facts = [f"{score} in {clock(ending.at_ms)}"]
    outcome = outcome_of(game)
    if (row := outcome.best) and row.rank and row.cards_left == history.cards_left:
        facts.append(f"rank {row.rank} of {outcome.players}")
    if outcome.accuracy is not None:
        facts.append(f"🎯 {outcome.accuracy}% accuracy")
    if outcome.streak > 1:
        facts.append(f"🔥 {outcome.streak} days")
    if history.peeked:
        facts.append("peeked")
    if game.advice.exists():
        facts.append("with help")
    return "\n".join(
        [" · ".join([_title(game), *labels]), " · ".join(facts), _picture(ending), link]
    )


def _title(game: Game) -> str:
    if day := game.day or game.past_day:
        return f"Aces Up #{day.number}" + ("" if game.is_on_board else ", unranked")
    return f"Aces Up {game.get_mode_display().lower()}"


def _picture(ending: Progress) -> str:
    history = ending.history
    line = history.line()
    positions = list(accumulate(line, history.rules.apply, initial=parse_start(ending.game.deck)))
    ends = [before for before, action in zip(positions, line, strict=False) if action == DEAL]
    counts = [position.on_table for position in [*ends, positions[-1]]]
    return "".join(_SQUARES[min(max(count - 1, 0) // 4, 3)] for count in counts)
