import threading
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from django.utils import timezone

from acesup_site.chat import deliveries
from acesup_site.chat.deliveries import RETRY_AFTER, send_due
from acesup_site.chat.models import Address, Delivery
from acesup_site.chat.news import NOTICE
from acesup_site.chat.posts import MOST_NAMES
from acesup_site.community import identity
from acesup_site.operations.cleaning import delete_batch
from game.deals import calendar
from game.deals.models import Day
from game.events.models import Event
from game.play.new_games import start_daily
from game.play.tasks import close_overdue
from leaderboard.leagues import membership
from leaderboard.tasks import verify
from tests.support.decks import WINNABLE, best_line, losing_line
from tests.support.events import new_event
from tests.support.games import new_player, next_day, play, ranked_game
from tests.support.processes import eventually

WIN, HOME = best_line(WINNABLE), "http://aces.test/"
TITLE = "Aces Up · The deal for May 15, 2031 is ready"


def next_morning(clock, days=1):
    day = next_day(clock, days)
    clock.move_to(calendar.closes_at(day.date - timedelta(days=1)), tick=False)
    close_overdue()
    verify()
    return day


def test_the_new_deal_has_yesterdays_people_and_nothing_of_today(day, noon, webhook, new_address):
    new_address()
    ranked_game(noon, WIN, 5, player=new_player("Robot", is_bot=True))
    ranked_game(noon, WIN, 61, "Ann")
    ranked_game(noon, WIN, 70, "@everyone")
    loser = ranked_game(noon, losing_line(WINNABLE), 10, "Cy").results.get()
    ranked_game(noon, losing_line(WINNABLE), 20, "Fourth")
    Day.objects.filter(pk=next_morning(noon).pk).update(title="*Spring*")
    ranked_game(noon, WIN, 1, "Early bird")

    send_due()
    send_due()

    assert webhook.posts() == [
        [
            TITLE,
            "It is called “\uff0aSpring\uff0a”.",
            "Yesterday’s podium:",
            "🥇 Ann · won in 1:01.0",
            "🥈 \uff20everyone · won in 1:10.0",
            f"🥉 Cy · {loser.cards_left} cards left in 0:10.0",
            HOME,
        ]
    ]
    assert Address.objects.get().succeeded_at


def test_the_post_waits_for_yesterdays_last_result(day, noon, webhook, new_address):
    new_address()
    noon.move_to(datetime(2031, 5, 14, 23, 59, tzinfo=UTC), tick=False)
    game = start_daily(new_player("Late"))
    Day.objects.create(date=date(2031, 5, 15), deck=WINNABLE)
    noon.shift(timedelta(minutes=15))
    play(game, WIN)
    for step in (lambda: noon.shift(60), close_overdue, verify):
        send_due()
        assert webhook.posts() == []
        step()
    send_due()
    assert "🥇 Late · won in 15:00.0" in webhook.posts()[0]


def test_a_void_day_has_neither_a_post_nor_a_podium(day, noon, webhook, new_address):
    new_address()
    Day.objects.filter(pk=next_morning(noon).pk).update(void_notice="It leaked.")
    ranked_game(noon, WIN, 61, "Ann")
    send_due()
    next_morning(noon)
    send_due()
    assert webhook.posts() == [["Aces Up · The deal for May 16, 2031 is ready", HOME]]


def test_the_weeks_winners_are_the_sites_or_the_leagues(day, noon, webhook, new_address):
    league = membership.create(member := new_player("Member"), "<!here>")
    new_address(gets_deals=False)
    new_address("league", league=league, gets_deals=False)
    new_address("idle", league=membership.create(new_player(), "Idle"), gets_deals=False)
    new_address("unwanted", gets_deals=False, gets_weeks=False)
    ranked_game(noon, WIN, 61, "Ann")
    points = ranked_game(noon, losing_line(WINNABLE), 9, player=member).results.get().points
    next_morning(noon, 5)

    send_due()

    title, link = "The winners of the week to May 18, 2031", f"{HOME}standings/2031-W20/"
    assert webhook.posts() == [
        [f"Aces Up · {title}", "🥇 Ann · 25 points", f"🥈 Member · {points} points", link]
    ]
    assert webhook.posts("league") == [
        [
            f"Aces Up · \uff1c!here\uff1e · {title}",
            f"🥇 Member · {points} points",
            f"{link}?league={league.public_id}",
        ]
    ]
    assert len(webhook.received) == 2


def test_a_long_tie_is_cut_short_and_says_so(day, noon, webhook, new_address):
    new_address()
    for _ in range(MOST_NAMES + 1):
        ranked_game(noon, WIN, 61)
    next_morning(noon)
    send_due()
    *_, last = lines = webhook.posts()[0][2:-1]
    assert [line[0] for line in lines[:-1]] == ["🥇"] * MOST_NAMES
    assert last == "More players share that place."


def test_an_event_is_announced_to_those_who_can_play_in_it(db, noon, webhook, new_address):
    ours, other = (membership.create(new_player(), name) for name in ("Ours", "Other"))
    new_address()
    new_address("ours", league=ours)
    new_address("other", league=other)
    new_address("unwanted", gets_events=False)
    public = new_event("Open", time_zone="Europe/Berlin")
    new_event("Private", league=ours)
    new_event("Off", is_on=False)
    noon.shift(timedelta(minutes=49))
    send_due()
    assert webhook.received == []

    noon.shift(60)
    send_due()

    assert webhook.posts() == [
        [
            "Aces Up · “Open” is about to start",
            "The first deal is at 3 p.m. (CEST).",
            f"{HOME}events/{public.public_id}/",
        ]
    ]
    assert {kind for kind, body in webhook.received if "Private" in body["title"]} == {"ours"}
    assert [len(webhook.posts(kind)) for kind in ("ours", "other", "unwanted")] == [2, 1, 0]


def test_an_event_that_is_moved_is_announced_again(db, noon, webhook, new_address):
    new_address()
    event = new_event()
    for _ in range(2):
        noon.move_to(event.starts_at - timedelta(minutes=1), tick=False)
        send_due()
        event.starts_at += timedelta(days=7)
        event.save()
    assert len(webhook.posts()) == 2


def test_neither_a_new_address_nor_an_outage_sends_a_backlog(day, noon, webhook, new_address):
    new_address()
    send_due()
    assert webhook.posts() == []
    ranked_game(noon, WIN, 61, "Ann")
    new_event()
    for _ in range(7):
        next_morning(noon)
    noon.shift(timedelta(hours=9))
    send_due()
    assert webhook.posts() == [["Aces Up · The deal for May 21, 2031 is ready", HOME]]


def test_posts_follow_the_sites_name_language_and_domain(
    day, noon, webhook, new_address, monkeypatch, settings
):
    monkeypatch.setattr(identity, "_known", identity.Identity(name="Пасьянс", language="de"))
    settings.DOMAIN = "domain.test"
    new_address()
    new_address("french", language="fr")
    next_morning(noon)
    send_due()
    ((title, link),) = webhook.posts()
    assert "Пасьянс" in title
    assert "15. Mai 2031" in title
    assert link == "https://domain.test/"
    assert "15 mai 2031" in webhook.posts("french")[0][0]


def test_a_failure_is_tried_again_a_few_times(day, noon, webhook, new_address):
    new_address("failing")
    next_morning(noon)
    for tries, pause in enumerate([*RETRY_AFTER, timedelta(hours=9)], 1):
        send_due()
        noon.shift(pause - timedelta(seconds=1))
        send_due()
        assert len(webhook.received) == tries
        noon.shift(1)
    send_due()
    assert len(webhook.received) == len(RETRY_AFTER) + 1
    assert Address.objects.get().error.startswith("The service answered 500")


def test_tries_end_with_a_success_or_when_the_news_is_old(day, noon, webhook, new_address):
    new_address("failing")
    next_morning(noon)
    noon.move_to(new_event().starts_at - timedelta(seconds=30), tick=False)
    send_due()
    webhook.status = 200
    for _ in range(2):
        noon.shift(timedelta(hours=1))
        send_due()
    assert [post[0] == TITLE for post in webhook.posts("failing")] == [True, False, True]
    assert not Address.objects.get().is_failing


def test_a_post_that_may_have_arrived_is_not_sent_again(day, noon, webhook, new_address):
    new_address("dropping")
    next_morning(noon)
    send_due()
    noon.shift(timedelta(hours=1))
    send_due()
    assert len(webhook.received) == 1
    assert "may have arrived" in Address.objects.get().error


def test_a_hanging_service_holds_up_no_other_address_or_worker(
    transactional_db, day, noon, webhook, new_address
):
    def work():
        send_due()
        connection.close()

    new_address("hanging", name="A")
    new_address(name="B")
    next_morning(noon)
    new_event()
    noon.shift(timedelta(minutes=55))
    (worker := threading.Thread(target=work)).start()
    eventually(lambda: len(webhook.posts()) == 2 and webhook.posts("hanging"))

    Address.objects.filter(name="A").delete()  # no lock is held
    send_due()
    assert worker.is_alive()
    webhook.released.set()
    worker.join()
    assert len(webhook.received) == 3


@pytest.mark.parametrize("is_retry", [False, True])
def test_of_two_workers_that_find_a_post_one_sends_it(
    day, noon, webhook, new_address, monkeypatch, is_retry
):
    new_address("failing")
    next_morning(noon)
    if is_retry:
        send_due()
        noon.shift(RETRY_AFTER[0])
    claim = deliveries._claim

    def be_overtaken(*args):
        monkeypatch.setattr(deliveries, "_claim", claim)
        send_due()
        return claim(*args)

    monkeypatch.setattr(deliveries, "_claim", be_overtaken)
    send_due()
    assert len(webhook.received) == 1 + is_retry


def test_records_go_after_a_week_and_addresses_with_their_league(day, noon, new_address):
    league = membership.create(owner := new_player(), "Ours")
    site = new_address()
    new_address("league", league=league)
    next_morning(noon)
    send_due()
    membership.leave(league, owner)
    assert not delete_batch()
    assert Address.objects.get() == Delivery.objects.get().address == site
    noon.shift(timedelta(days=8))
    assert delete_batch()
    assert not Delivery.objects.exists()


def test_a_post_that_a_proxy_gave_up_on_isnt_sent_again(day, noon, webhook, new_address):
    new_address("failing")
    webhook.status = 504
    next_morning(noon)
    for _ in range(2):
        send_due()
        noon.shift(RETRY_AFTER[0])
    assert len(webhook.received) == 1


def test_a_leagues_owner_cant_flood_its_chat(db, noon, webhook, new_address):
    league = membership.create(new_player(), "Club")
    new_address(league=league)
    for number in range(6):
        event = new_event(f"Cup {number}", league=league)
        Event.objects.filter(pk=event.pk).update(starts_at=timezone.now() + NOTICE)
        send_due()
        event.delete()
    assert len(webhook.posts()) == 4


def test_the_daily_showdown_is_announced_in_the_addresss_language(db, noon, webhook, new_address):
    new_address(language="de")
    noon.move_to(new_event("Daily showdown").starts_at - NOTICE, tick=False)
    send_due()
    assert "Täglicher Showdown" in webhook.posts()[0][0]
