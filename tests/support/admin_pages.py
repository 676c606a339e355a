"""Using the admin's pages as a browser does, without one."""

from html.parser import HTMLParser

from django.contrib.auth.models import Group

from tests.support.games import new_account, signed_in


def new_moderator(name="Mod"):
    """The client of a member of the ready-made group."""
    player = new_account(name, is_staff=True)
    player.groups.add(Group.objects.get(name="Moderators"))
    return signed_in(player)


class Tab(HTMLParser):
    """A page as it was when it was opened. It can be submitted any time later, and again."""

    def __init__(self, client, path):
        super().__init__()
        self.client, self.path, self.forms, self.links = client, path, [], []
        self.reply = client.get(path, follow=True)
        self.feed(self.reply.text)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "a" and "href" in given:
            self.links.append(given["href"])
        elif tag == "form":
            self.forms.append((given.get("action") or self.path, {}, []))
        elif self.forms and "name" in given:
            _, fields, buttons = self.forms[-1]
            if tag == "button" or given.get("type") == "submit":
                buttons.append((given["name"], given.get("value")))
            elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
                fields[given["name"]] = given.get("value", "on" * ("checked" in given))

    def press(self, button, **typed):
        """``button`` is its value. Returns the text of the page that follows."""
        ((action, form),) = [
            (action, {**fields, name: value})
            for action, fields, buttons in self.forms
            for name, value in buttons
            if value == button
        ]
        return self.client.post(action, {**form, **typed}, follow=True).text
