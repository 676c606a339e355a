"""What makes a site its community's own: its identity, pages, languages and members."""
