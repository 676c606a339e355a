"""Races and events follow the visitor's language. What is stored or shared stays English."""

import icalendar
import pytest
from babel.messages import Catalog
from django.test import Client
from django.utils import translation

from game.events.models import Event
from game.events.views import calendar
from game.play.models import Ending
from game.play.verification import Replay
from game.races import moderation
from game.races.models import Race, Racer
from game.races.reasons import REASONS
from game.races.showdowns.recaps import Choice
from game.races.tasks import sweep
from tests.languages.catalogues import compiled
from tests.support.events import new_event, played_event
from tests.support.games import new_player

pytestmark = pytest.mark.usefixtures("eager_tasks")
#: A language that the site doesn't have, so that no real catalogue takes part.
DUTCH = {"Accept-Language": "nl"}
WORDS = {
    "Casual bot": "Losse bot",
    "Daily showdown": "Dagelijks duel",
    "Join at %(url)s": "Doe mee op %(url)s",
    "%(start)s, and daily": "Dagelijks vanaf %(start)s",
    "l j F, H:i T": "j F",
    "They didn't play.": "Niet gespeeld.",
    "A moderator has banned this player.": "Verbannen.",
    "A moderator disqualified it: %(reason)s": "Geschrapt: %(reason)s",
    "Join the room first.": "Ga eerst de kamer in.",
    "Race %(number)s is over": "Wedstrijd %(number)s is voorbij",
    ("%(count)s pt", "%(count)s pts"): ("%(count)s punt", "%(count)s punten"),
}


@pytest.fixture(autouse=True)
def dutch(settings, tmp_path, monkeypatch):
    # The static files may have been collected already, without its catalogue.
    monkeypatch.setattr("acesup_site.static_files.storage._hashed_url", "/static/{}".format)
    catalogue = Catalog("nl", fuzzy=False)
    for english, text in WORDS.items():
        catalogue.add(english, text)
    (folder := tmp_path / "nl/LC_MESSAGES").mkdir(parents=True)
    (folder / "django.mo").write_bytes(compiled(catalogue))
    settings.LANGUAGES = [*settings.LANGUAGES, ("nl", "Nederlands")]
    settings.LOCALE_PATHS = [tmp_path]


@pytest.fixture
def racers(people, race, noon):
    """One who played, and one who didn't. A request in Dutch settles their race."""
    people[0].play(race, ["d", "finish"])
    noon.shift(60)
    with translation.override("nl"):
        sweep()
    return list(Racer.objects.order_by("pk"))


def in_dutch(path):
    return Client(headers=DUTCH).get(path).text


def test_a_room_and_its_reasons_are_worded_for_each_reader(race, racers):
    page = in_dutch(f"/races/{race}/")
    for text in ("Wedstrijd 1 is voorbij", "1 punt<", "0 punten<", "Niet gespeeld."):
        assert text in page
    assert (racers[1].reason, racers[1].reason_code) == ("They didn't play.", "absent")
    assert "They didn&#x27;t play." in Client().get(f"/races/{race}/").text


def test_a_ban_has_a_code_until_it_is_lifted(racers):
    player = racers[0].player
    for is_active, code in [(False, "banned"), (True, "")]:
        player.is_active = is_active
        player.save()
        assert Racer.objects.get(pk=racers[0].pk).reason_code == code
        assert ("Verbannen." in in_dutch(racers[0].race.get_absolute_url())) == bool(code)


@pytest.mark.parametrize(
    ("is_old", "start"), [(False, "Geschrapt:"), (True, "A moderator disqualified it:")]
)
def test_a_moderators_words_stay_as_written_and_the_ruling_can_be_lifted(racers, is_old, start):
    moderator = new_player("Mod")
    moderation.disqualify(moderator, racers[0], "100% <b> & ü?")
    if is_old:
        Racer.objects.update(reason_code="")
    assert f"{start} 100% &lt;b&gt; &amp; ü?" in in_dutch(racers[0].race.get_absolute_url())
    assert "already" in moderation.disqualify(moderator, racers[0], "100% <b> & ü?")
    moderation.approve(moderator, racers[0])
    assert (racers[0].rank, racers[0].reason, racers[0].reason_code) == (1, "", "")


@pytest.mark.parametrize("code", ["", "from_a_later_release?x=1", "wrong_cards?replayed=9"])
def test_a_reason_without_a_usable_code_is_shown_as_stored(code):
    assert REASONS.word(code, "As stored.") == "As stored."


@pytest.mark.parametrize(
    ("entry", "code", "english"),
    [
        ((3, "d", 9), "missing_action?number=2", "Action 2 is missing from the log."),
        ((2, "z", 9), "unknown_action?number=2&action=%27z%27", "Action 2 ('z') is not an action."),
        ((2, "m12", 9), "illegal_action?number=2&action=m12", "Action 2 (m12) is illegal."),
        ((2, "d", 0), "clock_backwards?number=2", "The clock runs backwards at action 2."),
    ],
)
def test_a_damaged_log_has_a_code_that_gives_its_english(people, race, entry, code, english):
    reason = Replay(people[0].game(race), [], [(1, "d", 5), entry]).broken
    assert (reason, reason.code, REASONS.word(code, "")) == (english, code, english)


def test_a_hold_has_the_numbers_of_its_burst(people, race, settings):
    settings.HOLD_UNDER_MS = 1000
    actions = ["d", "u"] * 10 + ["finish"]
    log = [(number, action, 100 * number) for number, action in enumerate(actions, 1)]
    replay = Replay(people[0].game(race), [21], log)
    _, reason = replay.verdict(Ending(version=21, kind="finished", cards_left=52, at_ms=2100))
    assert reason.code == "too_quick?first=1&last=20&each=100"
    assert reason == "Actions 1 to 20 took 100 ms each. That is quicker than a person plays."


def test_pages_name_the_servers_bots_and_the_api_keeps_their_english(people):
    code = people[0].post("races", bots=["casual", "casual"]).json()["id"]
    assert "<bdi>Losse bot 2</bdi>" in in_dutch(f"/races/{code}/")
    room = Client().get(f"/api/v1/races/{code}?lang=nl").json()
    for rows in (room["members"], room["racers"]):
        names = [(each["name"], each["bot_kind"], each["bot_number"]) for each in rows]
        assert names[0][1:] == (None, None)
        assert names[1:] == [("Casual bot", "casual", 1), ("Casual bot 2", "casual", 2)]


def test_the_api_refuses_in_english_unless_its_address_asks(lobby):
    client, route = Client(headers=DUTCH), f"/api/v1/races/{lobby}/start"
    assert "Join the room first." in client.post(route).text
    assert "Ga eerst de kamer in." in client.post(f"{route}?lang=nl").text


def test_an_events_shared_standings_hold_no_language(people, noon):
    with translation.override("nl"):
        event = played_event(noon, [new_player("Ann")])
    assert "Losse bot" in in_dutch(event.get_absolute_url())
    assert "Casual bot" in Client().get(event.get_absolute_url()).text


def test_a_recap_has_each_choice_in_english_and_in_parts(people, noon):
    code = people[0].post("races", bots=["casual"], format="showdown").json()["id"]
    people[0].post(f"races/{code}/start")
    noon.shift(5 + 15)
    choices = people[0].room(code)["showdown"]["recap"]["choices"]
    assert ("No discard", [], 0) in [(c["text"], c["moved"], c["discards"]) for c in choices]
    assert all(each["text"] == Choice(each["moved"], each["discards"]).text for each in choices)
    assert Choice(("AS", "TD"), 2).text == "Moved A♠ 10♦, 2 discards"


def test_a_recap_stored_without_its_parts_still_reads(people, noon):
    code = people[0].post("races", bots=["casual"], format="showdown").json()["id"]
    people[0].post(f"races/{code}/start")
    old = {"text": "1 discard", "players": 2}
    Race.objects.update(recap={"round": 1, "players": 2, "choices": [old], "leaders_table": []})
    (choice,) = people[0].room(code)["showdown"]["recap"]["choices"]
    assert choice == old | {"moved": None, "discards": None}


def test_only_the_default_title_is_translated(people):
    Event.objects.all().delete()
    daily, chosen = new_event("Daily showdown", repeats=1), new_event("Casual bot")
    page = in_dutch("/events/")
    for text in ("<bdi>Dagelijks duel</bdi>", "<bdi>Casual bot</bdi>", "Dagelijks vanaf <time"):
        assert text in page
    assert f">{daily.starts_at.day} " in page
    for event in (daily, chosen):
        state = Client().get(f"/api/v1/events/{event.public_id}?lang=nl").json()
        assert (state["title"], state["has_default_title"]) == (event.title, event is daily)


def test_the_calendar_file_has_the_sites_name_and_the_readers_language(people, rf):
    request = rf.get("/", **{"acesup.site_name": "Card Club"})
    request.user = new_player("Ann")
    with translation.override("nl"):
        reply = calendar(request, event_id=new_event("Daily showdown").public_id)
    (entry,) = icalendar.Calendar.from_ical(reply.content).walk("VEVENT")
    assert entry["summary"] == "Card Club: Dagelijks duel"
    assert entry["description"].startswith("Doe mee op http")


@pytest.mark.parametrize("members_only", [False, True])
def test_only_a_site_with_guests_says_that_no_account_is_needed(lobby, settings, members_only):
    settings.MEMBERS_ONLY = members_only
    (client := Client()).force_login(new_player("Ann"))
    for path in ("/races/", f"/races/{lobby}/", new_event().get_absolute_url()):
        page = client.get(path)
        says_so = "need no account" in page.text or "Nobody needs an account" in page.text
        assert (page.status_code, says_so) == (200, not members_only)
