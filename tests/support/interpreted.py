"""The solver as it runs where there is no C compiler."""

import importlib.util
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from game.solver import _search


@contextmanager
def interpreted_solver():
    source = Path(_search.__file__).with_name("_diagram.py")
    spec = importlib.util.spec_from_file_location("interpreted_diagram", source)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    assert not module.COMPILED
    with mock.patch.multiple(
        _search, Diagram=module.Diagram, BudgetSpentError=module.BudgetSpentError
    ):
        yield
