"""The route names are the ones that allauth looks up."""

from allauth.account import views as allauth
from django.urls import path, re_path, reverse_lazy

from game.players import forms, views
from game.players.views import only_for

_change_password = allauth.PasswordChangeView.as_view(form_class=forms.ChangeForm)
_set_password = allauth.PasswordSetView.as_view(
    form_class=forms.SetForm, success_url=reverse_lazy("account")
)
_reset = allauth.PasswordResetView.as_view(form_class=forms.ResetForm)
_reset_done = allauth.password_reset_from_key_done

urlpatterns = [
    path("", views.account, name="account"),
    path("delete/", views.delete, name="account_delete"),
    path("signup/", only_for(False, views.SignUp.as_view()), name="account_signup"),
    path("login/", only_for(False, views.SignIn.as_view()), name="account_login"),
    path("logout/", only_for(True, allauth.logout), name="account_logout"),
    path("password/change/", only_for(True, _change_password), name="account_change_password"),
    path("password/set/", only_for(True, _set_password), name="account_set_password"),
    path("password/reset/", _reset, name="account_reset_password"),
    path("password/reset/done/", views.ResetSent.as_view(), name="account_reset_password_done"),
    path("password/reset/key/done/", _reset_done, name="account_reset_password_from_key_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.reset_from_link,
        name="account_reset_password_from_key",
    ),
]
