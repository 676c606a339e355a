"""The rounds of a game that held a choice, each beside the expert's. No unseen card is used."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

from ninja import Field, Schema

from game.analysis import Round
from game.bot import Expert, View
from game.coach import reasons, wording
from game.coach.assessments import judgement_of, situation
from game.coach.models import Assessment
from game.engine import DEAL, RULE_SETS, Action, Position, Rules, parse_action
from game.play.models import Game
from game.play.secrecy import holds_secret


class Choice(Schema):
    moves: list[str] = Field(description="The round's actions, without the deal.")
    text: str
    columns: list[list[str]] = Field(description="The table that they led to.")


class Share(Schema):
    text: str
    players: int
    yours: bool
    experts: bool


class Decision(Schema):
    round: int
    key: bool = Field(description="Whether a plausible choice costs more than 20% of the chances.")
    columns: list[list[str]] = Field(description="The table at the start of the round.")
    yours: Choice
    expert: Choice
    same: bool = Field(description="Whether the two tables differ at most in their columns' order.")
    cost: int = Field(description="The share of your chances that your choice gave up, in percent.")
    why: str
    crowd: list[Share] | None = Field(
        description="For a key decision of a closed daily: how the people who reached it chose."
    )


def decisions_in(game: Game) -> list[Decision]:
    rules, rounds = RULE_SETS[game.rules], judgement_of(game).rounds
    chosen = [each for each in rounds if each.stakes.ways > 1 or _cost(each)]
    crowds = _crowds(game, [each for each in chosen if each.stakes.is_key])
    return [_decision(each, rules, crowds.get(each.number)) for each in chosen]


def _decision(played: Round, rules: Rules, crowd: Counter[str] | None) -> Decision:
    opening = played.opening
    plan = [action for action in Expert().plan(View.of(opening, rules)) if action != DEAL]
    best = reduce(rules.apply, plan, opening)
    return Decision(
        round=played.number,
        key=played.stakes.is_key,
        columns=_columns(opening),
        yours=_choice(played.actions, opening, played.end, rules),
        expert=_choice(plan, opening, best, rules),
        same=_shape(played.end) == _shape(best),
        cost=_cost(played),
        why=reasons.why(played, plan, best, rules),
        crowd=_shares(crowd, played, best, rules) if crowd else None,
    )


def _cost(played: Round) -> int:
    """Rounded down, so that a choice which counts as just as good never shows a cost of 5%."""
    return int(100 * (1 - played.kept))


def _choice(actions: Sequence[Action], opening: Position, end: Position, rules: Rules) -> Choice:
    text = wording.describe_round(actions, opening, rules)
    return Choice(moves=list(map(str, actions)), text=text, columns=_columns(end))


def _columns(position: Position) -> list[list[str]]:
    return [list(map(str, column)) for column in position.columns]


def _shape(position: Position) -> tuple[object, ...]:
    return tuple(sorted(position.columns))


def _crowds(game: Game, rounds: Sequence[Round]) -> dict[int, Counter[str]]:
    """For each of the rounds, how many ranked people played each line of actions from its table."""
    day = game.day or game.past_day
    if not rounds or day is None or holds_secret(game):
        return {}
    on_the_board = {"game__results__is_best": True, "game__results__by_bot": False}
    ranked = Assessment.objects.filter(game__day=day, **on_the_board)
    rows = list(ranked.values_list(*(f"choices__{situation(each.opening)}" for each in rounds)))
    return {
        each.number: Counter(row[index] for row in rows if row[index] is not None)
        for index, each in enumerate(rounds)
    }


def _shares(crowd: Counter[str], played: Round, best: Position, rules: Rules) -> list[Share]:
    """Lines that lead to the same table are one choice, and the commonest of them names it."""
    shares: dict[tuple[object, ...], Share] = {}
    for line, players in crowd.most_common():
        actions = [parse_action(word) for word in line.split()]
        shape = _shape(reduce(rules.apply, actions, played.opening))
        share = Share(
            text=wording.describe_round(actions, played.opening, rules),
            players=0,
            yours=shape == _shape(played.end),
            experts=shape == _shape(best),
        )
        shares.setdefault(shape, share).players += players
    return sorted(shares.values(), key=lambda share: -share.players)
