from email import message_from_bytes, policy

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth import get_user
from django.utils import translation

from acesup_site.community.identity import reload_identity
from acesup_site.community.models import Site
from tests.support.games import PASSWORD, new_account

RESET = "/accounts/password/reset/"
EMAIL = {"email": "ann@example.org"}


@pytest.mark.parametrize(
    ("setting", "name", "address"),
    [
        (None, "Müller & Co, Karten", "acesup@localhost"),
        ("aces@example.org", "Müller & Co, Karten", "aces@example.org"),
        ("The Club <club@example.org>", "The Club", "club@example.org"),
    ],
)
def test_the_reset_mail_names_the_site(db, client, settings, mailoutbox, setting, name, address):
    settings.DEFAULT_FROM_EMAIL = setting or settings.DEFAULT_FROM_EMAIL
    Site.objects.create(name="Müller & Co, Karten")
    reload_identity()
    new_account("Ann", **EMAIL)
    client.post(RESET, EMAIL)
    mail = message_from_bytes(mailoutbox[0].message().as_bytes(), policy=policy.default)
    (sender,) = mail["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name, address)
    assert mail["Subject"] == "Reset your Müller & Co, Karten password"
    assert "this Müller & Co, Karten account: Ann" in mail.get_content()


def test_the_reset_mail_is_in_the_visitors_language(db, client, mailoutbox, monkeypatch):
    def tagged(text):
        return f"[{translation.get_language()}] {text}"

    monkeypatch.setattr(translation._trans, "gettext", tagged)
    new_account("Ann", **EMAIL)
    client.post(RESET, EMAIL, headers={"Accept-Language": "de"})
    lines = [mailoutbox[0].subject, *filter(None, mailoutbox[0].body.splitlines())]
    assert [line[:4] for line in lines] == ["[de]", "[de]", "[de]", "http", "[de]"]


def test_a_named_bot_has_no_way_in_by_password(db, client, mailoutbox):
    bot = new_account("Robbie", owner=new_account("Ann"), is_bot=True, **EMAIL)
    reply = client.post("/accounts/login/", {"login": "Robbie", "password": PASSWORD})
    assert ("don’t match" in reply.text, get_user(client).is_authenticated) == (True, False)
    client.post(RESET, EMAIL)
    assert mailoutbox == []
    link = f"{RESET}key/{user_pk_to_url_str(bot)}-{default_token_generator.make_token(bot)}/"
    assert "Ask for another link" in client.get(link).text
