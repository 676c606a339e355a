"""The pages of boards, profiles, replays and the archive."""
