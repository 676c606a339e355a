"""A request that is taken for another site's is told the true cause."""

import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.processes import Server
from tests.support.visitor import Visitor


@pytest.mark.parametrize("path", ["/play/", "/api/v1/games"])
def test_a_player_is_told_of_a_stale_page_or_of_missing_cookies(day, path, caplog):
    client = Client(enforce_csrf_checks=True)
    headers = {"X-CSRFToken": "a" * 32, "Origin": "http://testserver"}
    without_cookies = client.post(path, headers=headers)
    client.get("/")
    stale = client.post(path, headers=headers)

    assert (without_cookies.status_code, stale.status_code) == (403, 403)
    assert "blocking the cookies" in without_cookies.text
    assert "out of date" in stale.text
    assert "cookies" not in stale.text
    assert "CSRF" not in stale.text + without_cookies.text
    assert "ACESUP_DOMAIN" not in caplog.text


def test_a_program_that_leaves_out_the_origin_over_https_is_told_so(day):
    client = Client(enforce_csrf_checks=True)
    token = {"X-CSRFToken": client.get("/").cookies["csrftoken"].value}
    reply = client.post("/api/v1/games", headers=token, secure=True)
    assert (reply.status_code, "Origin header" in reply.json()["detail"]) == (403, True)


def test_behind_a_tls_proxy_that_it_wasnt_told_of_it_names_the_setting(tmp_path):
    with Server(tmp_path) as server:
        visitor = Visitor(server.url)
        # The first is from a proxy that passes Host on. The rest are from ones that replace it.
        form, api, socket = f"https://127.0.0.1:{server.port}", "https://a.test", "https://b.test"
        for _ in range(2):
            for path, origin in [("/play/", form), ("/api/v1/games", api)]:
                reply = visitor.http.post(path, headers={"Origin": origin})
                assert (reply.status_code, "set ACESUP_DOMAIN" in reply.text) == (403, True)
                assert "cookies" not in reply.text
            with pytest.raises(InvalidStatus, match="403"):
                connect(f"ws://127.0.0.1:{server.port}/ws/boards/today/", origin=socket, proxy=None)

        logged = [line for line in server.output.splitlines() if "set ACESUP_DOMAIN" in line]
        assert [line.split("'")[1] for line in logged] == [form, api, socket]
