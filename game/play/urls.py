from django.urls import path

from game.play import _views

urlpatterns = [
    path("play/", _views.play_daily, name="play"),
    path("practice/", _views.practice, name="practice"),
    path("games/<uuid:game_id>/", _views.table, name="table"),
    path("games/<uuid:game_id>/restart/", _views.restart, name="restart"),
]
