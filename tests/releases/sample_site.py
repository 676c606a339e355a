"""A small site with one of everything, made by playing on a release's server for three days.

When a release adds a kind of stored data, add it here before recording that release.
"""

import re

from tests.releases import sample_community, sample_puzzles
from tests.releases.forms import submit
from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.processes import eventually, free_port
from tests.support.visitor import Visitor

DAYS = ["2031-05-12", "2031-05-13", "2031-05-14"]
#: When the stored site is looked at. The last day is still open.
NOW = f"{DAYS[-1]}T14:00"
PINNED_AHEAD = "2031-05-20"
ACCOUNT, STAFF, PASSWORD = "First Account", "operator", "a long phrase"

_PINS = f"""date,seed,deck,rules,title
{DAYS[1]},,{WINNABLE},standard,A pinned deck
{PINNED_AHEAD},plinth otter saffron gravel mosaic,,full-stock,A pinned seed
"""


def build(install):
    """Returns the visitors by role, the paths of their league and race, and their tokens."""
    port, start = free_port(), f"{DAYS[0]}T12:00"
    admin = ["createsuperuser", "--noinput", f"--username={STAFF}", "--email="]
    install.acesup(start, *admin, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    install.acesup(start, "import_deals", "-", text=_PINS)

    with sample_community.webhook() as chat:
        with install.serve(start, port) as server:
            roles = ("account", "guest", "other", "staff")
            visitors = {role: Visitor(server.url) for role in roles}
            account, guest, other, staff = visitors.values()
            league = _first_day(server, **visitors)
            sample_community.set_up(staff)
            sample_community.report(guest, other)
            address = sample_community.add_chat(staff, chat)
            tokens = sample_community.make_tokens(account)
            event = sample_community.schedule_event(staff, "A past event", DAYS[1], "11:00")
            to_come = sample_community.schedule_event(staff, "A later one", PINNED_AHEAD, "11:00")
            account.post(f"events/{to_come}/join")
        with install.serve(f"{DAYS[1]}T11:00", port) as server:
            sample_community.play_event(server, event, [account, guest])
            sample_community.silence_chat(server, staff, address)
    install.acesup(start, "shell", "--command", sample_community.LINK_TO_PROVIDER)
    with install.serve(f"{DAYS[1]}T12:00", port) as server:
        _second_day(server, **visitors)
        install.acesup(start, "bot", f"--url={server.url}", ACESUP_TOKEN=tokens["bot"])
    with install.serve(f"{DAYS[2]}T12:00", port) as server:
        code = _third_day(server, **visitors)
    # The race's time has run out, so the bot's game is stored and the race is settled.
    with install.serve(f"{DAYS[2]}T12:10", port) as server:
        eventually(lambda: visitors["guest"].get(f"races/{code}")["settled"])
        page = visitors["guest"].http.get("/profile/").text
        eventually(lambda: not server.sql("SELECT 1 FROM coach_review WHERE status = 'waiting'"))
        sample_puzzles.play(server, account, guest, staff)
        for visitor in visitors.values():  # it collects their mistakes
            visitor.http.get("/puzzles/").raise_for_status()
    return visitors, league, re.search("/races/results/[^/]+/", page)[0], tokens


def _first_day(server, account, guest, other, staff):
    deck = _deck(server, DAYS[0])
    _play(account, account.start(), [*best_line(deck), "finish"])
    _play(guest, guest.start(), [*losing_line(deck), "finish"])
    with other.table(other.start()) as table:  # left open, to expire with its day
        table.play(["d"])
    submit(account, "/accounts/signup/", username=ACCOUNT, password1=PASSWORD, email="a@aces.test")
    submit(guest, "/accounts/", name="Gäst One")
    submit(staff, "/accounts/login/", login=STAFF, password=PASSWORD)
    league = submit(account, "/leagues/", name="The Sample League")
    submit(guest, re.search("/leagues/join/[^/]+/", account.http.get(league).text)[0])
    return league


def _second_day(server, account, guest, other, staff):
    _play(account, account.start(), ["d", "u", *best_line(WINNABLE), "finish"])
    _play(guest, guest.start(), [*best_line(WINNABLE), "finish"])
    _play(other, other.start(), ["x4", "finish"])
    ((result,),) = server.sql("SELECT max(id) FROM leaderboard_result WHERE cards_left = 51")
    desk = f"/admin/leaderboard/result/{result}/moderate/"
    submit(staff, desk, deed="disqualify", reason="A sample ruling.")
    days = dict(server.sql("SELECT date, id FROM deals_day"))
    submit(staff, f"/admin/deals/day/{days[PINNED_AHEAD]}/look/")  # a sighting
    submit(staff, "/admin/deals/day/", action="regrade", _selected_action=days[DAYS[0]])  # a job
    eventually(lambda: server.sql("SELECT 1 FROM planning_job WHERE finished"))


def _third_day(server, account, guest, other, staff):
    line = best_line(_deck(server, DAYS[2]))
    _play(account, account.start(), [*line, "finish"])
    with guest.table(guest.start()) as table:  # the open game
        table.play(line[:5])

    practice = guest.start("practice", deck=WINNABLE)
    guest.post(f"games/{practice['id']}/advice", kind="hint")
    _play(guest, practice, [*losing_line(WINNABLE), "finish"])
    guest.post(f"games/{practice['id']}/retry", step=3)
    _play(guest, guest.start("practice", day=DAYS[1]), ["d", "finish"])

    code = account.post("races", bots=["casual"])["id"]
    guest.post(f"races/{code}/join")
    account.post(f"races/{code}/start")
    eventually(lambda: account.get(f"races/{code}")["phase"] == "running")
    mine, theirs = (each.get(f"races/{code}")["game"] for each in (account, guest))
    with guest.table(theirs) as table:
        table.play(["d", "d", "finish"])
    ((deck,),) = server.sql(
        "SELECT deck FROM play_game WHERE public_id = ?", mine["id"].replace("-", "")
    )
    with account.table(mine) as table:
        table.play(best_line(deck))
    return code


def _deck(server, day):
    return server.sql("SELECT deck FROM deals_day WHERE date = ?", day)[0][0]


def _play(visitor, game, actions):
    """Play the game to its end, and wait for its result and its review."""
    with visitor.table(game) as table:
        table.play(actions)
    eventually(lambda: visitor.get(f"games/{game['id']}/result")["status"] != "verifying")
    eventually(lambda: visitor.get(f"games/{game['id']}/review")["status"] == "ready")
