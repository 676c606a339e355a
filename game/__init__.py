"""Aces Up: the engine, solver and bots with their commands, and the apps that let people play."""
