from django import template
from django.conf import settings

from acesup_site.community import markdown, members
from acesup_site.community.assets import picture_url
from acesup_site.community.identity import Identity, last_known_identity

register = template.Library()
register.filter("markdown", markdown.render)
register.filter("picture", picture_url)
register.filter("links_in", Identity.links_in)


@register.simple_tag
def identity() -> Identity:
    return last_known_identity()


@register.simple_tag
def is_members_only() -> bool:
    return settings.MEMBERS_ONLY


@register.simple_tag(takes_context=True)
def is_outsider(context: template.Context) -> bool:
    """A page that is made without a request could be for anyone."""
    request = context.get("request")
    return members.is_outsider(request) if request else settings.MEMBERS_ONLY


@register.simple_tag
def own_languages() -> list[tuple[str, str]]:
    """Each under its own name. Django's tag would translate the names."""
    return list(settings.LANGUAGES)
