"""What every app holds about a player: merging it at sign-in, and downloading it."""
