"""Which language a visitor gets."""

import pytest

from acesup_site.community.models import Site


def language(client, path="/help/", accepts=""):
    return client.get(path, headers={"Accept-Language": accepts})["Content-Language"]


@pytest.mark.parametrize(
    ("accepts", "default", "expected"),
    [
        ("", "en", "en"),
        ("de-AT,en;q=0.5", "en", "de"),
        ("ja,fr-CA;q=0.8,de;q=0.7", "en", "fr"),
        ("en-GB", "de", "en"),
        ("ja", "de", "de"),
        ("*", "es", "es"),
        ("", "es", "es"),
    ],
)
def test_the_browser_comes_before_the_sites_default(client, db, accepts, default, expected):
    Site.objects.create(language=default)
    assert language(client, accepts=accepts) == expected


def test_the_switch_is_remembered_and_returns_to_the_page(client, db):
    back = {"Referer": "http://testserver/help/"}
    reply = client.post("/language/", {"language": "es"}, headers=back)
    assert reply.url == back["Referer"]
    assert reply.cookies["django_language"]["max-age"] >= 365 * 24 * 60 * 60
    assert language(client, accepts="de") == "es"
    page = client.get("/nowhere/").text
    assert '<html lang="es"' in page
    assert ">English</button>" in page


def test_the_admin_is_in_english_and_so_is_the_api_unless_asked(client, db):
    Site.objects.create(language="de")
    assert language(client, "/admin/login/", "de") == "en"
    assert language(client, "/api/v1/nothing", "de") == "en"
    assert language(client, "/api/v1/nothing?lang=fr", "de") == "fr"
    assert language(client, "/api/v1/nothing?lang=../x") == "en"


def test_a_crowds_shared_home_page_is_in_each_visitors_language(client, day, monkeypatch):
    monkeypatch.setattr("game.common.sharing.Shared.CROWD", 0)
    for code in ["de", "fr", "en"]:
        assert f'<html lang="{code}"' in client.get("/", headers={"Accept-Language": code}).text
