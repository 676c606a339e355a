"""Each model that points at a player joins merging, the data download and deletion.

A new model fails here until `guest` makes a row of it. Then either each of the three handles that
row, or the model is listed below with the reason why one needn't.
"""

import pytest
from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.db import connection, transaction

from acesup_site.player_data import merging
from game.coach.models import Review
from game.engine import STANDARD
from game.events import entrants
from game.play.new_games import start_practice
from game.players.models import Player
from game.puzzles.mistakes import start_mistake
from game.puzzles.runs import continue_run
from game.races import new_races, rooms
from game.races.models import Race
from game.races.results import settle
from game.tokens import changes
from leaderboard.leagues import membership
from leaderboard.ratings.updates import rate_next
from leaderboard.reports import queue
from leaderboard.verification.rechecks import verify_again
from tests.support.events import new_event, played_event
from tests.support.games import PASSWORD, new_account, new_player, play, ranked_game, signed_in
from tests.support.solving import decide, make_puzzle

#: Only staff have these. They are never guests, and are deleted in the admin.
OF_STAFF = {
    "admin.LogEntry",
    "leaderboard.Sighting",
    "planning.Job",
    "planning.Upload",
    "players.Player_groups",
    "players.Player_user_permissions",
}
#: allauth's own copies of an email, which sign-up deletes.
NEVER_KEPT = {"account.EmailAddress", "account.EmailConfirmation"}
#: Providers' access tokens, which allauth isn't asked to store.
NEVER_KEPT |= {"socialaccount.SocialToken"}
#: A guest has none of these, so a merge has none to move. A player points at its owner.
OF_ACCOUNTS = {"players.Player", "socialaccount.SocialAccount", "tokens.Token"}
NOT_DOWNLOADED = {
    "coach.Review": "It is worked out from the game's log.",
    "leaderboard.Total": "It is the sum of the results' points.",
    "leaderboard.Ruling": "Each result carries its status and reason.",
    "puzzles.Sifted": "It only marks a game whose mistakes have been collected.",
    "races.Member": "It is a seat in a room that is deleted a day after it closes.",
}


def lookups_to_player(model, seen=()):
    """Each of the model's keys to a player, or else its shortest way to one: "game__player"."""
    keys = [field for field in model._meta.concrete_fields if field.is_relation]
    if direct := [field.name for field in keys if field.related_model is Player]:
        return direct
    ways = [
        (field.null, onward.count("__"), f"{field.name}__{onward}")
        for field in keys
        if field.related_model not in seen
        for onward in lookups_to_player(field.related_model, (*seen, model))
    ]
    return [min(ways)[-1]] if ways else []


POINTING = [each for each in apps.get_models(include_auto_created=True) if lookups_to_player(each)]
MODELS = [each for each in POINTING if each._meta.label not in OF_STAFF | NEVER_KEPT]


def rows_of(player, but=frozenset()):
    return {
        f"{model._meta.label}.{lookup}": model._base_manager.filter(**{lookup: player.pk})
        for model in MODELS
        if model._meta.label not in but
        for lookup in lookups_to_player(model)
    }


def rate_due():
    while rate_next():
        pass


def counts(player, but=OF_ACCOUNTS):
    return {label: rows.count() for label, rows in rows_of(player, but).items()}


@pytest.fixture
def guest(day, noon):
    """A guest with at least one row of every model that a guest can have."""
    guest = new_player(is_guest=True)
    verify_again(ranked_game(noon, ["d"] * 12 + ["finish"], 1, player=guest), approved_to=1)
    hint = f"/api/v1/games/{start_practice(guest, STANDARD).public_id}/advice"
    signed_in(guest).post(hint, {"kind": "hint"}, "application/json")
    queue.add(guest, new_player(), None, "name", "")
    queue.add(new_player(), guest, None, "name", "")
    membership.create(guest, "A league")
    new_races.start(rooms.create(guest, bots=["casual"]), guest)
    noon.shift(5)
    play(guest.games.get(mode="race"), ["d", "finish"])
    noon.shift(300)
    settle(Race.objects.get())
    played_event(noon, [guest])
    rate_due()
    entrants.join(new_event(), guest)
    make_puzzle("a")
    decide(continue_run(guest), "solved")
    Review.objects.update(status=Review.Status.READY)
    start_mistake(guest)
    assert [label for label, count in counts(guest).items() if not count] == []
    return guest


@pytest.fixture
def account(guest):
    """That guest once they have signed up, with at least one row of every model."""
    guest.is_guest = False
    guest.set_password(PASSWORD)
    guest.save()
    changes.make_bot(guest, "Robbie")
    changes.make_read_only(guest, "A script")
    SocialAccount.objects.create(user=guest, provider="discord", uid="7")
    assert [label for label, count in counts(guest, but=()).items() if not count] == []
    return guest


def left_out_of_merging(guest):
    had, account = counts(guest), new_account("Account")
    signed_in(guest).post("/accounts/login/", {"login": "Account", "password": PASSWORD})
    rate_due()
    return [label for label, count in counts(account).items() if count != had[label]]


def test_signing_in_moves_every_row_to_the_account(guest):
    assert left_out_of_merging(guest) == []


def test_the_check_notices_a_step_that_is_missing(guest, monkeypatch):
    monkeypatch.setattr(merging, "transfer_memberships", lambda *_: None)
    assert left_out_of_merging(guest) == ["leagues.Membership.player"]


def test_the_download_shows_every_model(account, monkeypatch):
    """A model is in the download if the download changes when the model's rows are gone."""
    monkeypatch.setattr("game.common.rate_limits.count", lambda *_: None)
    client, left_out = signed_in(account), set()
    whole = client.get("/accounts/data.json").json()
    for model in MODELS:
        with transaction.atomic(), connection.cursor() as cursor:
            only_bots = " WHERE owner_id IS NOT NULL" if model is Player else ""
            cursor.execute(f"DELETE FROM {model._meta.db_table}{only_bots}")
            if client.get("/accounts/data.json").json() == whole:
                left_out.add(model._meta.label)
            transaction.set_rollback(True)
    assert left_out == set(NOT_DOWNLOADED)


def test_deleting_the_account_deletes_every_row(account):
    theirs = [(rows.model, [row.pk for row in rows]) for rows in rows_of(account).values()]
    assert signed_in(account).post("/accounts/delete/", {"password": PASSWORD}).status_code == 302
    left = [model for model, keys in theirs if model._base_manager.filter(pk__in=keys)]
    assert left == []


def test_the_lists_name_only_models_that_point_at_a_player():
    labels = {model._meta.label for model in POINTING}
    assert labels >= OF_STAFF | OF_ACCOUNTS | NEVER_KEPT | set(NOT_DOWNLOADED)
