"""Judging the endings of daily games, and moderating and auditing the results."""
