"""Sending each post to each address at most once.

A worker claims a post in the database before it sends it, and gives it back only after a try that
is known to have failed. So if the worker dies in between, the post is lost and not repeated.
"""

import logging
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import timedelta
from itertools import islice

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone, translation

from acesup_site.chat.failures import Failure
from acesup_site.chat.models import Address, Delivery
from acesup_site.chat.news import News, current_news
from acesup_site.chat.posts import Writer
from acesup_site.chat.quoting import inert
from acesup_site.chat.services import Message, send
from acesup_site.community.identity import current_identity
from game.common.refusals import RefusedError
from game.deals.models import Day
from game.events.models import Event

_logger = logging.getLogger(__name__)
#: After the first failure, after the second, and so on.
RETRY_AFTER = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120)]
_AT_ONCE = 32
_EVENTS_AN_HOUR, _HOUR = 4, timedelta(hours=1)
_LOOK_SECONDS = 5
_DOUBLE_CLICK = timedelta(seconds=3)


def send_due() -> bool:
    """Each address has a thread while it sends. Only the calling thread uses the database."""
    sending: dict[Future[Failure | None], Delivery] = {}
    with ThreadPoolExecutor(_AT_ONCE, "chat") as threads:
        while True:
            busy = [delivery.address_id for delivery in sending.values()]
            for delivery, message in islice(_claim_due(busy), _AT_ONCE - len(busy)):
                sending[threads.submit(send, delivery.address.url, message)] = delivery
            if not sending:
                return False
            for done in wait(sending, _LOOK_SECONDS, FIRST_COMPLETED).done:
                _finish(sending.pop(done), done.result())


def send_test(address: Address) -> Failure | None:
    now = timezone.now()
    untested = Address.objects.filter(pk=address.pk).exclude(tested_at__gt=now - _DOUBLE_CLICK)
    if not untested.update(tested_at=now):
        raise RefusedError("A test began a moment ago. Reload this page to see how it went.")
    message = _message(address, None)
    assert message
    failure = send(address.url, message)
    _record(address, failure)
    return failure


def origin_of(address: Address) -> str:
    """Where its links lead."""
    return f"https://{settings.DOMAIN}" if settings.DOMAIN else address.origin


def _claim_due(busy: list[int]) -> Iterator[tuple[Delivery, Message]]:
    """Claim the oldest post that is due for each address that isn't ``busy``."""
    addresses = list(Address.objects.exclude(pk__in=busy).select_related("league"))
    if not addresses:
        return
    current, now = current_news(), timezone.now()
    taken = Delivery.objects.filter(key__in=[news.key for news in current])
    earlier = {(each.address_id, each.key): each for each in taken}
    for address in addresses:
        for news in current:
            last = earlier.get((address.pk, news.key))
            is_due = last is None or (last.retry_at is not None and last.retry_at <= now)
            if not (is_due and _wants(address, news)) or (not last and _is_flood(address, news)):
                continue
            # A week that nobody played in is claimed too, so that it isn't worked out again.
            message = _message(address, news)
            if (delivery := _claim(address, news, last)) and message:
                yield delivery, message
                break


def _wants(address: Address, news: News) -> bool:
    kinds: dict[type, bool] = {Day: address.gets_deals, Event: address.gets_events}
    is_chosen = kinds.get(type(news.subject), address.gets_weeks)
    return is_chosen and news.at >= address.since and news.is_for(address.league_id)


def _is_flood(address: Address, news: News) -> bool:
    """A league's owner can schedule and cancel events without end."""
    if not (isinstance(news.subject, Event) and news.subject.league_id):
        return False
    recent = Delivery.objects.filter(address=address, created_at__gt=timezone.now() - _HOUR)
    return recent.filter(key__startswith="event-").count() >= _EVENTS_AN_HOUR


def _claim(address: Address, news: News, last: Delivery | None) -> Delivery | None:
    """None if another worker came first, or the address has been deleted."""
    if last is None:
        try:
            with transaction.atomic():
                return Delivery.objects.create(address=address, key=news.key)
        except IntegrityError:
            return None
    unclaimed = Delivery.objects.filter(pk=last.pk, tries=last.tries)
    last.address, last.tries = address, last.tries + 1
    return last if unclaimed.update(tries=last.tries, retry_at=None) else None


def _message(address: Address, news: News | None) -> Message | None:
    """With no news, it is the test."""
    writer = Writer(address.league, inert)
    with translation.override(address.language or current_identity().language):
        post = writer.post(news) if news else writer.test_post()
    if post is None:
        return None
    site, title = inert(current_identity().name), f"{writer.sender} · {post.title}"
    return Message(site, title, post.lines, origin_of(address) + post.path)


def _finish(delivery: Delivery, failure: Failure | None) -> None:
    if failure and not failure.may_have_arrived and delivery.tries <= len(RETRY_AFTER):
        retry_at = timezone.now() + RETRY_AFTER[delivery.tries - 1]
        Delivery.objects.filter(pk=delivery.pk).update(retry_at=retry_at)
    _record(delivery.address, failure)


def _record(address: Address, failure: Failure | None) -> None:
    unchanged = Address.objects.filter(pk=address.pk, url=address.url)
    if failure:
        unchanged.update(failed_at=timezone.now(), error=failure.cause)
        _logger.warning("A post to chat address %d failed. %s", address.pk, failure.cause)
    else:
        unchanged.update(succeeded_at=timezone.now())
