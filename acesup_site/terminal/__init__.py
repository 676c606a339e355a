"""What the `acesup` commands share. Any app's commands may import it."""
