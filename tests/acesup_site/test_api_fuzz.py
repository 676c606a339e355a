"""Schemathesis against a running server. FUZZ=50 tries 50 times as many requests."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.processes import Server
from tests.support.visitor import Visitor

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]


def test_every_request_that_the_schema_suggests_gets_a_reply_that_it_declares(tmp_path):
    with Server(tmp_path / "site") as server:
        visitor = Visitor(server.url)
        games = [visitor.start("practice")["id"], visitor.start()["id"]]
        # Half the time it is given things that exist, so that it gets past the 404s.
        real = {"game_id": games, "date": ["today"], "period": ["week"], "who": ["expert"]}
        real["code"] = [visitor.post("races")["id"]]
        (tmp_path / "schemathesis.toml").write_text(
            "".join(f"dictionaries.{name}.values = {json.dumps(real[name])}\n" for name in real)
            + "[parameters]\n"
            + "".join(f'"path.{n}" = {{dictionary = "{n}", probability = 0.7}}\n' for n in real)
        )
        examples = 8 * int(os.environ.get("FUZZ", 1))
        ran = subprocess.run(
            [
                *(Path(sys.executable).with_name("schemathesis"), "run"),
                f"{server.url}/api/v1/openapi.json",
                *(f"--checks={','.join(CHECKS)}", "--phases=fuzzing", "--seed=1"),
                "--generation-with-security-parameters=false",  # the visitor's are given below
                f"--max-examples={examples}",
                f"--header=Cookie: {visitor.cookie}",
                f"--header=X-CSRFToken: {visitor.http.cookies['csrftoken']}",
            ],
            cwd=tmp_path,
            env={"NO_PROXY": "*"},
            capture_output=True,
            text=True,
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr + server.output
        assert "Traceback" not in server.output
        assert server.sql("SELECT count(*) FROM play_game")[0][0] > len(games) + 1
