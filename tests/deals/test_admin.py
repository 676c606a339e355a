from datetime import timedelta

import pytest

from game.deals.choosing import pin
from game.deals.models import Day
from game.engine import STANDARD, format_deck, shuffle
from game.play.starting import start_daily
from tests.support.games import new_player

DAYS = "/admin/deals/day/"


def add(client, when, seed="aces", rules="standard"):
    return client.post(f"{DAYS}add/", {"date": when, "pinned_seed": seed, "rules": rules})


def test_only_staff_see_the_days(client, day):
    client.force_login(new_player())
    assert client.get(DAYS).url.startswith("/admin/login/")


def test_a_generated_seed_shows_only_once_its_day_has_closed(admin_client, day, noon):
    pages = [DAYS, f"{DAYS}{day.pk}/change/"]
    for page in pages:
        text = admin_client.get(page).text
        assert "Winnable" in text
        assert day.seed not in text
        assert day.deck not in text
    noon.shift(timedelta(hours=12, minutes=15))
    assert all(day.seed in admin_client.get(page).text for page in pages)


@pytest.mark.parametrize("days_on", [0, 40], ids=["over a generated day", "on an empty date"])
def test_staff_pin_a_seed(admin_client, day, days_on, queued, django_capture_on_commit_callbacks):
    when = day.date + timedelta(days=days_on)
    with django_capture_on_commit_callbacks(execute=True):
        assert add(admin_client, when, "Zoë <b>", "full-stock").status_code == 302
    pinned = Day.objects.get(date=when)
    assert (pinned.deck, pinned.rules) == (format_deck(shuffle("Zoë <b>")), "full-stock")
    assert (pinned.pinned, pinned.best) == (True, None)
    assert ("deals.keep_ahead",) in queued
    assert "Zoë &lt;b&gt;" in admin_client.get(DAYS).text


def test_staff_pin_a_seed_from_the_days_own_page(admin_client, day):
    admin_client.post(f"{DAYS}{day.pk}/change/", {"pinned_seed": "aces", "rules": "standard"})
    assert Day.objects.get().deck == format_deck(shuffle("aces"))
    assert 'value="aces"' in admin_client.get(f"{DAYS}{day.pk}/change/").text


def test_a_bad_pin_says_why(admin_client, day):
    tomorrow = pin(day.date + timedelta(days=1), "kept", STANDARD)
    assert "That day is over" in add(admin_client, day.date - timedelta(days=1)).text
    assert "has a pinned seed" in add(admin_client, tomorrow.date).text
    assert "never end" in add(admin_client, "9999-12-31").text
    assert "required" in add(admin_client, day.date, seed=" ").text
    assert "at most 200" in add(admin_client, day.date, seed="x" * 201).text
    assert set(Day.objects.values_list("seed", flat=True)) == {day.seed, "kept"}


def test_a_begun_day_cant_be_changed_or_deleted(admin_client, day):
    start_daily(new_player())
    assert "Someone has begun" in add(admin_client, day.date).text
    change = {"pinned_seed": "aces", "rules": "standard"}
    reply = admin_client.post(f"{DAYS}{day.pk}/change/", change, follow=True)
    assert "Someone has begun" in reply.text
    admin_client.post(f"{DAYS}{day.pk}/delete/", {"post": "yes"})
    admin_client.post(
        DAYS, {"action": "delete_selected", "_selected_action": day.pk, "post": "yes"}
    )
    assert Day.objects.get().deck == day.deck


def test_the_lists_filters_cant_be_used_to_read_a_deck(admin_client, day):
    assert admin_client.get(DAYS, {"pinned__exact": 0, "date__year": 2031}).status_code == 200
    for lookup in ("deck__startswith", "seed__contains", "games__deck__gt"):
        assert admin_client.get(DAYS, {lookup: "4"}).status_code == 400
