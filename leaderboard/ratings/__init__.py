"""Players' ratings, from public showdowns."""
