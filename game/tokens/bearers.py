"""Knowing a caller by ``Authorization: Bearer``. Only programs read these refusals."""

import re

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from game.common.refusals import RefusedError
from game.tokens.models import PREFIX, Token, digest_of

_NOTED = "acesup.token"
#: A single sign-on proxy may add its JSON Web Token to every request that it passes on.
_PROXYS_TOKEN = re.compile(r"eyJ[\w-]*(\.[\w=-]*){2,4}")


def secret_in(authorization: str, is_browsing: bool = False) -> str | None:
    """What the header offers as a token of this site's, right or wrong.

    For a visitor who has a session or asks for a page, a bearer of another form is their proxy's.

    >>> secret_in("bearer acesup_x"), secret_in("Bearer"), secret_in("Basic YTpi")
    ('acesup_x', '', None)
    """
    scheme, _, secret = authorization.strip().partition(" ")
    secret = secret.strip()
    is_proxys = not secret.startswith(PREFIX) if is_browsing else _PROXYS_TOKEN.fullmatch(secret)
    return secret if scheme.lower() == "bearer" and not is_proxys else None


def use_token(secret: str) -> Token:
    """Find the token and note the day of its use. Refuses a wrong one, and a banned player's."""
    if not secret.startswith(PREFIX):
        raise RefusedError(f"That is not a token: each starts with {PREFIX}. {_remedy()}", 401)
    token = Token.objects.select_related("player").filter(digest=digest_of(secret)).first()
    if token is None:
        raise RefusedError(
            f"This token has been revoked or replaced, or is wrong. {_remedy()}", 401
        )
    if not token.player.is_active:
        raise RefusedError(token.player.ban_notice, 403)
    if token.last_used != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(last_used=today)
    return token


def note_token(request: HttpRequest, token: Token) -> None:
    request.META[_NOTED] = token


def token_of(request: HttpRequest) -> Token | None:
    """The token that this request was let in by."""
    token: Token | None = request.META.get(_NOTED)
    return token


def _remedy() -> str:
    return f"Make one at {reverse('tokens')}."
