from django.contrib import admin
from django.urls import include, path, re_path

from acesup_site import _views
from acesup_site._api import api, no_such_route

admin.site.site_header = admin.site.site_title = "Aces Up admin"

urlpatterns = [
    path("", _views.home, name="home"),
    path("", include("game.play.urls")),
    path("", include("game.coach.urls")),
    path("", include("leaderboard.urls")),
    path("api/v1/", no_such_route),
    path("api/v1/", api.urls),
    re_path("^api/v1/", no_such_route),
    path("admin/", admin.site.urls),
]
