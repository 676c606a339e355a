from django.urls import path

from game.events import views

urlpatterns = [
    path("events/", views.index, name="events"),
    path("events/<uuid:event_id>/", views.event, name="event"),
    path("events/<uuid:event_id>/projector/", views.projector, name="projector"),
    path("events/<uuid:event_id>/calendar.ics", views.calendar, name="event_calendar"),
]
