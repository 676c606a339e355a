from typing import Any

from django.urls import path

from game.races.consumers import RoomConsumer

_room_socket: Any = RoomConsumer.as_asgi()

socket_patterns: list[Any] = [path("ws/races/<str:code>/", _room_socket)]
