import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from acesup_site.chat.models import Address
from leaderboard.leagues import membership
from tests.support.admin_pages import new_moderator
from tests.support.games import new_account, new_player, signed_in

LIST = "/admin/chat/address/"


def save(client, page, **fields):
    return client.post(f"{LIST}{page}/", {"name": "Team", "_save": "1", **fields}, follow=True).text


def send_test(client, address):
    return client.post(f"{LIST}{address.pk}/test/", follow=True).text


def test_staff_add_an_address_and_test_it(admin_client, webhook):
    assert "Send a test" in save(admin_client, "add", new_url=webhook.url())
    address = Address.objects.get()
    assert admin_client.get(f"{LIST}{address.pk}/test/").status_code == 405

    page = send_test(admin_client, address)

    assert "The service accepted the test." in page
    assert "14 May 2031, 12:00" in page
    assert "a moment ago" in send_test(admin_client, address)  # a double click
    assert webhook.posts() == [
        ["Aces Up · A test post", "The site’s news will be posted here.", "http://testserver/"]
    ]


def test_nothing_shows_a_stored_url(admin_client, webhook):
    url = webhook.url("failing")
    pages = [save(admin_client, "add", name="", new_url=url)]
    pages += [save(admin_client, "add", new_url=url)]
    address = Address.objects.get()
    pages += [save(admin_client, f"{address.pk}/change", new_url=f"{url}2")]
    pages += [send_test(admin_client, address)]
    paths = ["", *(f"{address.pk}/{page}/" for page in ("history", "delete", "change"))]
    pages += [admin_client.get(LIST + path).text for path in paths]

    assert "The service answered 500" in pages[-1]
    assert webhook.SECRET not in f"{pages} {list(LogEntry.objects.values())}"
    assert admin_client.get(LIST, {"url__contains": "s3"}).status_code == 400


def test_an_empty_url_keeps_the_stored_one_and_a_new_one_clears_the_error(
    admin_client, webhook, new_address
):
    send_test(admin_client, address := new_address("failing"))
    save(admin_client, f"{address.pk}/change", language="de")
    address.refresh_from_db()
    assert (address.url, address.language) == (webhook.url("failing"), "de")
    assert address.is_failing

    save(admin_client, f"{address.pk}/change", new_url=webhook.url())
    address.refresh_from_db()
    assert (address.url, address.error, address.is_failing) == (webhook.url(), "", False)


def test_a_bad_or_repeated_url_is_not_saved(admin_client, webhook, new_address):
    new_address()
    assert "own machine" in save(admin_client, "add", new_url="syslog://")
    assert "“good” already sends" in save(admin_client, "add", new_url=webhook.url())
    assert Address.objects.count() == 1
    league = membership.create(new_player(), "Ours")
    save(admin_client, "add", new_url=webhook.url(), league=league.pk)
    assert Address.objects.get(name="Team").league == league


def test_a_test_of_a_deleted_address_says_so(admin_client):
    assert "Perhaps it was deleted" in send_test(admin_client, Address(pk=7))


@pytest.mark.parametrize("may_view", [False, True])
def test_it_takes_the_permission(db, webhook, new_address, may_view):
    address, client = new_address(), new_moderator()
    if may_view:
        viewer = new_account("Viewer", is_staff=True)
        viewer.user_permissions.add(Permission.objects.get(codename="view_address"))
        client = signed_in(viewer)
    for path in (LIST, f"{LIST}{address.pk}/change/"):
        reply = client.get(path)
        assert reply.status_code == (200 if may_view else 403)
        assert "Send a test" not in reply.text
        assert webhook.SECRET not in reply.text
    for path in ("add", f"{address.pk}/change", f"{address.pk}/test"):
        assert client.post(f"{LIST}{path}/").status_code == 403
    assert webhook.received == []
