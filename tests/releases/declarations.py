"""Prints what a checkout declares: Python names, commands, routes, tasks, tables and settings.

It is run by path, with the Python of the checkout that it describes, so it imports nothing from
the tests. Each line is one promise. `interface.py` explains the lines that contain "needs".
"""

import dataclasses
import enum
import importlib
import inspect
import os
import re
from pathlib import Path

import django
from django.apps import apps
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ["game.engine", "game.solver", "game.bot", "game.bot.remote", "game.analysis"]
OURS = ("acesup_site", "game", "leaderboard")


def python_names():
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            yield from _describe(f"python {package.__name__}.{name}", getattr(package, name))
    for module, name in [("acesup_site.asgi", "application"), ("acesup_site.celery", "app")]:
        if hasattr(importlib.import_module(module), name):
            yield f"python {module}.{name}"


def _describe(label, thing):
    yield label
    if isinstance(thing, enum.EnumType):
        yield from (f"{label}.{member.name} is {member.value!r}" for member in thing)
        return
    if not inspect.isclass(thing):
        if inspect.isroutine(thing):
            yield from _parameters(label, thing)
        return
    ours = [base for base in thing.__mro__ if base.__module__.startswith("game.")]
    if issubclass(thing, Exception):
        yield from (f"{label} is a {base.__name__}" for base in thing.__mro__[1:-2])
    elif not getattr(thing, "_is_protocol", False):
        yield from _parameters(label, thing)
    names = {name for base in ours for name in vars(base)}
    if dataclasses.is_dataclass(thing):
        names |= {field.name for field in dataclasses.fields(thing)}
    for name in names:
        if not name.startswith("_") or name in ("__enter__", "__iter__"):
            yield from _describe(f"{label}.{name}", getattr(thing, name, None))


def _parameters(label, function):
    for place, (name, each) in enumerate(inspect.signature(function).parameters.items()):
        if each.kind is not each.KEYWORD_ONLY:
            yield f"{label} takes {name} at {place}"
        if each.kind is not each.POSITIONAL_ONLY:
            yield f"{label} takes {name} by name"
        if each.default is each.empty and each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL):
            yield f"{label} needs {name}"


def commands():
    for name, app in get_commands().items():
        if not app.startswith(OURS):
            continue
        yield (label := f"command {name}")
        # argparse has no public list of a parser's arguments.
        for action in load_command_class(app, name).create_parser("acesup", name)._actions:
            for flag in action.option_strings or [action.dest.upper()]:
                yield f"{label} takes {flag}"
                yield from (f"{label} takes {flag} {choice}" for choice in action.choices or ())
                if action.required:
                    yield f"{label} needs {flag}"


def pages(patterns, prefix="/"):
    for each in patterns:
        route = prefix + re.sub(r"<[^>]*>", "<>", str(each.pattern))
        if route.startswith(("/admin/", "/api/", "/^api/")):  # openapi.json describes the API
            continue
        yield from pages(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def storage():
    from acesup_site.celery import app

    app.loader.import_default_modules()
    yield from (f"task {name}" for name in app.tasks if not name.startswith("celery."))
    for model in apps.get_models():
        if model.__module__.startswith(OURS):
            yield f"table {model._meta.db_table} of the app {model._meta.app_label}"


def variables():
    for file in Path(importlib.import_module("acesup_site").__file__).parent.rglob("*.py"):
        names = re.findall(r'\("(ACESUP_\w+|\w+_URL)"', file.read_text())
        yield from (f"setting {name}" for name in names)


def socket_codes():
    """By the names of their classes, since the modules that hold them are private."""
    importlib.import_module("acesup_site.asgi")
    for kind in [*enum.StrEnum.__subclasses__(), *enum.IntEnum.__subclasses__()]:
        if kind.__module__.startswith(OURS) and kind.__name__ in ("ErrorCode", "CloseCode"):
            yield from (f"message {kind.__name__} {code.value}" for code in kind)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "acesup_site.settings"
    django.setup()
    routes = (f"page {route}" for route in pages(get_resolver().url_patterns))
    for lines in (python_names(), commands(), routes, storage(), variables(), socket_codes()):
        print(*lines, sep="\n")
