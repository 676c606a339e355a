"""What an operator can learn of a running site."""

import logging
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from prometheus_client import generate_latest

from acesup_site.operations import heartbeat, probes
from acesup_site.operations.logs import DiscreetFormatter
from game.play.new_games import start_daily
from leaderboard.tasks import verify
from tests.support.decks import WINNABLE
from tests.support.games import new_player, play


def test_the_verification_lag_is_the_wait_of_the_oldest_ending(day, noon):
    for _ in range(2):
        play(start_daily(new_player()), ["finish"])
        noon.shift(timedelta(seconds=4))
    assert b"acesup_verification_lag_seconds 8.0" in generate_latest(probes._SITE)
    verify()
    assert b"acesup_verification_lag_seconds 0.0" in generate_latest(probes._SITE)


def test_the_worker_check_fails_after_a_minute_of_silence(db, noon):
    heartbeat.beat()
    call_command("check_worker")
    noon.shift(timedelta(seconds=61))
    with pytest.raises(CommandError, match="61 s ago"):
        call_command("check_worker")


def test_a_log_line_loses_any_deck_and_any_row_that_a_database_quotes():
    error = ValueError(f"Bad value {WINNABLE}.\nDETAIL:  Failing row contains (7, a-seed).")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (ValueError, error, None)})
    assert DiscreetFormatter().format(record).endswith("Bad value [left out].\n[left out]")
