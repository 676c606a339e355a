"""Scripts, style sheets and pictures: joined, hashed and compressed when they are first needed.

A wheel and a checkout have no build step, and nobody has to run `collectstatic`.
"""

from acesup_site.static_files.server import static_application

__all__ = ["static_application"]
