"""The site's own settings, in a data folder of their own."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

_folder = tempfile.mkdtemp(prefix="acesup-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
# The first process of a run starts the rest, which inherit this.
os.environ.setdefault("TESTS_SHARED_FOLDER", _folder)
for _name in list(os.environ):
    if _name.startswith("ACESUP_") and _name != "ACESUP_NO_SKIPS":
        del os.environ[_name]
os.environ.update(ACESUP_DATA_DIR=_folder, REDIS_URL="")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["ACESUP_HOLD_UNDER_MS"] = "0"  # tests play faster than people

from acesup_site.settings import *  # noqa: E402, F403
from acesup_site.settings import DATABASES  # noqa: E402

STATIC_COLLECTIONS = Path(os.environ["TESTS_SHARED_FOLDER"], "static")

# A file, because threads can't share an in-memory database the way they share a real one.
if not os.environ["DATABASE_URL"]:
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
