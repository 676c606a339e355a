import pytest
from django.test import Client

from game.players.models import Player
from game.races import snapshots
from game.races.models import CODE_LENGTH, CODE_LETTERS, Race, Room
from game.races.tasks import sweep
from tests.support.games import PASSWORD, new_account


def refusal(reply):
    return reply.status_code, reply.json()["detail"]


def hosts(room):
    return [member["host"] for member in room["members"]]


def test_the_socket_and_the_api_describe_a_room_alike(people, lobby):
    for _phase in ("lobby", "countdown"):
        sent, room = snapshots.read_room(Room.objects.get()).public(), people[0].room(lobby)
        assert sent == {key: room[key] for key in sent}
        assert [racer["verdict"] for racer in sent["racers"]] == [None, None]
        people[0].post(f"races/{lobby}/start")


def test_the_host_arranges_the_room_and_nobody_else_can(people, lobby):
    host, guest, stranger = people[:3]
    host.post(f"races/{lobby}/settings", level="hard", rules="aces-only")
    for _ in range(2):
        room = host.post(f"races/{lobby}/bots", bot="casual").json()
    assert [member["name"] for member in room["members"][2:]] == ["Casual bot", "Casual bot 2"]

    bot = f"/api/v1/races/{lobby}/bots/{room['members'][2]['seat']}"
    for other in (guest, stranger):
        replies = [other.post(f"races/{lobby}/start"), other.client.delete(bot)]
        replies += [other.post(f"races/{lobby}/bots", bot="expert")]
        replies += [other.post(f"races/{lobby}/settings", level="easy")]
        assert [reply.status_code for reply in replies] == [403] * 4
    person = f"/api/v1/races/{lobby}/bots/{room['members'][1]['seat']}"
    assert refusal(host.client.delete(person)) == (404, "No bot has that seat.")
    room = host.client.delete(bot).json()
    assert (room["level"], room["rules"], len(room["racers"])) == ("hard", "aces-only", 3)
    assert Player.objects.count() == 2


@pytest.mark.parametrize(
    "body", [{"bots": ["oracle"]}, {"bots": ["casual"] * 8}, {"level": "random"}, {"seed": "x"}]
)
def test_a_room_that_cant_be_is_refused_whole(people, body):
    assert people[0].post("races", **body).status_code == 422
    assert not Room.objects.exists()


def test_when_the_host_leaves_or_stays_away_the_next_person_hosts(people, lobby, noon):
    first, second, third = people[:3]
    third.post(f"races/{lobby}/join")
    noon.shift(71)
    assert hosts(second.room(lobby)) == [False, True, False]
    assert hosts(first.room(lobby)) == [True, False, False]
    first.post(f"races/{lobby}/leave")
    assert hosts(second.room(lobby)) == [True, False]
    assert "takes two" in second.post(f"races/{lobby}/start").json()["detail"]
    third.room(lobby)
    assert second.post(f"races/{lobby}/start").json()["phase"] == "countdown"


def test_a_full_room_says_so_until_a_seat_is_deserted(people, lobby, noon):
    assert [each.post(f"races/{lobby}/join").status_code for each in people[1:8]] == [200] * 7
    assert refusal(people[8].post(f"races/{lobby}/join")) == (
        409,
        "This room is full. It has 8 seats.",
    )
    assert "This room is full" in people[8].client.get(f"/races/{lobby}/").text
    noon.shift(200)
    assert len(people[8].post(f"races/{lobby}/join").json()["members"]) == 8


def test_a_race_starts_once_and_cant_be_rearranged(people, race):
    host = people[0]
    assert refusal(host.post(f"races/{race}/start")) == (409, "The race has already started.")
    assert host.post(f"races/{race}/rematch").status_code == 409
    assert host.post(f"races/{race}/bots", bot="expert").status_code == 409
    assert Race.objects.count() == 1


def test_an_abandoned_room_expires_and_is_forgotten_but_its_race_is_not(
    people, race, noon, eager_tasks
):
    noon.shift(31 * 60)
    page = Client().get(f"/races/{race}/")
    assert (page.status_code, "This room has closed" in page.text) == (410, True)
    assert people[0].post(f"races/{race}/rematch").status_code == 410
    noon.shift(86_400)
    sweep()
    page = Client().get(f"/races/{race}/")
    assert (page.status_code, "no room with that code" in page.text) == (404, True)
    assert Race.objects.get().get_absolute_url() in people[0].client.get("/profile/").text


def test_a_code_is_found_however_it_is_typed(people, lobby):
    typed = f" {lobby[:4]}-{lobby[4:]} ".lower()
    link = f"http://testserver/races/{lobby}"
    for text in (typed, link, f"{link}/?fbclid=x/y", f"{link}#seats", f"Race me: <{link}/>!"):
        assert Client().get("/races/", {"code": text}).url == f"/races/{lobby}/"
    for wrong in ("\0" * 8, "x", "é" * 8):
        assert Client().get("/races/", {"code": wrong}).status_code == 404


def test_a_room_offers_a_name_and_a_way_to_sign_in(people, lobby):
    room = f"/races/{lobby}/"
    assert f"/accounts/login/?next={room}" in Client().get(room).text
    assert Client().post(room, {"name": "Nobody"}).status_code == 403
    assert "You now play as Zoë." in people[0].client.post(room, {"name": "Zoë"}, follow=True).text
    assert "That name is taken." in people[1].client.post(room, {"name": "Zoë"}, follow=True).text
    assert [member["name"] for member in people[1].room(lobby)["members"]].count("Zoë") == 1


def test_codes_cant_be_guessed_at_the_rate_allowed(people, lobby):
    guesses = [Client().get(f"/api/v1/races/{number:08}").status_code for number in range(61)]
    assert guesses == [404] * 60 + [429]
    assert Client().get(f"/races/{lobby}/").status_code == 429
    assert people[1].room(lobby)["phase"] == "lobby"
    a_day, open_rooms = 60 * 24 * 60, 1000
    assert a_day * open_rooms / len(CODE_LETTERS) ** CODE_LENGTH < 0.001


def test_quick_racers_meet_and_after_ten_seconds_bots_fill_in(people, noon):
    first = people[0].post("races/quick").json()
    noon.shift(9)
    second = people[1].post("races/quick").json()
    assert (second["id"], second["phase"], second["fills_in_ms"]) == (first["id"], "lobby", 1000)
    assert people[0].post(f"races/{first['id']}/start").status_code == 409
    noon.shift(1)
    assert people[2].post("races/quick").json()["id"] != first["id"]
    room = people[1].room(first["id"])
    assert room["phase"] == "countdown"
    assert [racer["bot"] for racer in room["racers"]] == [False, False, True, True]


def test_a_ninth_quick_racer_waits_in_a_new_room(people):
    codes = [each.post("races/quick").json()["id"] for each in people]
    assert [codes.count(code) for code in dict.fromkeys(codes)] == [8, 2]


def test_a_guest_who_signs_in_keeps_their_seat_and_game(people, race):
    game = people[1].game(race)
    new_account("Ann")
    people[1].client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    assert (people[1].game(race), people[1].room(race)["racers"][1]["name"]) == (game, "Ann")


def test_the_pages_commands_name_what_is_wrong(people, lobby):
    page = f"/races/{lobby}/"
    assert people[0].client.post(page, {"level": "random"}).status_code == 400
    assert "Only the room’s host" in people[1].client.post(page, {"do": "start"}, follow=True).text
    assert Client().post(page, {"do": "start"}).status_code == 403
    assert people[0].client.post(page, {"remove": 10**30}).status_code == 302
