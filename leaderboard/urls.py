from django.urls import path

from leaderboard import _archive, _views

urlpatterns = [
    path("leaderboard/", _views.board, name="board"),
    path("leaderboard/<str:date>/", _views.board, name="board"),
    path("archive/", _archive.archive, name="archive"),
    path("archive/<str:month>/", _archive.archive, name="archive"),
]
