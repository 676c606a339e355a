"""Finding the programs that some tests need."""

import os
import shutil

import pytest


def program(label, *names):
    """The path of the first of ``names`` that is installed. Without one, the test is skipped."""
    for name in names:
        if path := shutil.which(str(name)):
            return path
    return skip(f"{label} is not installed")


def skip(reason):
    if os.environ.get("ACESUP_NO_SKIPS"):
        pytest.fail(f"{reason}, and ACESUP_NO_SKIPS is set.", pytrace=False)
    pytest.skip(f"{reason}.")
