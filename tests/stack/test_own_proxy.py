"""deploy/own-proxy.yml: the stack behind the host's nginx, which Caddy then trusts."""

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.nginx import Nginx
from tests.support.processes import stock_spares
from tests.support.stack import Stack, compose_config
from tests.support.visitor import Table

OVERRIDE = "deploy/own-proxy.yml"
ROLES = ["web", "worker", "beat", "migrate"]


def configured(folder, *lines):
    (file := folder / ".env").write_text("\n".join(lines))
    return compose_config(file)


@pytest.mark.parametrize(("line", "port"), [("", "8080"), ("ACESUP_LOCAL_PORT=9123", "9123")])
def test_compose_publishes_one_loopback_port_and_asks_for_no_certificate(tmp_path, line, port):
    files = f"COMPOSE_FILE=docker-compose.yml:{OVERRIDE}"
    services = configured(tmp_path, files, "ACESUP_DOMAIN=example.org", line)["services"]
    ports = [each for service in services.values() for each in service.get("ports", [])]
    assert [(each["host_ip"], each["published"]) for each in ports] == [("127.0.0.1", port)]
    assert services["proxy"]["environment"]["SITE_ADDRESS"] == "http://"
    web = services["web"]["environment"]
    assert (web["ACESUP_DOMAIN"], web["ACESUP_PROXIES"]) == ("example.org", "2")


def test_every_role_gets_the_settings_and_only_servers_and_workers_can_call_out(tmp_path):
    config = configured(tmp_path, "ACESUP_PATH_PREFIX=/aces", "ACESUP_MEMBERS_ONLY=1")
    for role in ROLES:
        given = config["services"][role]["environment"]
        assert (given["ACESUP_PATH_PREFIX"], given["ACESUP_MEMBERS_ONLY"]) == ("/aces", "1")
    outward = {name for name, network in config["networks"].items() if not network.get("internal")}
    callers = {
        name for name, each in config["services"].items() if outward & set(each.get("networks", ()))
    }
    assert callers == {"proxy", "web", "worker"}


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("stack"), OVERRIDE, ACESUP_GUESTS_AN_HOUR="1") as stack:
        stock_spares(stack)
        stack.start("proxy")
        yield stack


@pytest.fixture(scope="module", params=["/play", ""])
def nginx(stack, request, tmp_path_factory):
    with Nginx(tmp_path_factory.mktemp("nginx"), request.param, stack.ports["http"]) as nginx:
        stack.variables |= nginx.settings
        stack.start("web0")
        nginx.network = f"127.0.{1 + request.param_index}"  # Redis keeps each address's count
        yield nginx
        stack.kill("web0")


def start_game(client, **headers):
    token = client.get("").raise_for_status().cookies["csrftoken"]
    return client.post(
        "api/v1/games", json={"mode": "practice"}, headers={"X-CSRFToken": token, **headers}
    )


def test_the_site_sees_https_and_each_visitors_own_address(nginx):
    first, same, other = (nginx.client(f"{nginx.network}.{host}") for host in (1, 1, 2))
    started = start_game(first).raise_for_status()
    assert "Secure" in started.headers["Set-Cookie"]
    assert start_game(same, **{"X-Forwarded-For": "127.0.9.9"}).status_code == 429
    assert start_game(other).status_code == 200

    address = nginx.origin.replace("https", "wss") + started.json()["socket"]
    headers = {"Cookie": f"sessionid={first.cookies['sessionid']}", "Origin": nginx.origin}
    with connect(address, ssl=nginx.tls, additional_headers=headers, proxy=None) as socket:
        assert Table(socket).play(["d"])["version"] == 1


def test_health_is_seen_from_inside_and_outside_and_metrics_are_not(stack, nginx):
    stack.await_health("web0")
    assert nginx.client().get("health/ready").text == "Ready.\n"
    token = {"Authorization": f"Bearer {stack.secret('metrics_token')}"}
    assert nginx.client().get("metrics", headers=token).is_client_error


def test_a_proxy_that_names_no_visitor_is_told_so(stack, nginx):
    refused = httpx.get(stack.url, trust_env=False)
    assert (refused.status_code, "must set X-Forwarded-For" in refused.text) == (400, True)
    assert httpx.get(f"{stack.url}/health/ready", trust_env=False).text == "Ready.\n"


def test_only_the_admins_uploads_may_be_large(nginx):
    client = nginx.client()

    def upload(path, size):
        return client.post(path, files={"file": bytes(size)}, follow_redirects=False)

    # Only the site itself would send a stranger to sign in, or miss the CSRF token.
    assert upload("admin/deals/day/import/", 5 * 2**20).status_code in (302, 403)
    assert upload("admin/community/site/1/change/", 2**20).status_code in (302, 403)
    page = client.post("admin/community/page/add/", data={"text": "a" * 65_000})
    assert page.status_code in (200, 403)
    assert upload("practice/", 200_000).status_code == 413
    huge = upload("admin/community/site/1/change/", 6_100_000)
    assert (huge.status_code, "a logo 1 MB" in huge.text) == (413, True)
