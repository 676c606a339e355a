from django.urls import path

from game.coach import _views

urlpatterns = [path("games/<uuid:game_id>/review/", _views.review, name="review")]
