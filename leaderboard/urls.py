from django.urls import path

from leaderboard import _views

urlpatterns = [
    path("leaderboard/", _views.board, name="board"),
    path("leaderboard/<str:date>/", _views.board, name="board"),
]
