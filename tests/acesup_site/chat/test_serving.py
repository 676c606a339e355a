import subprocess

import httpx

from tests.support.databases import query, url_for
from tests.support.processes import ACESUP, Server, environment, eventually, prepare

_SETTINGS = {"ACESUP_PATH_PREFIX": "/aces", "ACESUP_SECRET_KEY": "a key for this test"}
_ADD = """
INSERT INTO chat_address
    (name, url, service, language, gets_deals, gets_weeks, gets_events, origin, since, error)
VALUES (?, ?, 'JSON', '', true, false, true, 'http://aces.test', '2020-01-01 00:00:00', '')
"""
_RESTORE_AND_POST = """
from pathlib import Path
from acesup_site.chat.tasks import post
from acesup_site.operations.backups import restore
restore(Path({backup!r}))
post()
"""


def test_a_real_server_repeats_no_post_after_a_crash_or_a_restore(tmp_path, webhook):
    def acesup(*args):
        subprocess.run([*ACESUP, *args], env=environment(site, **_SETTINGS), check=True)

    def serve():
        return Server(site, **_SETTINGS)

    def add(behaviour):
        query(url_for(site) or site, _ADD, behaviour, webhook.url(behaviour))

    site, backup = tmp_path / "site", tmp_path / "backup.zip"
    prepare(site)
    add("good")
    add("hanging")
    acesup("backup", backup)
    succeeded = "SELECT name FROM chat_address WHERE succeeded_at IS NOT NULL"
    with serve() as server:
        eventually(lambda: server.sql(succeeded) and webhook.posts("hanging"))
        assert (
            f"{server.url}/aces/feed.atom#deal-" in httpx.get(f"{server.url}/aces/feed.atom").text
        )
    assert webhook.posts()[0][-1] == "http://aces.test/aces/"

    add("failing")
    with serve() as server:
        server.wait_for("answered 500")
        assert webhook.SECRET not in server.output
    assert len(webhook.received) == 3

    acesup("shell", "--command", _RESTORE_AND_POST.format(backup=str(backup)))
    assert len(webhook.received) == 3
    assert sorted(server.sql("SELECT url FROM chat_address")) == [
        (webhook.url(),),
        (webhook.url("hanging"),),
    ]
