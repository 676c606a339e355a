from typing import Any

from django.urls import path

from leaderboard.consumers import BoardConsumer

_board_socket: Any = BoardConsumer.as_asgi()

socket_patterns: list[Any] = [path("ws/boards/<str:date>/", _board_socket)]
