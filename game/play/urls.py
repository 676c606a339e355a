from django.urls import path

from game.play import views

urlpatterns = [
    path("play/", views.play_daily, name="play"),
    path("practice/", views.practice, name="practice"),
    path("games/<uuid:game_id>/", views.table, name="table"),
    path("games/<uuid:game_id>/restart/", views.restart, name="restart"),
]
