"""The route names are the ones that allauth looks up."""

from allauth.account.views import logout, password_reset_from_key_done
from django.urls import path, re_path

from game.players import views
from game.players.views import only_for

urlpatterns = [
    path("", views.account, name="account"),
    path("delete/", views.delete, name="account_delete"),
    path("signup/", only_for(False, views.SignUp.as_view()), name="account_signup"),
    path("login/", only_for(False, views.SignIn.as_view()), name="account_login"),
    path("logout/", only_for(True, logout), name="account_logout"),
    path(
        "password/change/",
        only_for(True, views.ChangePassword.as_view()),
        name="account_change_password",
    ),
    path("password/reset/", views.Reset.as_view(), name="account_reset_password"),
    path("password/reset/done/", views.ResetSent.as_view(), name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.ResetFromLink.as_view(),
        name="account_reset_password_from_key",
    ),
]
