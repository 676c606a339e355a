from datetime import UTC, date, datetime, timedelta

import pytest

from game.deals import calendar


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "day", "begins", "hours"),
    [
        ("UTC", "2031-05-14", "2031-05-14 00:00", 24),
        ("Pacific/Kiritimati", "2031-05-14", "2031-05-13 10:00", 24),
        ("Europe/London", "2025-03-30", "2025-03-30 00:00", 23),
        ("Europe/London", "2025-10-26", "2025-10-25 23:00", 25),
        ("Australia/Lord_Howe", "2025-10-05", "2025-10-04 13:30", 23.5),
        # Midnight is skipped, comes twice, and is put off by an hour.
        ("America/Havana", "2025-03-09", "2025-03-09 05:00", 23),
        ("America/Havana", "2025-11-02", "2025-11-02 04:00", 25),
        ("America/Santiago", "2025-04-05", "2025-04-05 03:00", 25),
    ],
)
def test_the_day_rolls_over_at_the_zones_midnight(settings, time_machine, zone, day, begins, hours):
    settings.TIME_ZONE = zone
    day, begins = date.fromisoformat(day), utc(begins)
    ends = begins + timedelta(hours=hours)
    assert (calendar.ends_at(day - timedelta(days=1)), calendar.ends_at(day)) == (begins, ends)
    assert calendar.closes_at(day) == ends + timedelta(minutes=15)

    tick = timedelta(milliseconds=1)
    for instant, days_on in [(begins - tick, -1), (begins, 0), (ends - tick, 0), (ends, 1)]:
        time_machine.move_to(instant, tick=False)
        assert calendar.today() == day + timedelta(days=days_on)
