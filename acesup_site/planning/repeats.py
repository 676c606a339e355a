"""Acting once on a form that arrives twice, as after a double click or a dropped connection.

Each drawing of a page masks its CSRF token differently, so the same fields mean the same form.
"""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from acesup_site.planning.models import Submission

_KEPT = timedelta(days=1)


def once(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Make a POST one transaction. If it succeeds, a repeat of it only gets the same answer."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with transaction.atomic():
            # A repeat that arrives while the first is at work waits here.
            last, _ = Submission.objects.select_for_update().get_or_create(pk=_sender(request))
            if answer := answer_if_repeated(request):
                return answer
            earlier = len(_waiting(request))
            response = view(request, *args, **kwargs)
            said = _waiting(request)[earlier:]
            last.form, last.at = "", timezone.now()
            if "Location" in response and all(each.level < messages.WARNING for each in said):
                last.form, last.led_to = _form(request), response["Location"]
                last.said = " ".join(map(str, said))
            last.save()
        Submission.objects.filter(at__lt=timezone.now() - _KEPT).delete()
        return response

    return guarded


def answer_if_repeated(request: HttpRequest) -> HttpResponse | None:
    last = Submission.objects.filter(pk=_sender(request), form=_form(request)).first()
    if last is None:
        return None
    if last.said and last.said not in map(str, _waiting(request)):
        messages.success(request, f"Already done. {last.said}")
    return HttpResponseRedirect(last.led_to)


def _waiting(request: HttpRequest) -> list[Message]:
    """The messages for the next page, which still gets them."""
    storage: Any = messages.get_messages(request)
    waiting, storage.used = list(storage), False
    return waiting


def _sender(request: HttpRequest) -> str:
    return _digest(request.session.session_key)


def _form(request: HttpRequest) -> str:
    return _digest((request.get_full_path(), list(request.POST.lists())))


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()
