"""Running one copy of the code, a release's or today's, at a chosen moment."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.support.processes import ROOT, Server, environment, share_static_files

FOLDER = Path(__file__).parent
#: The commit of each release that has been recorded.
RELEASES = sorted(path.parent.name for path in FOLDER.glob("*/interface.txt"))

_START = """
import datetime, runpy, sys, time_machine
time_machine.travel(datetime.datetime.fromisoformat({moment!r})).start()
sys.path[0] = {root!r}
runpy.run_path(sys.path[0] + "/manage.py", run_name="__main__")
"""


@dataclass
class Install:
    """A checkout, with a site's data folder and DATABASE_URL. The default is today's code."""

    data_dir: Path
    database: str = ""
    root: Path = ROOT
    python: Path | str = sys.executable

    def serve(self, moment, port=0):
        command = self._command(moment)
        share_static_files(self.data_dir)
        return Server(
            self.data_dir, command=command, port=port, cwd=self.root, new=True, **self._settings()
        )

    def acesup(self, moment, *arguments, text="", **settings):
        """What the command prints, given ``text`` on standard input."""
        return self._run([*self._command(moment), *arguments], text, settings)

    def run_script(self, script):
        return self._run([self.python, script], "", {"PYTHONPATH": str(self.root)})

    def _command(self, moment):
        return [self.python, "-c", _START.format(moment=f"{moment}+00:00", root=str(self.root))]

    def _settings(self):
        return {
            "DATABASE_URL": self.database,
            "ACESUP_TIME_ZONE": "UTC",
            "ACESUP_METRICS_TOKEN": "token",
        }

    def _run(self, command, text, settings):
        env = environment(self.data_dir, **self._settings(), **settings)
        # In the checkout, or `python -m` in a child process would import today's code.
        ran = subprocess.run(
            command, cwd=self.root, env=env, input=text, capture_output=True, text=True
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout
