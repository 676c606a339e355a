"""Django's database sessions, with a cheaper read. Nearly every request begins with one."""

from typing import Any

from django.contrib.sessions.backends import db

from game.common import sql

_READ = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


# The class's name is part of each stored session's signature.
class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = sql.select(_READ, self.session_key, sql.now_as_text())
        return self.decode(found[0][0]) if found else super().load()
