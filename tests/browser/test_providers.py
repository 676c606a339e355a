import json
import subprocess

from playwright.sync_api import expect

from tests.support.accessibility import faults
from tests.support.games import PASSWORD
from tests.support.processes import ACESUP, Server, environment, free_port, prepare
from tests.support.providers import SECRET, OpenIDProvider


def test_a_provider_is_set_up_and_used_on_a_phone_under_a_prefix(visit, tmp_path):
    prepare(tmp_path)
    command = [*ACESUP, "createsuperuser", "--noinput", "--username=Boss", "--email="]
    settings = environment(tmp_path, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    subprocess.run(command, env=settings, check=True, capture_output=True)
    # The site and the provider have different host names, as they would for real.
    site = f"http://aces.test:{(port := free_port())}/aces/"
    callback = f"{site}accounts/oidc/sso/login/callback/"
    options = {"ACESUP_PATH_PREFIX": "/aces", "ACESUP_ALLOWED_HOSTS": "aces.test"}
    with OpenIDProvider(callback) as openid, Server(tmp_path, port=port, **options):
        admin = visit(360, 740, site).page
        admin.goto("admin/providers/provider/add/")
        admin.get_by_label("Username").fill("Boss")
        admin.get_by_label("Password").fill(PASSWORD)
        admin.get_by_role("button", name="Log in").click()
        expect(admin.get_by_text(callback)).to_be_visible()
        admin.get_by_label("Button label").fill("Acme")
        admin.get_by_label("Issuer address").fill(openid.issuer)
        admin.get_by_label("Client ID").fill("aces")
        admin.get_by_label("Secret").fill(SECRET)
        assert admin.evaluate("document.documentElement.scrollWidth") <= 360
        admin.get_by_role("button", name="Save", exact=True).click()
        expect(admin.get_by_text("was added successfully")).to_be_visible()

        player = visit(320, 640, site)
        page = player.page
        page.goto("")
        player.button("Play").click()
        page.wait_for_url("**/games/*/")
        table = page.url
        page.goto("accounts/login/")
        player.button("Continue with Acme").click()
        player.button("Refuse").click()
        player.expect_text("cancelled or refused at Acme")
        assert faults(page) == []

        player.button("Continue with Acme").click()
        page.get_by_label("Claims").fill(json.dumps({"sub": "1", "name": "Boss"}))
        player.button("Allow").click()
        player.expect_text("That name is taken")
        assert faults(page) == []
        page.get_by_label("Name").fill("Ann")
        player.button("Sign up").click()
        player.expect_text("You are signed in as Ann")
        assert page.goto(table).status == 200
        page.goto("accounts/")
        player.expect_text("Acme is linked")
        assert faults(page) == []
