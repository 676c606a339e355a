"""The `acesup` command: Django's ``manage.py`` with our settings."""

import gc
import os
import sys
from importlib import metadata

# The commands that need no site, by app. They start quickly and make no data folder.
_STANDALONE = {
    **dict.fromkeys(["autoplay", "bot", "solve", "survey", "train_bot"], "game"),
    "puzzles": "game.puzzles",
    "audit": "leaderboard",
    "make_secrets": "acesup_site.operations",
}
# The commands that mean nothing on a new site, and so must not make one in a mistyped folder.
_NEED_A_SITE = {
    "backup",
    "changepassword",
    "check_worker",
    "clearsessions",
    "dbshell",
    "dumpdata",
    "export_deals",
    "rebuild_boards",
    "rebuild_ratings",
}


def main() -> None:
    gc.set_threshold(100_000)  # start-up makes many objects but no garbage
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # skips a needless collection at exit


def _run() -> None:
    # Imported here, so that an early Ctrl-C is as quiet as a late one.
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line, load_command_class

    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own
        print("acesup", metadata.version("acesup"))
        return
    if sys.argv[1:2] and sys.argv[1] in _STANDALONE:
        load_command_class(_STANDALONE[sys.argv[1]], sys.argv[1]).run_from_argv(sys.argv)
        return
    from acesup_site.environment import load_settings

    if sys.argv[1:2] and sys.argv[1] in _NEED_A_SITE and not {"-h", "--help"} & set(sys.argv):
        try:
            _require_site(sys.argv[1])
        except ImproperlyConfigured as error:
            sys.exit(str(error))
    load_settings()
    execute_from_command_line(sys.argv)


def _require_site(command: str) -> None:
    """Call it before loading the settings, which create whatever the data folder lacks."""
    from acesup_site import data_folder
    from acesup_site.environment import SETTINGS_MODULE, data_dir, text

    if os.environ.get("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE) != SETTINGS_MODULE:
        return  # other settings may keep the data elsewhere
    if not text("DATABASE_URL"):
        data_folder.require(data_dir(), data_folder.DATABASE)
    elif command == "backup" and not text("ACESUP_SECRET_KEY"):
        data_folder.require(data_dir(), data_folder.KEY)  # a new key would open no session
