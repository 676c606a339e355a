"""Running the site: its address, socket authentication, and embedded mode's worker and layer."""
