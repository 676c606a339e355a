"""Races in lockstep: their rounds, the dealing between them, and their tables' sockets."""
