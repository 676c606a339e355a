#!/usr/bin/env python3
"""The `acesup` command, for use from a checkout."""

from acesup_site.cli import main

if __name__ == "__main__":
    main()
