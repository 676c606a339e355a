"""The sample site's identity, pages, chat, provider, tokens, reports and events."""

import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from tests.releases.forms import submit
from tests.support.processes import eventually

PAGE = "/pages/rules/"
_LOGO = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle r="4"/></svg>'
_EVENT = {"repeats": 0, "deals": 1, "round_seconds": 20, "level": "easy", "rules": "standard"}
# Signing in would need Discord itself.
LINK_TO_PROVIDER = """
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth import get_user_model
account = get_user_model().objects.get(email="a@aces.test")
SocialAccount.objects.create(user=account, provider="discord", uid="200000000000000002")
"""


def set_up(staff):
    site = "/admin/community/site/1/change/"
    looks = {"name": "Sample Club", "accent": "#0055aa", "announcement": "Cake at **four**."}
    submit(staff, site, {"new_logo": ("logo.svg", _LOGO)}, language="en", **looks)
    for language, title in [("en", "House rules"), ("de", "Hausordnung")]:
        page = {"title": title, "text": f"## {title}", "slug": "rules", "place": 0}
        submit(staff, "/admin/community/page/add/", language=language, is_published="on", **page)
    client = {"client_id": "100000000000000001", "new_secret": "a sample secret"}
    submit(staff, "/admin/providers/provider/add/", kind="discord", label="Discord", **client)


class _Accepting(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200)
        self.end_headers()

    def log_message(self, *_):
        """Keep the output quiet."""


@contextmanager
def webhook():
    """The Apprise URL of a chat on loopback."""
    with HTTPServer(("127.0.0.1", 0), _Accepting) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"json://127.0.0.1:{server.server_port}/sample"
        finally:
            server.shutdown()


def add_chat(staff, url):
    """Returns the path of the address's form."""
    address = {"name": "#games", "new_url": url, "gets_deals": "on"}
    return submit(staff, "/admin/chat/address/add/", _continue="on", **address)


def silence_chat(server, staff, address):
    """Once it has had a post. Whoever opens the record must not post to a port that is gone."""
    eventually(lambda: server.sql("SELECT 1 FROM chat_address WHERE succeeded_at IS NOT NULL"))
    submit(staff, address, name="#games")
    assert not server.sql("SELECT 1 FROM chat_address WHERE gets_deals + gets_weeks + gets_events")


def make_tokens(account):
    """Returns the secrets of a named bot's token and of a read-only one."""
    forms = {"bot": {"name": "Robbie"}, "script": {"label": "A script"}}
    pages = {kind: account.http.post("/accounts/tokens/", data=forms[kind]) for kind in forms}
    return {kind: re.search("acesup_[0-9a-f]{64}", page.text)[0] for kind, page in pages.items()}


def report(reporter, other):
    path = f"/players/{other.get('players/me')['id']}/report/"
    submit(reporter, path, reason="other", note="A sample report.")


def schedule_event(staff, title, day, time):
    """Returns its id."""
    start = {"starts_at_0": day, "starts_at_1": time}
    submit(staff, "/admin/events/event/add/", title=title, is_on="on", **start, **_EVENT)
    return next(each["id"] for each in staff.get("events")["events"] if each["title"] == title)


def play_event(server, event, players):
    """Each player gets ready, and then ends their game. It is rated, as it is public."""
    route = f"events/{event}"
    for player in players:
        player.post(f"{route}/join")
    for player in players:
        game = eventually(lambda player=player: player.get(route)["game"])
        with player.table(game) as table:
            while not table.state["legal"]:
                table.receive("state")
            table.play(["d", "finish"])
    eventually(lambda: players[0].get(route)["phase"] == "finished", 120)
    eventually(lambda: server.sql("SELECT 1 FROM ratings_rating"))
