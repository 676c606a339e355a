"""The route names are the ones that allauth looks up."""

from allauth.account import views
from django.urls import path, re_path

from game.players import _account, _allauth
from game.players._account import only_for

urlpatterns = [
    path("", _account.account, name="account"),
    path("delete/", _account.delete, name="account_delete"),
    path("signup/", only_for(False, _allauth.SignUp.as_view()), name="account_signup"),
    path("login/", only_for(False, _allauth.SignIn.as_view()), name="account_login"),
    path("logout/", only_for(True, views.logout), name="account_logout"),
    path(
        "password/change/",
        only_for(True, _allauth.ChangePassword.as_view()),
        name="account_change_password",
    ),
    path("password/reset/", _allauth.Reset.as_view(), name="account_reset_password"),
    path("password/reset/done/", _allauth.ResetSent.as_view(), name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        views.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        _allauth.ResetFromLink.as_view(),
        name="account_reset_password_from_key",
    ),
]
