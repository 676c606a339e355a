from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from acesup_site.operations.cleaning import delete_batch
from game.events import entrants, lifecycle
from game.events.models import Entrant, Event
from game.events.standings import standings_of
from game.play.models import Game
from game.players.models import Player
from game.races import moderation
from game.races import tasks as race_tasks
from game.races.models import Race
from tests.support.events import advance, draw, new_event, play_deal, played_event
from tests.support.games import PASSWORD, new_account, new_player, signed_in


def points(event):
    return [(each.rank, each.name, each.points) for each in standings_of(event)]


def wait(event, clock, span):
    """As the schedule does."""
    for _ in range(span // timedelta(seconds=15)):
        clock.shift(15)
        advance(event)


def test_points_add_up_and_a_latecomer_joins_at_the_next_deal(players, noon):
    ann, bob, cat, dan, eve = players
    event = new_event(deals=2)
    play_deal(event, noon, [ann, bob, cat, dan])
    assert (event.phase, event.next_deal_at) == ("break", timezone.now() + lifecycle.BREAK)
    play_deal(event, noon, [eve, bob, ann, cat, dan])
    assert points(event) == [
        (1, "Ann", 5),
        (1, "Bob", 5),
        (3, "Eve", 4),
        (4, "Cat", 2),
        (5, "Dan", 0),
    ]
    assert (event.phase, Entrant.objects.count()) == ("finished", 0)
    assert [each.race.number for each in event.drawn.order_by("pk")] == [1, 2]


def test_bots_fill_a_thin_field_and_stay_for_its_later_deals(players, noon):
    event = new_event(deals=2)
    play_deal(event, noon, players[:1])
    draw(event, noon, players)
    assert sorted(event.race.racers.values_list("bot", flat=True))[-4:] == [
        "",
        "casual",
        "expert",
        "novice",
    ]


def test_no_deck_exists_before_the_start_and_only_those_present_are_dealt(players, noon):
    event = new_event()
    entrants.join(event, players[0])
    noon.shift(timedelta(minutes=59))
    assert (advance(event), event.drawn.count()) == ("upcoming", 0)
    draw(event, noon, players[1:])
    assert entrants.racer_of(event, players[0].pk) is None
    assert "You play from the next deal" in signed_in(players[0]).get(event.get_absolute_url()).text


def test_nothing_is_stored_if_nobody_comes_to_an_event_that_repeats(players, noon):
    daily, once = new_event(repeats=1), new_event("Once")
    start = daily.starts_at
    entrants.join(daily, players[0])
    noon.move_to(start, tick=False)
    wait(daily, noon, timedelta(minutes=6))
    assert (daily.phase, daily.next_deal_at) == ("upcoming", start + timedelta(days=1))
    assert advance(once) == "empty"
    assert [each.objects.count() for each in (Event, Entrant, Race, Game)] == [2, 0, 0, 0]


def test_an_event_waits_a_while_for_its_first_player(players, noon):
    noon.move_to((event := new_event()).starts_at, tick=False)
    wait(event, noon, timedelta(minutes=3))
    assert draw(event, noon, players[:1])


def test_an_event_whose_time_passed_in_an_outage_is_missed_and_the_next_is_scheduled(
    players, noon, client
):
    event = new_event(repeats=7)
    noon.shift(timedelta(days=10))
    assert (advance(event), advance(event)) == ("missed", "missed")
    assert "The site was down" in client.get(event.get_absolute_url()).text
    assert Event.objects.current().get().starts_at == event.starts_at + timedelta(days=14)
    noon.shift(timedelta(days=21))
    while delete_batch():
        pass
    assert list(Event.objects.all()) == [event.successor]


def test_after_a_short_outage_the_deal_waits_for_players_to_reconnect(players, noon):
    noon.move_to((event := new_event()).starts_at + timedelta(minutes=2), tick=False)
    entrants.join(event, players[0])
    assert advance(event) == "upcoming"
    draw(event, noon, players[1:])
    assert event.race.racers.count() == 5


def test_a_long_outage_in_the_middle_ends_it_with_the_deals_that_were_played(players, noon, client):
    play_deal(event := new_event(deals=3), noon, players)
    noon.shift(timedelta(hours=1))
    assert advance(event) == "finished"
    assert "after 1 of its 3 deals" in client.get(event.get_absolute_url()).text


def test_a_long_outage_during_a_deal_ends_it_with_that_deal(players, noon):
    draw(event := new_event(deals=3), noon, players)
    noon.shift(timedelta(hours=1))
    assert (advance(event), event.dealt) == ("finished", 1)


def test_a_date_on_which_the_clocks_skip_its_hour_is_left_out(players):
    event = Event(
        starts_at=datetime(2031, 3, 29, 1, 30, tzinfo=UTC), repeats=1, time_zone="Europe/London"
    )
    assert event.next_start(event.starts_at) == datetime(2031, 3, 31, 0, 30, tzinfo=UTC)


def test_a_weekly_event_keeps_its_hour_when_the_clocks_change(players):
    event = Event(
        starts_at=datetime(2031, 10, 24, 18, tzinfo=UTC), repeats=7, time_zone="Europe/London"
    )
    assert event.next_start(event.starts_at) == datetime(2031, 10, 31, 19, tzinfo=UTC)


def test_turning_an_event_off_stops_it_starting_or_ends_it_after_this_deal(players, noon):
    off, running = new_event(is_on=False), new_event("Running")
    draw(running, noon, players)
    Event.objects.update(is_on=False)
    noon.shift(timedelta(hours=1))
    assert (advance(off), advance(running)) == ("off", "finished")


def test_deleting_an_event_ends_its_deal_unrated(players, noon, eager_tasks):
    game, *_ = draw(event := new_event(), noon, players)
    noon.shift(10)
    event.delete()
    race_tasks.sweep()
    assert Race.objects.values_list("settled", "is_rated").get() == (True, False)
    assert signed_in(players[0]).get(game.get_absolute_url(), follow=True).status_code == 200


def test_the_standings_follow_a_disqualification_a_ban_and_a_deletion(players, noon):
    ann, bob, cat, *_ = players
    event = played_event(noon, players)
    staff = new_player(is_staff=True, is_superuser=True)
    moderation.disqualify(staff, entrants.racer_of(event, ann.pk), "Cheating")
    bob.is_active = False
    bob.save()
    assert points(event) == [(1, "Cat", 4), (2, "Dan", 3), (3, "Eve", 2)]
    cat.delete()
    assert points(event) == [(1, "Dan", 3), (2, "Eve", 2)]


def test_signing_in_during_a_deal_that_both_are_playing_leaves_one_game_open(players, noon):
    guest, account = new_player(is_guest=True), new_account("Account")
    _, kept = draw(event := new_event(), noon, [guest, account])
    signed_in(guest).post("/accounts/login/", {"login": "Account", "password": PASSWORD})
    assert entrants.racer_of(event, account.pk).game == kept
    assert (account.games.filter(closed=False).count(), event.entrants.count()) == (1, 1)


@pytest.mark.parametrize(
    ("case", "status", "words"),
    [
        ("full", 409, "is full"),
        ("last deal", 409, "too late"),
        ("over", 410, "is over"),
        ("off", 410, "called off"),
    ],
)
def test_a_join_that_cant_be_is_refused_with_its_reason(
    players, noon, client, monkeypatch, case, status, words
):
    event = new_event(deals=1, is_on=case != "off")
    if case == "full":
        monkeypatch.setattr(entrants, "MOST_ENTRANTS", 1)
        entrants.join(event, players[0])
    elif case != "off":
        (play_deal if case == "over" else draw)(event, noon, players)
    reply = client.post(f"/api/v1/events/{event.public_id}/join", {}, "application/json")
    assert (reply.status_code, words in reply.json()["detail"]) == (status, True)
    assert words in client.post(event.get_absolute_url(), {"do": "join"}, follow=True).text
    assert case == "full" or not Player.objects.filter(is_guest=True).exists()


def test_joining_twice_takes_one_place_and_a_no_show_gives_way_when_it_is_full(
    players, noon, monkeypatch
):
    monkeypatch.setattr(entrants, "MOST_ENTRANTS", 1)
    event = new_event()
    entrants.join(event, players[0])
    entrants.join(event, players[0])
    noon.shift(entrants.HERE_FOR * 2)
    entrants.join(event, players[1])
    assert event.entrants.get().player == players[1]
