from django.urls import path

from leaderboard.leagues import views

urlpatterns = [
    path("", views.leagues, name="leagues"),
    path("join/<str:token>/", views.invitation, name="invitation"),
    path("<str:league_id>/", views.league, name="league"),
    path("<str:league_id>/events/new/", views.new_event, name="new_league_event"),
]
