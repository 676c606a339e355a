from django.urls import include, path

from leaderboard.views import archive, boards, downloads, ladder, profile, replay, report

urlpatterns = [
    path("leaderboard/", boards.board, name="board"),
    path("leaderboard/<str:date>/", boards.board, name="board"),
    path("standings/", boards.standings, name="standings"),
    path("standings/<str:period>/", boards.standings, name="standings"),
    path("ladder/", ladder.page, name="ladder"),
    path("archive/", archive.archive, name="archive"),
    path("archive/<str:month>/", archive.archive, name="archive"),
    path("profile/", profile.page, name="profile"),
    path("players/<int:player_id>/", profile.page, name="profile"),
    path("replays/<uuid:game_id>/", replay.page, name="replay"),
    path("players/<int:player_id>/report/", report.of_player, name="report_player"),
    path("results/<uuid:game_id>/report/", report.of_game, name="report_game"),
    path("leagues/<str:league_id>/days/<str:date>.csv", downloads.board, name="board_csv"),
    path(
        "leagues/<str:league_id>/standings/<str:period>.csv",
        downloads.standings,
        name="standings_csv",
    ),
    path("leagues/", include("leaderboard.leagues.urls")),
]
