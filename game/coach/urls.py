from django.urls import path

from game.coach import views

urlpatterns = [
    path("games/<uuid:game_id>/review/", views.review, name="review"),
    path("practice/history/", views.history, name="history"),
]
