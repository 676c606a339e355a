"""allauth's usual addresses and names, and a page of ours below each."""

from django.urls import path

from acesup_site.providers import views
from acesup_site.providers.models import Kind

_STEPS = [("", views.login), ("callback/", views.callback), ("finish/", views.finish)]
_KINDS: list[tuple[str, dict[str, str]]] = [
    ("oidc/<slug:slug>", {"kind": Kind.OPENID}),
    ("discord", {"kind": Kind.DISCORD, "slug": "discord"}),
]

urlpatterns = [
    *(
        path(f"{start}/login/{end}", view, fixed, name=f"{fixed['kind']}_{view.__name__}")
        for start, fixed in _KINDS
        for end, view in _STEPS
    ),
    path("unlink/<slug:slug>/", views.unlink, name="provider_unlink"),
]
