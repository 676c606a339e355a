"""Aces Up: the engine and solver, and the Django apps that let people play."""
