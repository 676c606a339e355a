"""What the apps share: sockets, live feeds, refusals, the task queue, SQL and CSV. Private."""
