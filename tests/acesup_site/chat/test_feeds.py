from datetime import timedelta
from xml.etree import ElementTree

from game.play.tasks import close_overdue
from leaderboard.leagues import membership
from tests.support.decks import WINNABLE, best_line
from tests.support.events import new_event
from tests.support.games import new_player, next_day, ranked_game, signed_in


def entries(client, path="/feed.atom", **headers):
    reply = client.get(path, headers=headers)
    assert reply["Content-Type"] == "application/atom+xml; charset=utf-8"
    return [
        {part.tag.partition("}")[2]: part.get("href", part.text) for part in entry}
        for entry in ElementTree.fromstring(reply.content).findall("{*}entry")
    ]


def test_the_feed_has_the_posts_newest_first_and_names_stay_text(client, day, noon):
    ranked_game(noon, best_line(WINNABLE), 61, "<b>Ann</b> & co")
    next_day(noon)
    close_overdue()
    ranked_game(noon, best_line(WINNABLE), 30, "Today's leader")
    event = new_event("Tea\x0b & <cards>")
    noon.shift(timedelta(minutes=55))

    soon, today, yesterday = entries(client)

    assert soon["title"] == "“Tea & <cards>” is about to start"
    assert soon["link"] == f"http://testserver{event.get_absolute_url()}"
    assert today == {
        "id": "http://testserver/feed.atom#deal-2031-05-15",
        "title": "The deal for May 15, 2031 is ready",
        "link": "http://testserver/",
        "published": "2031-05-15T00:15:00+00:00",
        "updated": "2031-05-15T00:15:00+00:00",
        "summary": "<p>Yesterday’s podium:</p>"
        "<p>🥇 &lt;b&gt;Ann&lt;/b&gt; &amp; co · won in 1:01.0</p>",
    }
    assert yesterday["id"].endswith("#deal-2031-05-14")


def test_each_visitor_gets_their_language_under_the_same_ids(client, day):
    (english,), (german,) = entries(client), entries(client, accept_language="de")
    assert "May 14, 2031" in english["title"]
    assert "14. Mai 2031" in german["title"]
    assert english["id"] == german["id"]


def test_only_its_members_read_of_a_league(client, day, noon):
    ann = new_player("Ann")
    league = membership.create(ann, "Hidden")
    ranked_game(noon, best_line(WINNABLE), 10, "Outsider")
    ranked_game(noon, best_line(WINNABLE), 20, player=ann)
    next_day(noon)
    close_overdue()
    new_event("Private", league=league)
    noon.shift(timedelta(minutes=55))
    path, member = f"/leagues/{league.public_id}/feed.atom", signed_in(ann)

    event, deal, _ = entries(member, path)

    assert "Private" in event["title"]
    assert "🥇 Ann" in deal["summary"]
    assert "Outsider" not in deal["summary"]
    assert "Private" not in member.get("/feed.atom").text
    assert client.get(path).status_code == 404
    assert signed_in(new_player()).get(path).status_code == 404


def test_the_feed_is_worked_out_once_a_minute(client, day, noon, django_assert_num_queries):
    unchanged = {"If-None-Match": client.get("/feed.atom")["ETag"]}
    with django_assert_num_queries(0):
        assert client.get("/feed.atom", headers=unchanged).status_code == 304
    day.title = "Renamed"
    day.save()
    noon.shift(60)
    assert "Renamed" in client.get("/feed.atom", headers=unchanged).text


def test_a_site_with_no_days_has_an_empty_feed(client, db):
    assert entries(client) == []
