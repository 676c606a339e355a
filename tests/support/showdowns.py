"""Showdowns in tests: in this process through the write path, or on a hurried server."""

import subprocess
from datetime import timedelta

from django.utils import timezone

from tests.support.processes import ACESUP, acesup_after, environment


def hurried(pause=0.2, countdown=1, between_deals=1):
    return acesup_after(
        "from datetime import timedelta\n"
        "from game.events import lifecycle\n"
        "from game.races import new_races, rooms\n"
        "from game.races.showdowns import dealer\n"
        f"dealer.PAUSE = timedelta(seconds={pause})\n"
        f"lifecycle.COUNTDOWN = new_races.COUNTDOWN = timedelta(seconds={countdown})\n"
        f"lifecycle.BREAK = rooms.QUICK_WAIT = timedelta(seconds={between_deals})"
    )


def in_shell(server, statement):
    command = [*ACESUP, "shell", "--verbosity=0", "--command", statement]
    done = subprocess.run(
        command, env=environment(server.data_dir), check=True, capture_output=True
    )
    return done.stdout.decode().strip()


def by_round(line):
    """A line's actions for each round, without the deals."""
    return [each.split() for each in " ".join(map(str, line)).split("d")]


def act(game, actions):
    """As the game's socket would, at this instant of the open round."""
    from game.engine import parse_action
    from game.play.logs import load
    from game.play.progress import Closing
    from game.play.write_path import store
    from game.races.models import Race

    now, progress = timezone.now(), load(game)
    thought_ms = (now - Race.objects.get(racers__game=game).opens_at) // timedelta(milliseconds=1)
    for action in actions:
        action = Closing.FINISH if action == "finish" else parse_action(action)
        progress = progress.play(action, now, thought_ms)
        assert store([progress]) == [True]
    return progress


def play_out(race, clock, lines):
    """Play a showdown to its results. ``lines`` has each game's actions and seconds for a round."""
    from game.races.results import settle
    from game.races.showdowns.dealer import advance_showdowns

    race.refresh_from_db()
    while opens_at := race.opens_at:
        for game, (line, seconds) in sorted(lines.items(), key=lambda each: each[1][1]):
            rounds = by_round(line)
            clock.move_to(opens_at + timedelta(seconds=seconds), tick=False)
            if race.round <= len(rounds):
                act(game, [*rounds[race.round - 1], "d" if race.round < len(rounds) else "finish"])
        if advance_showdowns([race.pk])[race.pk].opens_at == opens_at:
            clock.move_to(opens_at + timedelta(seconds=race.round_seconds), tick=False)
            advance_showdowns([race.pk])
        race.refresh_from_db()
    settle(race)
    race.refresh_from_db()
