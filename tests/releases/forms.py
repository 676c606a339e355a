"""Sending a page's form as a visitor."""

import re


def submit(visitor, path, files=None, **fields):
    """Post a form that must be accepted. Returns the path that it leads to."""
    reply = visitor.http.post(path, data=fields, files=files)
    assert reply.status_code == 302, (path, reply.text)
    # Signing in replaces the token.
    visitor.http.headers["X-CSRFToken"] = re.search("csrftoken=([^;]+)", visitor.cookie)[1]
    return reply.headers["Location"]
