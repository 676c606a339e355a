import uuid
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.test import Client

from acesup_site.operations.cleaning import delete_batch
from game.engine import STANDARD
from game.play.new_games import start_daily, start_practice
from leaderboard.boards.daily import Board
from leaderboard.reports import queue
from leaderboard.reports.models import Report
from tests.support.games import new_account, new_player, ranked_game, signed_in

QUEUE = "/admin/reports/report/"


@pytest.fixture
def suspect(day, noon):
    return ranked_game(noon, ["finish"], 1, "Sus <i>pect")


@pytest.fixture
def moderator(day):
    player = new_account("Mod", is_staff=True)
    player.groups.add(Group.objects.get(name="Moderators"))
    return signed_in(player)


def report(game, reason="cheating", note="", client=None):
    fields = {"reason": reason, "note": note}
    return (client or Client()).post(f"/results/{game.public_id}/report/", fields, follow=True)


def answer(moderator, deed, **text):
    page = f"{QUEUE}{Report.objects.first().pk}/answer/"
    return moderator.post(page, {"deed": deed, **text}, follow=True).text


def test_boards_and_profiles_lead_to_the_form(client, suspect):
    of_game, of_player = f"/results/{suspect.public_id}/", f"/players/{suspect.player_id}/"
    for page, link in [("/leaderboard/", of_game), ("/standings/", of_player), (of_player,) * 2]:
        assert f'href="{link}report/"' in client.get(page).text
        assert "Sus &lt;i&gt;pect" in client.get(f"{link}report/").text
    assert not Report.objects.exists()


def test_a_visitors_report_reaches_the_queue_as_text_and_a_double_click_makes_one(
    suspect, moderator, client
):
    for note in ("<b>Too quick", ""):
        assert "A moderator will look" in report(suspect, note=note, client=client).text
    assert Report.objects.get().note == "<b>Too quick"
    assert "&lt;b&gt;Too quick" in moderator.get(QUEUE).text
    assert moderator.get("/admin/").context["reports"] == 1
    assert f"/replays/{suspect.public_id}/" in moderator.get(QUEUE).text


def test_a_bad_report_says_why_and_keeps_its_note(suspect, client):
    refused = report(suspect, "", "My words")
    assert (refused.status_code, "Choose what is wrong" in refused.text) == (400, True)
    assert "My words" in refused.text
    assert "at most 500" in report(suspect, note="x" * 501).text
    assert report(suspect, client=signed_in(suspect.player)).status_code == 403
    assert report(start_practice(suspect.player, STANDARD)).status_code == 404
    assert client.get(f"/results/{uuid.uuid4()}/report/").status_code == 404
    assert not Report.objects.exists()


def test_one_player_may_send_ten_an_hour(day, client):
    pages = [f"/players/{start_daily(new_player()).player_id}/report/" for _ in range(11)]
    statuses = [client.post(page, {"reason": "name"}).status_code for page in pages]
    assert (statuses, Report.objects.count()) == ([302] * 10 + [429], 10)


@pytest.mark.parametrize(
    ("deed", "outcome", "ranked"),
    [("dismiss", "No action", 1), ("disqualify", "Copied", 0), ("ban", "Banned", 0)],
)
def test_an_answer_acts_once_and_closes_the_reports_of_the_same_thing(
    day, suspect, moderator, deed, outcome, ranked
):
    for reason in ("cheating", "cheating", "name"):
        report(suspect, reason)
    assert outcome in answer(moderator, deed, reason="Copied")
    assert [each.reason for each in queue.waiting()] == ["name"]
    assert Board(day).count_people() == ranked
    assert "closed already" in answer(moderator, "rename", name="Other")
    assert outcome in moderator.get(QUEUE, {"state": "closed"}).text


def test_a_rename_keeps_the_reported_name_on_record(suspect, moderator):
    report(suspect, "name")
    assert "Renamed" in answer(moderator, "rename", name="Polite")
    closed = Report.objects.get()
    assert (closed.name, closed.player.name) == ("Sus <i>pect", "Polite")


def test_a_refused_answer_leaves_the_report_waiting(suspect, moderator):
    report(suspect)
    for deed, text in [("ban", {"reason": " "}), ("rename", {"name": "Mod"})]:
        assert 'class="error"' in answer(moderator, deed, **text)
    assert queue.waiting().count() == 1


def test_only_a_moderator_answers_and_not_about_themselves(day, noon, suspect, moderator):
    report(suspect)
    for other in (Client(), signed_in(new_account("Staff", is_staff=True))):
        answer(other, "dismiss")
        assert other.get(QUEUE).status_code in (302, 403)
    suspect.player.is_staff = True
    suspect.player.save()
    suspect.player.groups.add(Group.objects.get(name="Moderators"))
    answer(signed_in(suspect.player), "dismiss")
    assert queue.waiting().count() == 1
    assert moderator.get(QUEUE, {"game__deck__startswith": "4D"}).status_code == 400


def test_a_report_goes_with_its_subject_or_90_days_after_it_is_closed(suspect, moderator, noon):
    report(suspect, "name")
    answer(moderator, "dismiss")
    report(suspect)
    noon.shift(timedelta(days=91))
    while delete_batch():
        pass
    assert [each.reason for each in Report.objects.all()] == ["cheating"]
    suspect.player.delete()
    assert not Report.objects.exists()


def test_the_admins_menu_leads_a_moderator_to_the_queue(moderator):
    listed = [app["app_label"] for app in moderator.get("/admin/").context["app_list"]]
    assert {"reports", "races"} <= set(listed)
    assert QUEUE in moderator.get("/admin/reports/").text
