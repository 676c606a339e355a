from typing import Any

from django.urls import path

from game.play.consumers import GameConsumer

_game_socket: Any = GameConsumer.as_asgi()

socket_patterns: list[Any] = [path("ws/games/<uuid:game_id>/", _game_socket)]
