from tests.support.processes import Server, eventually
from tests.support.showdowns import hurried
from tests.support.visitor import Visitor


def test_a_showdown_goes_on_after_its_last_table_has_closed(tmp_path):
    """Otherwise closing the tab would stop it, and spare a loser their rating."""
    with Server(tmp_path, command=hurried(countdown=0)) as server:
        host = Visitor(server.url)
        room = host.post("races", format="showdown", round_seconds=5, bots=["expert"])
        host.post(f"races/{room['id']}/start")
        with host.table(host.get(f"races/{room['id']}")["game"]):
            pass
        eventually(lambda: server.sql("SELECT 1 FROM races_race WHERE round > 1"))
