"""Scheduling in the admin and in a league, and how an event is announced."""

from datetime import timedelta
from unittest.mock import Mock

import icalendar
import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from game.events import consumers, entrants
from game.events.models import Event
from leaderboard.leagues import membership
from tests.support.events import draw, new_event, played_event
from tests.support.games import new_player, signed_in

TERMS = {
    "title": "Friday",
    "repeats": 7,
    "deals": 2,
    "round_seconds": 15,
    "level": "easy",
    "rules": "standard",
}
IN_ADMIN = TERMS | {"starts_at_0": "2031-05-16", "starts_at_1": "19:00", "is_on": "on"}
IN_LEAGUE = TERMS | {"starts_at": "2031-05-16T19:00", "time_zone": "Asia/Tokyo"}


@pytest.fixture
def host(players):
    staff = new_player(is_staff=True)
    staff.groups.add(Group.objects.get(name="Event hosts"))
    return signed_in(staff)


@pytest.fixture
def league(players):
    membership.join(league := membership.create(players[0], "The office"), players[1])
    return league


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"starts_at_0": "2031-05-13"}, "That time has passed"),
        ({"starts_at_0": "2033-05-13"}, "up to a year ahead"),
        ({"starts_at_0": "2031-03-30", "starts_at_1": "01:30"}, "may not exist"),
        ({"starts_at_0": "9999-12-31", "is_on": ""}, "up to a year ahead"),
        ({"starts_at_0": "0001-01-01", "is_on": ""}, "That time has passed"),
        ({"deals": 11}, "less than or equal to 10"),
        ({"deals": 0}, "greater than or equal to 1"),
        ({"round_seconds": 1}, "greater than or equal to 5"),
    ],
)
def test_an_impossible_schedule_is_refused_with_its_reason(host, settings, wrong, words):
    settings.TIME_ZONE = "Europe/London"
    assert words in host.post("/admin/events/event/add/", IN_ADMIN | wrong).text
    assert not Event.objects.exists()


def test_staff_schedule_once_however_often_they_click_and_can_move_or_stop_it(host, client):
    host.post("/admin/events/event/add/", IN_ADMIN)
    assert "already scheduled" in host.post("/admin/events/event/add/", IN_ADMIN).text
    change = f"/admin/events/event/{Event.objects.get().pk}/change/"
    host.post(change, IN_ADMIN | {"starts_at_1": "20:30"})
    assert 'datetime="2031-05-16T20:30:00+00:00"' in client.get("/").text
    host.post(change, IN_ADMIN | {"is_on": ""})
    assert "Friday</bdi>" not in client.get("/").text
    assert "Off" in host.get("/admin/events/event/").text


def test_a_form_opened_before_the_start_cant_change_an_event_under_way(host, players, noon):
    draw(event := new_event(deals=3), noon, players)
    reply = host.post(f"/admin/events/event/{event.pk}/change/", IN_ADMIN, follow=True)
    assert "its schedule was left as it was" in reply.text
    assert Event.objects.values_list("deals", "dealt", "starts_at").get() == (3, 1, event.starts_at)


def test_staff_can_delete_an_event_that_has_been_played(host, players, noon):
    event = played_event(noon, players)
    host.post(f"/admin/events/event/{event.pk}/delete/", {"post": "yes"})
    assert (Event.objects.count(), players[0].games.count()) == (0, 1)


def test_only_a_leagues_owner_schedules_and_cancels_in_their_own_time(league, players):
    owner, member = map(signed_in, players[:2])
    page = league.get_absolute_url()
    assert member.post(f"{page}events/new/", IN_LEAGUE).status_code == 403
    assert [owner.post(f"{page}events/new/", IN_LEAGUE).status_code for _ in "12"] == [302, 400]
    event = league.events.get()
    assert (event.starts_at.isoformat(), event.time_zone) == (
        "2031-05-16T10:00:00+00:00",
        "Asia/Tokyo",
    )
    assert member.post(page, {"cancel": event.public_id}).status_code == 403
    owner.post(page, {"cancel": event.public_id})
    assert not Event.objects.exists()


def test_a_leagues_event_is_for_its_members_alone_and_isnt_rated(league, players, noon):
    event = new_event(league=league)
    member, outsider = map(signed_in, players[1:3])
    page, route = event.get_absolute_url(), f"/api/v1/events/{event.public_id}"
    for path in (page, f"{page}projector/", f"{page}calendar.ics", route, f"{route}/standings"):
        assert (member.get(path).status_code, outsider.get(path).status_code) == (200, 404)
    for path in ("/", "/events/", "/api/v1/events"):
        assert [str(event.public_id) in each.get(path).text for each in (member, outsider)] == [
            True,
            False,
        ]
    assert outsider.post(f"{route}/join", {}, "application/json").status_code == 404

    noon.move_to(event.starts_at, tick=False)
    entrants.join(event, players[1])
    membership.remove(league, players[0], players[1].pk)
    draw(event, noon, players[:1])
    assert (entrants.racer_of(event, players[1].pk), event.race.is_rated) == (None, False)


def test_the_calendar_file_holds_the_title_as_text_and_repeats_in_its_zone(players, client):
    event = new_event("Cards; chips,\\ and <b>", repeats=7, time_zone="Europe/London")
    calendar = icalendar.Calendar.from_ical(
        client.get(f"{event.get_absolute_url()}calendar.ics").content
    )
    (entry,) = calendar.events
    assert (entry["summary"], entry["rrule"]["freq"]) == (f"Aces Up: {event.title}", ["WEEKLY"])
    assert entry.start == timezone.now() + timedelta(hours=1)
    assert [zone.tz_name for zone in calendar.timezones] == ["Europe/London"]
    assert "<b>" not in client.get("/events/").text


def test_each_date_of_a_repeating_event_is_the_same_entry_in_a_calendar(players, noon, client):
    def entry_of(event):
        reply = client.get(f"{event.get_absolute_url()}calendar.ics")
        return icalendar.Calendar.from_ical(reply.content).events[0]["uid"]

    first = entry_of(event := new_event(repeats=7))
    draw(event, noon, players)
    assert first == entry_of(event.successor) != entry_of(event)


def test_a_moderator_can_delete_a_league_that_has_an_event(league):
    new_event(league=league)
    (staff := new_player(is_staff=True)).groups.add(Group.objects.get(name="Moderators"))
    signed_in(staff).post(f"/admin/leagues/league/{league.pk}/delete/", {"post": "yes"})
    assert not Event.objects.exists()


def test_the_feed_of_a_leagues_event_shuts_out_a_member_who_is_removed(league, players):
    event = new_event(league=league)
    owner, member = sockets = [Mock(player=each.pk, is_host=False) for each in players[:2]]
    membership.remove(league, players[0], players[1].pk)
    state = consumers._EventTicker().advance({event.pk: frozenset(sockets)})[event.pk]
    assert (member in state.barred, owner in state.barred) == (True, False)
