from django.urls import path

from game.tokens import views

urlpatterns = [path("tokens/", views.tokens, name="tokens")]
