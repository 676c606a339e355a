from django.urls import path

from game.races import _views

urlpatterns = [
    path("races/", _views.index, name="races"),
    path("races/results/<uuid:race_id>/", _views.race, name="race"),
    path("races/games/<uuid:game_id>/", _views.own_game, name="race_game"),
    path("races/<str:code>/", _views.room, name="room"),
]
