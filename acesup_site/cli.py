"""The `acesup` command: Django's ``manage.py`` with our settings."""

import gc
import os
import sys
from importlib import metadata

# The commands that need no site, by app. They start quickly and make no data folder.
_STANDALONE = {
    **dict.fromkeys(["autoplay", "bot", "solve", "survey", "train_bot"], "game"),
    "audit": "leaderboard",
    "make_secrets": "acesup_site.operations",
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
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line, load_command_class

    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own
        print("acesup", metadata.version("acesup"))
        return
    if sys.argv[1:2] and sys.argv[1] in _STANDALONE:
        load_command_class(_STANDALONE[sys.argv[1]], sys.argv[1]).run_from_argv(sys.argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "acesup_site.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads them, so that a fault is one plain line
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)
