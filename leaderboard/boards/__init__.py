"""A day's board, the standings, points and streaks."""
