"""Tokens, by which a player's bots and scripts sign in."""
