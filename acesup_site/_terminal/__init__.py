"""What the commands that need no site have in common."""
