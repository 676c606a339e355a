"""When a deck, and the moves made on it, may be shown."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.utils import timezone

from game.deals import calendar
from game.deals.models import Day
from game.play.lookalikes import look_alike
from game.play.models import Game
from game.play.modes import Secrecy


def past_daily(when: date) -> Day | None:
    """The daily of that date, if there was one and it is no longer secret."""
    day = Day.objects.filter(date=when).first()
    return None if day is None or is_secret(day) else day


def is_secret(day: Day) -> bool:
    """Whether anyone could still gain from seeing the day's deck or moves."""
    # A game can outlast its day if the site's time zone has changed since it began.
    still_open = Game.objects.still_open().filter(day=day)
    return not calendar.has_closed(day.date) or still_open.exists()


def holds_secret(game: Game) -> bool:
    """Whether others may still be playing the game's deal."""
    match game.policy.secrecy:
        case Secrecy.PRIVATE:
            return False
        case Secrecy.UNTIL_DAY_CLOSES:
            return game.day is None or is_secret(game.day)
        case Secrecy.UNTIL_CLOSING_TIME:
            return game.closes_at is None or timezone.now() < game.closes_at


def is_in_live_showdown(game: Game) -> bool:
    """If so, even its own player learns nothing more of it, since a second identity could."""
    return game.policy.lockstep and holds_secret(game)


def holding_secrets(games: Iterable[Game]) -> set[Game]:
    """Those for which ``holds_secret`` is true, without a query for each closed day."""
    in_play = set(Game.objects.still_open().values_list("day_id", flat=True))

    def is_of_past_day(game: Game) -> bool:
        day = game.day
        return day is not None and calendar.has_closed(day.date) and day.pk not in in_play

    return {game for game in games if not is_of_past_day(game) and holds_secret(game)}


def resembles_open_daily(game: Game) -> bool:
    """Whether help with this game would be help with a daily that can still be played.

    Days to come are left out, or a refusal would confirm a guess at their decks.
    """
    today = calendar.today()
    recent = Day.objects.filter(date__range=(today - timedelta(days=2), today))
    alike = (day for day in recent if day.pk != game.day_id and look_alike(game.deck, day.deck))
    return not game.test_play and any(map(is_secret, alike))
