from django import template
from django.template.loader import render_to_string

from game.events.models import Event

register = template.Library()


@register.simple_tag
def start_of(event: Event) -> str:
    """Its ``<time>`` element, as a value to put in a sentence."""
    return render_to_string("events/when.html", {"event": event})
