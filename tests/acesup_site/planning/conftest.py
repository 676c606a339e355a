from datetime import timedelta
from html.parser import HTMLParser

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from acesup_site.planning.jobs import step_one
from game.deals import calendar
from tests.support.games import new_account, signed_in


class OpenForm(HTMLParser):
    """The form of a page that has the field ``having``, as a browser's tab holds it."""

    def __init__(self, client, page, having):
        super().__init__()
        self.client, self.path, self.forms = client, page.request["PATH_INFO"], []
        self.feed(page.text)
        self.action, self.fields = next(form for form in self.forms if having in form[1])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append((attrs.get("action") or self.path, {}))
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.forms[-1][1][self.select] = [attrs["value"]]
        elif tag == "input" and attrs.get("type") not in ("checkbox", "submit", "file", "search"):
            self.forms[-1][1].setdefault(attrs["name"], []).append(attrs.get("value", ""))

    def send(self, follow=True, **typed):
        return self.client.post(self.action, self.fields | typed, follow=follow)


class Staff:
    """A member of one of the ready-made groups, at the admin's list of days."""

    def __init__(self, name, group):
        self.player = new_account(name, is_staff=True)
        self.player.groups.add(Group.objects.get(name=group))
        self.client = signed_in(self.player)

    def get(self, path="", **query):
        return self.client.get(f"/admin/deals/day/{path}", query)

    def post(self, path="", **fields):
        return self.client.post(f"/admin/deals/day/{path}", fields, follow=True)

    def form(self, page, having="seen"):
        return OpenForm(self.client, self.get(page) if isinstance(page, str) else page, having)

    def add(self, when, **fields):
        return self.post("add/", date=when, **{"rules": "standard", **fields})

    def act(self, action, *days, **fields):
        return self.post(action=action, _selected_action=[day.pk for day in days], **fields)


@pytest.fixture
def editor(db, noon):
    return Staff("Editor", "Seed editors")


@pytest.fixture
def moderator(db, noon):
    return Staff("Referee", "Moderators")


@pytest.fixture
def ahead(noon):
    return lambda days: calendar.today() + timedelta(days=days)


@pytest.fixture
def work():
    def work():
        while step_one():
            pass

    return work


@pytest.fixture
def history():
    def history(day):
        entries = LogEntry.objects.filter(object_repr=str(day)).order_by("pk")
        return [f"{entry.user}: {entry.change_message}" for entry in entries]

    return history
