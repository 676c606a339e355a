"""The reset mail, through a real SMTP server with TLS, from a site behind nginx under a prefix."""

import email.policy
import re
import ssl
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.nginx import Nginx
from tests.support.processes import Server, free_port

SMTP_PASSWORD = "p@ss/word"
ADDRESS = "ada@example.org"

# aiosmtpd doesn't know that a connection which began with TLS is safe for a password.
pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")


@contextmanager
def smtp_server(scheme, port, authority):
    """Yields the mails that it is given. It takes none without TLS and the password."""
    mails = []

    async def keep(server, session, envelope):
        mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"aces", SMTP_PASSWORD.encode()), handled=False)

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    options = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},
    }[scheme]
    options |= {"authenticator": check, "auth_required": True, "server_hostname": "localhost"}
    server = Controller(SimpleNamespace(handle_DATA=keep), "127.0.0.1", port, **options)
    server.start()
    try:
        yield mails
    finally:
        server.stop()


def submit(client, url, **fields):
    page = client.get(url).raise_for_status()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return client.post(page.url, data={"csrfmiddlewaretoken": token, **fields}).raise_for_status()


@pytest.mark.parametrize(("scheme", "prefix"), [("smtp+tls", "/aces"), ("smtp+ssl", "/admin")])
def test_a_reset_link_is_sent_only_to_a_trusted_server_and_works(tmp_path, scheme, prefix):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    mail = {
        "ACESUP_EMAIL_URL": f"{scheme}://aces:{quote(SMTP_PASSWORD, safe='')}@127.0.0.1:{port}",
        "ACESUP_EMAIL_FROM": "Cards <cards@example.org>",
        "SSL_CERT_FILE": str(tmp_path / "authority.pem"),
    }
    with (
        Nginx(tmp_path, prefix) as nginx,
        Server(tmp_path / "site", port=nginx.upstream, **nginx.settings, **mail) as site,
    ):
        assert f"Admin: {nginx.home}admin/" in site.output
        account = {"username": "Ada", "email": ADDRESS, "password1": "a long phrase"}
        submit(nginx.client(), "accounts/signup/", **account)
        client = nginx.client()

        with smtp_server(scheme, port, trustme.CA()) as mails:
            submit(client, "accounts/password/reset/", email=ADDRESS)
        assert mails == []
        assert re.search("ERROR.*ACESUP_EMAIL_URL.*certificate verify failed", site.output)

        with smtp_server(scheme, port, authority) as mails:
            submit(client, "accounts/password/reset/", email=ADDRESS)
        (sent,) = mails
        assert (sent["From"], sent["To"]) == (mail["ACESUP_EMAIL_FROM"], ADDRESS)
        (link,) = re.findall(r"https?://\S+", sent.get_content())
        assert link.startswith(f"{nginx.home}accounts/password/reset/key/")

        new = "another long phrase"
        assert "Password changed" in submit(client, link, password1=new, password2=new).text
        signed_in = submit(client, "accounts/login/", login="Ada", password=new)
        assert "You are signed in as Ada." in signed_in.text
        assert "This link has been used" in client.get(link).text

        logs = site.output + nginx.output + (tmp_path / "access.log").read_text()
        assert not re.search(f"Traceback|p@ss|p%40ss|{link.split('/')[-2]}", logs)
