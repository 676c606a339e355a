from django.urls import path

from leaderboard.leagues import _views

urlpatterns = [
    path("", _views.leagues, name="leagues"),
    path("join/<str:token>/", _views.invitation, name="invitation"),
    path("<str:league_id>/", _views.league, name="league"),
]
