from playwright.sync_api import expect

from game.bot.remote import Client
from tests.support.accessibility import faults
from tests.support.games import PASSWORD


def test_a_bot_is_made_given_a_new_token_and_deleted_on_a_phone(visit, server):
    page = visit(320, 640).page
    page.goto("/accounts/signup/?next=/accounts/tokens/")
    page.fill("[name=username]", "Bot keeper")
    page.fill("[name=password1]", PASSWORD)
    page.press("[name=password1]", "Enter")
    page.get_by_label("Name of a new token").fill("Office screen")
    page.get_by_role("button", name="Make token").click()
    page.get_by_label("Name of a new bot").fill("Robbie the Robot")
    page.get_by_role("button", name="Make bot").click()
    expect(page.get_by_role("heading", name="The token for Robbie the Robot")).to_be_visible()
    first = page.input_value("#secret")
    assert faults(page) == []

    page.get_by_role("button", name="Replace token").click()
    page.get_by_role("dialog").get_by_role("button", name="Replace token").press("Enter")
    expect(page.locator("#secret")).not_to_have_value(first)
    with Client(server.url, page.input_value("#secret")) as client:
        assert client.get("players/me")["name"] == "Robbie the Robot"

    page.get_by_role("button", name="Delete bot").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete bot").press("Enter")
    expect(page.get_by_text("Robbie the Robot is deleted")).to_be_visible()
