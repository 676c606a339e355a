"""The `acesup` command: Django's ``manage.py`` with our settings."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, load_command_class

# These need no site, so they start quickly and leave no data folder behind.
_STANDALONE = {"solve"}


def main() -> None:
    if sys.argv[1:2] and sys.argv[1] in _STANDALONE:
        load_command_class("acesup_site", sys.argv[1]).run_from_argv(sys.argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "acesup_site.settings")
    try:
        from django.conf import settings

        settings.INSTALLED_APPS  # noqa: B018 - loads them, so that a fault is one plain line
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)
