"""What an account can do to its bots and tokens. Each change locks the account first."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from game.common import rate_limits
from game.common.refusals import RefusedError
from game.players import bots, names
from game.players.deletion import delete_player
from game.players.models import Player
from game.tokens.models import PREFIX, Token, digest_of

MOST_BOTS = 5
MOST_READ_ONLY = 10


class Issued(NamedTuple):
    """A new token, with the only copy of its secret."""

    token: Token
    secret: str


def make_bot(account: Player, name: str) -> Issued:
    """A name that can't be had is a ``ValidationError``."""
    if account.bots.filter(name=names.tidy(name)).exists():
        raise ValidationError(
            _("You have a bot of that name already. If you have lost its token, replace that.")
        )
    name = Player(barred_names=account.barred_names).check_name(name)
    try:
        with _changing(account):
            if account.bots.count() >= MOST_BOTS:
                reason = _("You may have %(most)s bots. Delete one to make another.")
                raise RefusedError(reason % {"most": MOST_BOTS})
            return _issue(bots.create_named_bot(account, name))
    except IntegrityError:
        raise ValidationError(_("Someone has just taken that name.")) from None


def make_read_only(account: Player, label: str) -> Issued:
    names.validate_label(label := names.tidy(label))
    with _changing(account):
        if account.tokens.filter(label=label).exists():
            raise ValidationError(
                _("You have a token of that name already. If you have lost it, revoke it first.")
            )
        if account.tokens.count() >= MOST_READ_ONLY:
            reason = _("You may have %(most)s read-only tokens. Revoke one to make another.")
            raise RefusedError(reason % {"most": MOST_READ_ONLY})
        return _issue(account, label)


def replace_token(account: Player, bot_id: int, seen: int | None) -> Issued:
    """``seen`` is the token that the page showed, so that a reload doesn't end the new one."""
    with _changing(account):
        bot = _own_bot(account, bot_id)
        if bot.tokens.exclude(pk=seen or 0).exists():
            reason = _("%(name)s has had a new token since that page opened, so nothing was done.")
            raise RefusedError(reason % {"name": bot.name})
        bot.tokens.all().delete()
        return _issue(bot)


def revoke(account: Player, token_id: int) -> None:
    own = Token.objects.filter(Q(player=account) | Q(player__owner=account))
    if not own.filter(pk=token_id).delete()[0]:
        raise RefusedError(_("That token has been revoked or replaced already."))


def delete_bot(account: Player, bot_id: int) -> str:
    """Returns the name that it had."""
    with _changing(account):
        bot = _own_bot(account, bot_id)
        delete_player(bot)
        return bot.name


@contextmanager
def _changing(account: Player) -> Iterator[None]:
    too_often = _("You may change your bots and tokens 60 times an hour.")
    rate_limits.count("60/hour", "tokens", account.pk, too_often)
    with transaction.atomic():
        found = Player.objects.filter(pk=account.pk, is_active=True)
        if not found.select_for_update(no_key=True):
            raise RefusedError(_("This account has just been banned or deleted."), 403)
        yield


def _own_bot(account: Player, bot_id: int) -> Player:
    """A banned bot stays as it is, or its owner could delete it and make it again."""
    bot = account.bots.filter(pk=bot_id).first()
    if bot is None:
        raise RefusedError(_("That bot has been deleted already."))
    if not bot.is_active:
        raise RefusedError(bot.ban_notice, 403)
    return bot


def _issue(player: Player, label: str = "") -> Issued:
    secret = PREFIX + secrets.token_hex(32)
    token = Token.objects.create(player=player, label=label, digest=digest_of(secret))
    return Issued(token, secret)
