"""A real OpenID provider and a mock of Discord, both on loopback, and a visitor's way through."""

import base64
import hashlib
import json
import ssl
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx

from tests.support import needs
from tests.support.processes import ROOT, Process, free_port

SECRET = "the-right-secret"
CALLBACK = "http://testserver/accounts/oidc/sso/login/callback/"
# Never used, but without one each client would load every root certificate.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def set_out(client, path, **form):
    """Press a provider's button. Returns the address that the browser is sent to."""
    return client.post(path, form)["Refresh"].removeprefix("0; url=")


class OpenIDProvider(Process):
    def __init__(self, callback=CALLBACK):
        node = needs.program("Node", "node")
        if not (ROOT / "node_modules/oidc-provider").is_dir():
            needs.skip("oidc-provider is not installed by `npm ci`")
        port = free_port()
        self.issuer = f"http://127.0.0.1:{port}"
        super().__init__([node, ROOT / "tests/support/openid_provider.mjs", str(port), callback])
        self.wait_for("listening")

    def answer(self, address, refuse=False, **claims):
        """Sign in at the provider. Returns the site's address that it sends the browser back to."""
        form = {"refuse": 1} if refuse else {"claims": json.dumps({"sub": "1", **claims})}
        with httpx.Client(base_url=self.issuer, trust_env=False, verify=_TLS) as browser:
            started = browser.get(address)
            # The jar would drop these as expired, in a test that has moved the clock.
            cookies = [each.partition(";")[0] for each in started.headers.get_list("Set-Cookie")]
            browser.headers["Cookie"] = "; ".join(cookies)
            resume = browser.get(started.headers["Location"], params=form).headers["Location"]
            return browser.get(resume).headers["Location"]

    def sign_in(self, client, form=None, **claims):
        address = set_out(client, "/accounts/oidc/sso/login/", **(form or {}))
        return client.get(self.answer(address, **claims), follow=True)

    def link(self, client, **claims):
        return self.sign_in(client, {"process": "connect"}, **claims)


class MockDiscord(ThreadingHTTPServer):
    """The three routes that a sign-in calls. ``replies`` replaces a path's status and body."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _DiscordHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.user, self.servers, self.asked, self.replies = {}, [], {}, {}

    def sign_in(self, client, servers=(), **user):
        self.user = {"id": "80351110224678912", "username": "nelly", "global_name": None, **user}
        self.servers = servers
        self.asked = dict(parse_qsl(urlsplit(set_out(client, "/accounts/discord/login/")).query))
        query = urlencode({"code": "a-code", "state": self.asked["state"]})
        return client.get(f"{self.asked['redirect_uri']}?{query}", follow=True)


class _DiscordHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        digest = hashlib.sha256(form["code_verifier"].encode()).digest()
        challenge = base64.urlsafe_b64encode(digest).decode().rstrip("=")
        if form["client_secret"] != SECRET:
            self._reply(401, {"error": "invalid_client"})
        elif (form["code"], challenge) != ("a-code", self.server.asked["code_challenge"]):
            self._reply(400, {"error": "invalid_grant"})
        else:
            self._reply(200, {"access_token": "a-token", "expires_in": 604800})

    def do_GET(self):
        if self.headers["Authorization"] != "Bearer a-token":
            self._reply(401, {"code": 0})
        elif self.path == "/users/@me":
            self._reply(200, self.server.user)
        elif "guilds.members.read" not in self.server.asked["scope"].split():
            self._reply(401, {"code": 0})
        elif self.path in [f"/users/@me/guilds/{each}/member" for each in self.server.servers]:
            self._reply(200, {"user": self.server.user, "roles": []})
        else:
            self._reply(404, {"message": "Unknown Guild", "code": 10004})

    def _reply(self, status, body):
        status, body = self.server.replies.get(self.path, (status, body))
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass
