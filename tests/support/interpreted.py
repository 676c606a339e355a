"""The solver and the bots as they run where there is no C compiler."""

import importlib.util
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from game.bot import _mind
from game.solver import _search


def _from_source(name):
    source = Path(sys.modules[name].__file__).with_name(f"{name.rpartition('.')[2]}.py")
    spec = importlib.util.spec_from_file_location(name, source)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@contextmanager
def interpreted_solver():
    module = _from_source("game.solver._diagram")
    assert not module.COMPILED
    with mock.patch.multiple(
        _search, Diagram=module.Diagram, BudgetSpentError=module.BudgetSpentError
    ):
        yield


@contextmanager
def interpreted_bots():
    names = ["Chance", "Table", "Features", "Network", "Judge", "Chooser", "Dealer"]
    classes = {name: getattr(_from_source(f"game.bot._{name.lower()}"), name) for name in names}
    with mock.patch.multiple(_mind, _minds=_mind._Minds(), **classes):
        yield
