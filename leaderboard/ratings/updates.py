"""Keeping the ratings in step with the stored ranks.

Ranking a public showdown marks it as due, whatever the cause. Showdowns are rated oldest first, and
when that changes a player's rating, their later ones become due too. So a ruling on an old game
reaches every rating that depends on it, a showdown at a time, and no other.
"""

import sys
from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from game.play.verification import Verdict
from game.players.models import Player
from game.races.models import Race, Racer
from leaderboard.ratings.models import Rating
from leaderboard.ratings.skills import BOT_SKILLS, Finisher, Skill, rate

#: A rating's mu, sigma and deals.
_Values = tuple[float, float, int]


def rate_next() -> bool:
    """Rate the oldest showdown that is due. Returns whether there was one."""
    due = Race.objects.filter(ratings_due=True)
    if (oldest := due.order_by("pk").first()) is None:
        return False
    with transaction.atomic():
        # Workers take turns, by locking the first showdown of all. Ranking locks this one.
        _lock(Race.objects.filter(pk__in=Race.objects.filter(is_rated=True).order_by("pk")[:1]))
        if _lock(due.filter(pk=oldest.pk)):
            _store(oldest, _ratings_after(oldest))
    return True


def mark_all_due() -> int:
    """Returns how many showdowns there are to rate."""
    return _mark_due(Race.objects.all())


def mark_history_due(player: Player) -> None:
    """After a merge, for one: the guest's showdowns and the account's are then one history."""
    raced = Racer.objects.filter(game__player=player).values("race")
    _mark_due(Race.objects.filter(pk__in=raced))


@transaction.atomic
def _mark_due(races: QuerySet[Race]) -> int:
    rated = races.filter(is_rated=True, settled=True)
    return rated.update(ratings_due=True) if _lock(rated) else 0


def _lock(races: QuerySet[Race]) -> bool:
    """In order, as ranking does, so that the two can't deadlock. Returns whether there are any."""
    return bool(races.order_by("pk").select_for_update(no_key=True).values_list("pk"))


def _finishers(race: Race) -> list[tuple[int, str, int]]:
    """Each one's player, kind of bot and rank."""
    # A visiting program could lose on purpose, so only the server's bots are rivals.
    rivals = race.racers.exclude(bot="", game__player__is_bot=True).order_by("pk")
    rows = rivals.values_list("game__player_id", "bot", "rank")
    ranked = [(player, bot, rank) for player, bot, rank in rows if rank]
    # Until a moderator rules, a held game comes last. Otherwise a loser could get held on purpose.
    held = rivals.filter(verdict=Verdict.HELD, game__player__is_active=True)
    last = {*held.values_list("game__player_id", flat=True)} - {player for player, _, _ in ranked}
    return [*ranked, *((player, "", sys.maxsize) for player in sorted(last))]


def _ratings_after(race: Race) -> dict[int, _Values]:
    racers = _finishers(race)
    earlier = Rating.objects.filter(race__lt=race.pk)
    before = {each.player_id: each for each in _last_of(earlier, [row[0] for row in racers])}
    field = [
        Finisher(rank, BOT_SKILLS[bot], is_bot=True)
        if bot
        else Finisher(rank, before[player].skill if player in before else Skill())
        for player, bot, rank in racers
    ]
    return {
        player: (*skill, before[player].deals + 1 if player in before else 1)
        for (player, _, _), skill in zip(racers, rate(field, str(race.public_id)), strict=True)
        if skill
    }


def _store(race: Race, new: dict[int, _Values]) -> None:
    old = {each.player_id: (*each.skill, each.deals) for each in race.ratings.all()}
    changed = [player for player in old | new if old.get(player) != new.get(player)]
    race.ratings.filter(player__in=changed).delete()
    Rating.objects.bulk_create(
        Rating(player_id=player, race=race, mu=mu, sigma=sigma, deals=deals)
        for player, (mu, sigma, deals) in new.items()
        if old.get(player) != (mu, sigma, deals)
    )
    Rating.objects.filter(player__in=changed, is_latest=True).update(is_latest=False)
    _last_of(Rating.objects.all(), changed).update(is_latest=True)

    theirs = Racer.objects.filter(race=OuterRef("pk"), game__player__in=changed)
    _mark_due(Race.objects.filter(Exists(theirs), pk__gt=race.pk, ratings_due=False))
    Race.objects.filter(pk=race.pk).update(ratings_due=False)


def _last_of(ratings: QuerySet[Rating], players: Collection[int]) -> QuerySet[Rating]:
    """Each of these players' last row among ``ratings``."""
    last = ratings.filter(player=OuterRef("pk")).order_by("-race_id").values("pk")[:1]
    keys = Player.objects.filter(pk__in=players).values_list(Subquery(last))
    return Rating.objects.filter(pk__in=keys)
