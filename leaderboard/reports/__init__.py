"""Django app: players' reports of names and results, and the moderators' queue of them."""
