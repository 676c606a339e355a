from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.utils.functional import lazy
from django.views.generic import TemplateView

from acesup_site import views
from acesup_site.api import api, no_such_route
from acesup_site.community.identity import last_known_identity
from acesup_site.player_data import download
from game.common.links import site_path
from game.players.admin import LimitedLoginForm

admin.site.site_header = admin.site.site_title = lazy(
    lambda: f"{last_known_identity().name} admin", str
)()
admin.site.enable_nav_sidebar = False  # the lists need the width
admin.site.site_url = site_path("/")
admin.site.login_form = LimitedLoginForm

_routes: list[URLPattern | URLResolver] = [
    path("", views.home, name="home"),
    path("help/", TemplateView.as_view(template_name="help.html"), name="help"),
    path("accounts/data.json", download.download, name="own_data"),
    path("accounts/", include("game.players.urls")),
    path("accounts/", include("game.tokens.urls")),
    path("accounts/", include("acesup_site.providers.urls")),
    path("", include("acesup_site.community.urls")),
    path("", include("acesup_site.chat.urls")),
    path("", include("game.play.urls")),
    path("", include("game.coach.urls")),
    path("", include("game.races.urls")),
    path("", include("game.events.urls")),
    path("puzzles/", include("game.puzzles.urls")),
    path("", include("leaderboard.urls")),
    path("api/v1/", no_such_route),
    path("api/v1/", api.urls),
    re_path("^api/v1/", no_such_route),
    path("admin/", admin.site.urls),
]
# Django's script prefix is set for each thread, so workers and feeds would make links without it.
urlpatterns = [path(site_path("/").lstrip("/"), include(_routes))]
