from django.urls import path

from game.races import views

urlpatterns = [
    path("races/", views.index, name="races"),
    path("races/results/<uuid:race_id>/", views.race, name="race"),
    path("races/games/<uuid:game_id>/", views.own_game, name="race_game"),
    path("races/<str:code>/", views.room, name="room"),
]
