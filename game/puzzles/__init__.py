"""Puzzles: positions with a proven win, their ratings, runs, lessons and your own mistakes."""
