"""Beat's schedule, in a process of its own because Celery reads the time zone once."""

import subprocess
import sys

from tests.support.processes import ROOT, environment

# London's clocks go back at 01:00 UTC on that day.
AS_CLOCKS_GO_BACK = """
import datetime, time_machine
from celery.beat import Scheduler
from acesup_site.celery import app

start = datetime.datetime(2031, 10, 26, 0, 59, 50, tzinfo=datetime.UTC)
with time_machine.travel(start.timestamp(), tick=False) as clock:
    entry = Scheduler(app).schedule["leaderboard.verify"]
    print(entry.is_due().next, entry.last_run_at.utcoffset())
    clock.shift(15)
    print(entry.is_due().is_due)
"""


def test_beat_counts_in_utc_and_so_goes_on_when_the_sites_clocks_go_back(tmp_path):
    env = environment(tmp_path, DATABASE_URL="", ACESUP_TIME_ZONE="Europe/London")
    command = [sys.executable, "-c", AS_CLOCKS_GO_BACK]
    ran = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout.split() == ["15.0", "0:00:00", "True"], ran.stderr
