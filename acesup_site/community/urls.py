from django.urls import path, re_path

from acesup_site.community import assets, views

urlpatterns = [
    path("language/", views.switch_language, name="set_language"),
    path("pages/<slug:slug>/", views.page, name="page"),
    path("join/<str:invitation>/", views.join, name="join"),
    path("favicon.ico", assets.favicon),
    path("identity/manifest.webmanifest", assets.manifest, name="manifest"),
    re_path(r"^identity/accent-(?P<digits>[0-9a-f]{6})\.css$", assets.accent, name="accent"),
    path("identity/<slug:name>", assets.picture, name="site_picture"),
]
