import uuid

from django.test import Client

from game.players.models import Player

PARTS = {"game_id": uuid.uuid4(), "event_id": uuid.uuid4(), "code": "BCDFGHJK", "seat": 1}


def test_every_route_that_writes_needs_the_csrf_token(day):
    client = Client(enforce_csrf_checks=True)
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    writes = [
        (verb, path.format(**PARTS)) for path in paths for verb in paths[path] if verb != "get"
    ]
    assert len(writes) >= 12
    client.get("/")
    for verb, path in writes:
        reply = client.generic(verb, path, "{}", "application/json")
        assert (reply.status_code, "X-CSRFToken" in reply.json()["detail"]) == (403, True), path
    assert not Player.objects.exists()

    token = {"X-CSRFToken": client.cookies["csrftoken"].value}
    for verb, path in writes:
        reply = client.generic(verb, path, "{}", "application/json", headers=token)
        assert "X-CSRFToken" not in reply.text, path


def test_the_schema_names_the_sites_cookies_and_asks_only_writes_for_the_token(client, settings):
    settings.SESSION_COOKIE_NAME = "aces"
    schema = client.get("/api/v1/openapi.json").json()
    schemes = schema["components"]["securitySchemes"]

    def ways_in(path, verb):
        choices = schema["paths"][f"/api/v1/{path}"][verb]["security"]
        keyed = [each for each in choices if all(schemes[key]["type"] == "apiKey" for key in each)]
        return [{(schemes[key]["in"], schemes[key]["name"]) for key in each} for each in keyed]

    session, token = {("cookie", "aces")}, {("cookie", "csrftoken"), ("header", "X-CSRFToken")}
    assert ways_in("players/me", "get") == [session, set()]
    assert ways_in("games", "post") == [session | token, token]
