from django.urls import path

from acesup_site.chat import feeds

urlpatterns = [
    path("feed.atom", feeds.feed, name="feed"),
    path("leagues/<str:league_id>/feed.atom", feeds.feed, name="league_feed"),
]
