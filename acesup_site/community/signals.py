from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from acesup_site.community.identity import reload_identity
from acesup_site.community.models import Page, Site


@receiver([post_save, post_delete], sender=Site)
@receiver([post_save, post_delete], sender=Page)
def show_change_at_once(raw: bool = False, **_: Any) -> None:
    if not raw:
        reload_identity()
