"""Scheduled showdowns for a whole crowd, of one deal or several."""
