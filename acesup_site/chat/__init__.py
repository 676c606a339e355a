"""Posts to a community's chat, and the Atom feed of the same news."""
