"""deploy/nginx.conf in a real nginx. Only its name, ports, certificate and prefix are changed."""

import socket
import ssl

import httpx
import trustme

from tests.support.needs import program
from tests.support.processes import ROOT, Process, eventually, free_port

_TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]


class Nginx(Process):
    """It serves ``home`` over TLS, from whatever listens on the port ``upstream``."""

    def __init__(self, folder, prefix="/aces", upstream=None, port=None):
        nginx = program("nginx", "nginx", "/usr/sbin/nginx")
        self.port, self.upstream = port or free_port(), upstream or free_port()
        self.origin = f"https://localhost:{self.port}"
        self.home = f"{self.origin}{prefix}/"
        #: What a site behind it needs.
        self.settings = {
            "ACESUP_DOMAIN": f"localhost:{self.port}",
            "ACESUP_PATH_PREFIX": prefix,
            "ACESUP_PROXIES": "1",
        }

        authority, self.tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        authority.configure_trust(self.tls)
        certificate = authority.issue_cert("localhost")
        certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
        certificate.private_key_pem.write_to_path(folder / "privkey.pem")

        example = (ROOT / "deploy/nginx.conf").read_text()
        for there, here in {
            "/aces/": f"{prefix}/",
            "/etc/letsencrypt/live/example.org": str(folder),
            "example.org": "localhost",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            ":8080": f":{self.upstream}",
        }.items():
            assert there in example
            example = example.replace(there, here)
        paths = "".join(f"{kind}_temp_path {kind};" for kind in _TEMPORARY)
        (file := folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {}\n"
            f"http {{ access_log access.log; {paths}\n{example}}}"
        )
        super().__init__([nginx, "-p", folder, "-c", file, "-e", "stderr"])
        eventually(self._is_listening)

    def client(self, address="127.0.0.1"):
        """For a visitor at one of the loopback addresses. Its URLs start at ``home``."""
        return httpx.Client(
            base_url=self.home,
            transport=httpx.HTTPTransport(verify=self.tls, local_address=address),
            headers={"Origin": self.origin},
            follow_redirects=True,
            trust_env=False,
            timeout=60,
        )

    def _is_listening(self):
        assert self.popen.poll() is None, self.output
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
