from itertools import count

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.test import Client

from game.players.models import Player


def start_by_api(client, **options):
    return client.post("/api/v1/games", {"mode": "daily"}, "application/json", **options)


def start_by_page(client, **options):
    return client.post("/play/", **options)


def outage_after(queries):
    served = count()

    def fail(execute, *query):
        if next(served) >= queries:
            raise OperationalError("server closed the connection unexpectedly")
        return execute(*query)

    return connection.execute_wrapper(fail)


@pytest.mark.parametrize(("start", "started"), [(start_by_api, 200), (start_by_page, 302)])
def test_a_first_game_cut_short_at_any_query_can_be_tried_again(
    transactional_db, day, start, started
):
    for queries in range(100):
        client = Client(enforce_csrf_checks=True)
        headers = {"X-CSRFToken": client.get("/").cookies["csrftoken"].value}
        with outage_after(queries):
            status = start(client, headers=headers).status_code
        if status == started:
            break
        assert (status, start(client, headers=headers).status_code) == (503, started), queries
    assert (status, queries > 5) == (started, True)


def test_a_session_that_ends_during_a_request_is_no_outage(client, day, monkeypatch):
    start_by_api(client)
    hash_of = Player.get_session_auth_hash

    def sign_out_elsewhere(player):
        Session.objects.all().delete()
        return hash_of(player)

    monkeypatch.setattr(Player, "get_session_auth_hash", sign_out_elsewhere)
    assert start_by_api(client).status_code == 400
