from django.urls import include, path

from leaderboard import _archive, _downloads, _profile, _replay, _views

urlpatterns = [
    path("leaderboard/", _views.board, name="board"),
    path("leaderboard/<str:date>/", _views.board, name="board"),
    path("standings/", _views.standings, name="standings"),
    path("standings/<str:period>/", _views.standings, name="standings"),
    path("archive/", _archive.archive, name="archive"),
    path("archive/<str:month>/", _archive.archive, name="archive"),
    path("profile/", _profile.page, name="profile"),
    path("players/<int:player_id>/", _profile.page, name="profile"),
    path("replays/<uuid:game_id>/", _replay.page, name="replay"),
    path("leagues/<str:league_id>/days/<str:date>.csv", _downloads.board, name="board_csv"),
    path(
        "leagues/<str:league_id>/standings/<str:period>.csv",
        _downloads.standings,
        name="standings_csv",
    ),
    path("leagues/", include("leaderboard.leagues.urls")),
]
