import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from game.players import names
from game.players.models import Player
from leaderboard.leagues.membership import checked_name
from tests.support.games import new_account, new_player, signed_in

FINE = [
    "Hancock",
    "Zoë",
    "李明",
    "さくら子タロー",
    "Вова",
    "O'Brien-Smith",
    "\u0646\u06cc\u06a9\u200c\u0646\u0627\u0645",
    "प्रियंका",
    "Nguyễn Thị",
    "Ann 👩\u200d🚀",
    "Zoe",
    "Zoe \U0001fa77",  # Unicode 15
    "Zoe \U0001faea",  # Unicode 17
    "Zoe \U0001faff",  # not assigned yet
    "Zoe \U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",  # Scotland
    "<b>bold</b>",
    "=1+1",
    "Expertly",
]


def test_ordinary_names_in_any_script_are_fine_and_distinct(db):
    for name in FINE:
        assert new_player(Player().check_name(name)).name == name
        assert checked_name(name) == name


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [
        ("Hancock", "HANCOCK"),
        ("Hancock", " Han  cock. "),
        ("Hancock", "Hanc0ck"),
        ("Hancock", "H\u0430ncock"),
        ("Hancock", "\uff28ancock"),
        ("Hancock", "Han\u200dcock"),
        ("Hancock", "Hancock\u3164"),
        ("Zoë", "ZOE\u0308"),
        ("Bill", "BiII"),
        ("Amy", "Arny"),
        ("Straße", "STRASSE"),
        ("Вова", "\u0412\u041e\u0412\u0410"),
        ("Bob", "\u0412\u041e\u0412"),
        ("space", "\u0455\u0440\u0430\u0441\u0435"),
    ],
)
def test_another_case_or_a_look_alike_of_a_taken_name_is_refused(db, taken, wanted):
    owner = new_player(taken)
    with pytest.raises(ValidationError, match="taken"):
        Player().check_name(wanted)
    assert owner.check_name(taken.upper()) == taken.upper()


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ("expert", "kept for the site"),
        ("\u0415xpert B0t", "kept for the site"),
        ("0racIe", "kept for the site"),
        ("expert@bots", "kept for the site"),
        ("Casual bot 2", "kept for the site"),
        ("x" * 41, "at most 40"),
        ("...", "a letter or a digit"),
        ("\u3164", "a letter or a digit"),
        ("evil\u202eman", "invisible"),
        ("tag\U000e0067\U000e0062\U000e0073\U000e007f", r"like U\+E0067"),
        ("unassigned\u2065", "invisible"),
        ("nul\0", "invisible"),
        ("x" + "\u0301" * 9, "too many accents"),
    ],
)
def test_a_refusal_names_its_cause(db, wanted, cause):
    with pytest.raises(ValidationError, match=cause):
        Player().check_name(wanted)


@given(st.text(st.characters(codec="utf-8"), max_size=8))
def test_a_stored_name_is_its_own_tidy_form_and_has_keys(text):
    name = names.tidy(text)
    try:
        names.validate(name)
    except ValidationError:
        return
    assert names.tidy(name) == name
    assert all(names.keys(name))


def test_a_guest_or_an_account_is_renamed_and_a_refusal_changes_nothing(db):
    guest, account = new_player(is_guest=True), new_account("Ann")
    assert signed_in(guest).post("/accounts/", {"name": " Zoë "}).status_code == 302
    refused = signed_in(account).post("/accounts/", {"name": "ZOË"})
    assert (refused.status_code, 'value="ZOË"' in refused.text) == (400, True)
    renamed = signed_in(account).post("/accounts/", {"name": "Annie"}, follow=True)
    assert "You now play and sign in as Annie." in renamed.text
    assert set(Player.objects.values_list("name", "username")) == {
        ("Zoë", guest.username),
        ("Annie", "Annie"),
    }


def test_staff_are_held_to_the_same_names(admin_client):
    new_player("Hancock")
    player = new_account("Two Words")
    page = f"/admin/players/player/{player.pk}/change/"
    form = {"username": player.username, "is_active": "on"}
    assert "too much like" in admin_client.post(page, {**form, "name": "Hanc0ck"}).text
    assert admin_client.post(page, {**form, "name": "Three"}).status_code == 302
