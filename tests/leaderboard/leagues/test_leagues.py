import csv
import io
import re

import pytest
from django.test import Client

from game.players.models import Player
from game.tokens.changes import make_read_only
from leaderboard.leagues import membership
from leaderboard.leagues.models import League
from tests.support.games import new_player, ranked_game, signed_in


@pytest.fixture
def league(day, noon):
    """Owned by Owner, with Member in it. Stranger has the day's best result."""
    for seconds, name in enumerate(["Stranger", "Member", "Owner"]):
        player = ranked_game(noon, ["finish"], seconds, name).player
    signed_in(player).post("/leagues/", {"name": ' <b>"Zoë"</b>  & co '})
    league = League.objects.get()
    assert client_of("Member").post(league.invitation_path).url == league.get_absolute_url()
    return league


def client_of(name):
    return signed_in(Player.objects.get(name=name))


def names_in(league):
    return [each.player.name for each in membership.current_members(league)]


def pages_of(league):
    views = ["/leaderboard/", "/standings/month/", "/api/v1/days/today/leaderboard"]
    views.append("/api/v1/standings/month")
    own = ["", "days/today.csv", "standings/month.csv"]
    return [f"{page}?league={league.public_id}" for page in views] + [
        league.get_absolute_url() + page for page in own
    ]


def test_members_rank_among_themselves_and_outsiders_see_nothing(league):
    for page in pages_of(league):
        text = client_of("Member").get(page).text
        assert ("Owner" in text, "Stranger" in text, "<b>&quot;" in text) == (True, False, False)
        assert '"Zoë"</b>' not in text
        for outsider in (Client(), client_of("Stranger")):
            reply = outsider.get(page)
            assert (reply.status_code, "Zoë" in reply.text) == (404, False)
    sheet = client_of("Owner").get(pages_of(league)[2]).json()
    assert [(row["rank"], row["name"]) for row in sheet["entries"]] == [(1, "Member"), (2, "Owner")]
    assert (sheet["me"]["rank"], sheet["histogram"]) == (2, [{"cards_left": 52, "players": 2}])


def test_an_invitation_only_offers_until_it_is_accepted_and_needs_no_account(league):
    visitor = Client()
    assert "2 players" in visitor.get(league.invitation_path).text
    assert len(names_in(league)) == 2
    for _ in range(2):
        visitor.post(league.invitation_path)
    assert len(names_in(league)) == 3


def test_a_removed_member_stays_out_until_a_new_invitation_which_kills_the_old(league):
    owner, member, old = client_of("Owner"), client_of("Member"), league.invitation_path
    owner.post(league.get_absolute_url(), {"remove": membership.members_of(league)[1]})
    assert member.get(league.get_absolute_url()).status_code == 404
    assert "You were removed" in member.post(old).text
    assert member.get(old).status_code == 403

    owner.post(league.get_absolute_url(), {"replace": ""})
    for dead in (old, "/leagues/join/%00/", "/leagues/join/nonsense/"):
        reply = member.post(dead)
        assert (reply.status_code, "Ask for a new one" in reply.text) == (404, True)
    league.refresh_from_db()
    member.post(league.invitation_path)
    assert names_in(league) == ["Owner", "Member"]


def test_only_the_owner_manages_it(league):
    before = League.objects.values().get()
    for change in ({"replace": ""}, {"name": "Mine"}, {"remove": membership.members_of(league)[0]}):
        assert client_of("Member").post(league.get_absolute_url(), change).status_code == 403
    for change in ({"name": " "}, {"remove": "x"}, {"remove": 10**30}, {}):
        assert client_of("Owner").post(league.get_absolute_url(), change).status_code in (302, 403)
    assert (League.objects.values().get(), names_in(league)) == (before, ["Owner", "Member"])


def test_it_passes_on_when_its_owner_goes_and_ends_with_its_last_member(league):
    client_of("Owner").post(league.get_absolute_url(), {"leave": ""})
    client_of("Member").post(league.get_absolute_url(), {"name": "Mine"})
    assert League.objects.get().name == "Mine"
    membership.current_members(league).get().player.delete()
    assert not League.objects.exists()


def test_its_limits_are_explained(league, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    monkeypatch.setattr(membership, "MOST_LEAGUES", 1)
    assert "is full" in client_of("Stranger").post(league.invitation_path).text
    assert "leagues at most" in client_of("Owner").post("/leagues/", {"name": "Another"}).text
    assert League.objects.count() == 1


@pytest.mark.parametrize("page", ["days/today.csv", "standings/all.csv"])
def test_no_name_becomes_a_formula_in_a_download(league, noon, page):
    for name in ["=1+1", "+2", "-3", "@SUM(4)", 'a;"=5', "李明, Jr"]:
        membership.join(league, ranked_game(noon, ["finish"], 9, player=new_player(name)).player)
    reply = client_of("Owner").get(league.get_absolute_url() + page)
    assert reply.headers["Content-Disposition"].startswith("attachment; filename*=utf-8''bzo%C3%AB")
    text = reply.content.decode("utf-8-sig")
    names = [row["name"] for row in csv.DictReader(io.StringIO(text))]
    assert names[2:] == ["'=1+1", "'+2", "'-3", "'@SUM(4)", "a;'\"=5", "李明, Jr"]


def test_a_banned_owner_gives_way_to_the_next_member(league, admin_client):
    Player.objects.filter(name="Owner").update(is_active=False)
    client_of("Member").post(league.get_absolute_url(), {"name": "Ours"})
    assert (League.objects.get().name, names_in(league)) == ("Ours", ["Member"])
    page = admin_client.get(f"/admin/leagues/league/{league.pk}/change/").text
    assert ("Ours" in page, league.invitation in page) == (True, False)


def test_a_member_below_tenth_has_their_own_rows(league, noon):
    for _ in range(10):
        membership.join(league, ranked_game(noon, ["x4", "finish"], 1).player)
    page = client_of("Owner").get(league.get_absolute_url())
    assert ([row.rank for row in page.context["around"]], page.context["me"].name) == (
        [12],
        "Owner",
    )
    assert page.text.count("<bdi>Owner</bdi>") == 3


def test_an_invitation_asks_for_no_account_only_where_there_are_guests(league, settings):
    assert "You need no account" in Client().get(league.invitation_path).text
    settings.MEMBERS_ONLY = True
    page = signed_in(new_player()).get(league.invitation_path).text
    assert ("You can leave at any time." in page, "no account" in page) == (True, False)


@pytest.mark.parametrize("members_only", [False, True])
def test_a_members_token_fetches_the_addresses_on_its_page(league, settings, members_only):
    def fetch(address, name):
        return Client().get(address, headers={"Authorization": f"Bearer {secrets[name]}"})

    settings.MEMBERS_ONLY = members_only
    secrets = {each.name: make_read_only(each, "Script").secret for each in Player.objects.all()}
    page = client_of("Member").get(league.get_absolute_url()).text
    board, standings = re.findall("<code>(http://testserver/api/.*?)</code>", page)
    for address in (board, standings):
        sheet = fetch(address, "Member").json()
        assert {row["name"] for row in sheet["entries"]} == {"Member", "Owner"}
        assert sheet["me"]["name"] == "Member"
        assert fetch(address, "Stranger").status_code == 404
