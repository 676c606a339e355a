from django import template

from acesup_site.community.identity import Identity, last_known_identity

register = template.Library()


@register.simple_tag
def identity() -> Identity:
    return last_known_identity()
