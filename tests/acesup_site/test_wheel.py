"""The package, built where there is no C compiler and run far from the checkout."""

import os
import re
import shutil
import subprocess
import sys

from tests.support.processes import ROOT, Server
from tests.support.visitor import Visitor

NOT_SOURCE = shutil.ignore_patterns(
    ".*", "*.so", "*.egg-info", "build", "node_modules", "__pycache__"
)


def files(folder, pattern):
    return sorted(path.name for path in folder.glob(pattern) if path.is_file())


def test_a_wheel_built_without_a_compiler_serves_the_game(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=NOT_SOURCE)
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--quiet"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "--target", installed, source],
        env={**os.environ, "CC": str(tmp_path / "no-compiler")},
        check=True,
    )
    assert files(installed, "**/*.html") == files(source, "templates/**/*.html")
    assert files(installed, "**/static/**/*") == files(source, "[agl]*/**/static/**/*")
    shutil.rmtree(source)

    command = [installed / "bin" / "acesup"]
    with Server(
        tmp_path / "data", command=command, cwd=tmp_path, new=True, PYTHONPATH=str(installed)
    ) as server:
        assert "solver is running as plain Python" in server.output
        visitor = Visitor(server.url)
        game = visitor.start()
        assets = re.findall(r'"(/static/[^"]+)"', visitor.http.get(game["url"]).text)
        assert {visitor.http.get(asset).status_code for asset in assets} == {200}
        [script] = [asset for asset in assets if re.search(r"/table\.\w{12}\.js$", asset)]
        assert "class Game " in visitor.http.get(script).text
        with visitor.table(game) as table:
            table.play(["d", "finish"])
            assert table.receive("result")["best"]["rank"] == 1
        german = visitor.http.get("/help/", headers={"Accept-Language": "de"}).text
        assert "Talon" in german
        assert "Talon" in visitor.http.get("/static/languages/de.js").text
        server.sql("UPDATE players_player SET is_staff = true, is_superuser = true")
        assert visitor.http.get("/admin/").text.count("A worker last answered") == 1
