from typing import Any

from django import template

from acesup_site.providers.links import providers_of
from acesup_site.providers.models import Provider

register = template.Library()


@register.simple_tag
def list_providers() -> list[Provider]:
    return list(Provider.objects.all())


@register.inclusion_tag("socialaccount/links.html", takes_context=True)
def provider_links(context: template.Context) -> dict[str, Any]:
    player, providers = context["user"], list_providers()
    linked = set(providers_of(player)) if providers else set()
    return {
        "rows": [(each, each in linked) for each in providers],
        "can_unlink": player.has_usable_password() or len(linked) > 1,
    }
