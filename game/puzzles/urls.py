from django.urls import path

from game.puzzles.views import pages, starts, table

urlpatterns = [
    path("", pages.index, name="puzzles"),
    path("next/", starts.next_puzzle, name="next_puzzle"),
    path("daily/", starts.next_daily, name="next_daily_puzzle"),
    path("run/", starts.next_of_run, name="puzzle_run"),
    path("mistakes/", starts.next_mistake, name="next_mistake"),
    path("lessons/<slug:name>/", pages.lesson, name="lesson"),
    path("games/<uuid:game_id>/", table.by_game, name="puzzle_game"),
    path("<str:code>/", table.by_puzzle, name="puzzle"),
]
