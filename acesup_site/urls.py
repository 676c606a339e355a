from django.contrib import admin
from django.urls import include, path

from acesup_site import _views
from acesup_site._api import api

admin.site.site_header = admin.site.site_title = "Aces Up admin"

urlpatterns = [
    path("", _views.home, name="home"),
    path("", include("game.play.urls")),
    path("", include("leaderboard.urls")),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
]
