"""The compose file, the proxy, health, metrics, logs, and moving a site's data."""

import re
import shutil
import ssl
import subprocess

import httpx
import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

from tests.support.processes import ACESUP, Server, environment, eventually
from tests.support.stack import Stack, compose_config
from tests.support.visitor import Table, Visitor

IDENTITY = """
Site.objects.create(name="Büro", logo=b"<svg/>", logo_type="image/svg+xml", logo_hash="1")
Page.objects.create(title="Impressum", slug="imprint", text="Acme")
"""


def test_compose_accepts_the_file_with_nothing_set_and_only_the_proxy_is_reachable():
    services = compose_config()["services"]
    assert [name for name in services if "ports" in services[name]] == ["proxy"]
    for name, service in services.items():
        lasting = name not in ("migrate", "secrets")
        assert ("healthcheck" in service, service["restart"] != "no") == (lasting, lasting)
        secrets = filter(re.compile("SECRET|PASSWORD|TOKEN").search, service.get("environment", {}))
        assert all(each.endswith("_FILE") for each in secrets)


def test_the_services_pass_their_own_health_checks(site):
    for name in ("web0", "worker", "beat"):
        site.await_health(name)
    assert httpx.get(f"http://127.0.0.1:{site.ports['health']}/", trust_env=False).is_success


def test_metrics_need_the_token_and_never_pass_the_proxy(site):
    visitor = Visitor(site.urls[1])
    token = {"Authorization": f"Bearer {site.secret('metrics_token')}"}

    def figures():
        families = text_string_to_metric_families(visitor.http.get("/metrics", headers=token).text)
        samples = (sample for family in families for sample in family.samples)
        return {" ".join([each.name, *each.labels.values()]): each.value for each in samples}

    eventually(lambda: figures()["acesup_sockets games"] == 0)
    before = figures()["acesup_move_seconds_count"]
    with visitor.table(visitor.start("practice")) as table:
        table.play(["d", "d"])
        eventually(lambda: figures()["acesup_move_seconds_count"] == before + 2)
        assert figures()["acesup_sockets games"] == 1
    assert figures()["acesup_worker_silence_seconds"] < 60
    assert visitor.http.get("/metrics").status_code == 403
    for path in ("/metrics", "/metrics/", "/%6detrics"):
        assert visitor.http.get(site.url + path, headers=token).status_code == 404


def test_the_proxy_refuses_a_large_body_and_the_logs_hold_no_seed(site):
    visitor = Visitor(site.url)
    assert visitor.http.post("/api/v1/games", content=bytes(200_000)).status_code == 413
    assert visitor.http.post("/admin/deals/day/import/", files={"f": bytes(200_000)}).is_redirect
    visitor.http.get("/practice/?seed=hush-hush")
    visitor.start("practice", seed="hush-hush")
    with pytest.raises(psycopg.IntegrityError):
        site.sql("INSERT INTO deals_day (seed) VALUES ('hush-hush')")
    logs = "".join(each.output for each in [*site.processes.values(), site.postgres.process])
    assert re.search(r"INFO acesup_site.requests: POST /api/v1/games 200 \d+ ms", logs)
    assert "not-null constraint" in logs
    secrets = [each for row in site.sql("SELECT seed, deck FROM deals_day") for each in row]
    assert not [each for each in ["hush-hush", *secrets] if each in logs]


def test_an_embedded_site_moves_to_a_new_stack_with_tls_and_back_through_a_backup(tmp_path):
    with Server(tmp_path / "embedded", DATABASE_URL="") as embedded:
        visitor = Visitor(embedded.url)
        with visitor.table(visitor.start()) as table:
            table.play(["d", "finish"])
            table.receive("result")
        with visitor.table(game := visitor.start("practice")) as table:
            left_at = table.play(["d"])
        board = visitor.get("days/today/leaderboard")["entries"]
        identity = [*ACESUP, "shell", "--command", IDENTITY]
        subprocess.run(identity, env=environment(embedded.data_dir, DATABASE_URL=""), check=True)
        backup = [*ACESUP, "backup", tmp_path / "site.zip"]
        subprocess.run(backup, env=environment(embedded.data_dir, DATABASE_URL=""), check=True)

    with Stack(tmp_path) as stack:
        domain = stack.variables["ACESUP_DOMAIN"] = f"localhost:{stack.ports['https']}"
        stack.run("migrate", "acesup", "restore", "-", input=(tmp_path / "site.zip").read_bytes())
        stack.run("migrate", "acesup", "check", "--deploy", "--fail-level=WARNING")
        stack.start("web0", "proxy")
        stack.processes["proxy"].wait_for("certificate obtained")
        (authority,) = tmp_path.glob("**/pki/authorities/local/root.crt")
        tls, url = ssl.create_default_context(cafile=authority), f"https://{domain}"
        headers = {"Cookie": visitor.cookie, "Origin": url}
        with httpx.Client(base_url=url, verify=tls, headers=headers, trust_env=False) as client:
            reply = client.get("/api/v1/days/today/leaderboard")
            assert (reply.json()["entries"], bool(reply.json()["me"])) == (board, True)
            assert "max-age=31536000" in reply.headers["Strict-Transport-Security"]
            assert client.get("/identity/logo").content == b"<svg/>"
            token = {"X-CSRFToken": visitor.http.cookies["csrftoken"]}
            reply = client.post("/api/v1/games", json={"mode": "practice"}, headers=token)
            assert reply.status_code == 200, reply.text + stack.processes["web0"].output
            assert "Secure" in reply.headers["Set-Cookie"]
            plain = client.get(f"http://localhost:{stack.ports['http']}/")
            assert plain.headers["Location"].startswith("https://localhost")
        address = f"wss://{domain}{game['socket']}"
        with connect(address, ssl=tls, additional_headers=headers, proxy=None) as socket:
            table = Table(socket)
            assert table.state["columns"] == left_at["columns"]
            table.play(["d"])
        (tmp_path / "site.zip").write_bytes(stack.run("migrate", "acesup", "backup", "-").stdout)

    shutil.rmtree(embedded.data_dir)
    restore = [*ACESUP, "restore", tmp_path / "site.zip"]
    subprocess.run(restore, env=environment(embedded.data_dir, DATABASE_URL=""), check=True)
    moves = "SELECT action FROM play_logentry ORDER BY game_id, number"
    assert embedded.sql(moves)[-4:] == [("d",), ("finish",), ("d",), ("d",)]
    with Server(embedded.data_dir, port=embedded.port, DATABASE_URL=""):
        assert visitor.get(f"games/{game['id']}/replay")["moves"] == ["d", "d"]
        assert visitor.get("days/today/leaderboard")["entries"] == board
        assert "<title>Impressum · Büro</title>" in visitor.http.get("/pages/imprint/").text
        assert visitor.http.get("/identity/logo").content == b"<svg/>"
