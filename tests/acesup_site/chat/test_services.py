import json
import logging
import re

import pytest
import requests
from django.core.exceptions import ValidationError

from acesup_site.chat import services
from acesup_site.chat.failures import NO_ANSWER, explain, without_secrets
from acesup_site.chat.quoting import inert
from acesup_site.chat.services import Message, send, service_at
from acesup_site.operations.logs import DiscreetFormatter
from tests.support.processes import free_port

MESSAGE = Message("Aces Up", "Title", ["A line"], "https://aces.test/")
NAMES = [
    *("@everyone", "@room", "<!channel>", "<@123>", "<@&123>", "<#123>", "<at>Bo</at>", "~town"),
    *("**a**", "_a_", "~~a~~", "`a`", "||a||", "[a](b)", "<b>a</b>", "&lt;!here&gt;", "$a$"),
    *(":smile:", "a :)", "evil.com", "evil\u3002com", "http://evil", "/start", "#tag", "a\n# b"),
    "{{DATE(2031-05-14T12:00:00Z)}}",
]


@pytest.mark.parametrize(
    "url",
    [
        "https://hooks.slack.com/services/T1/B2/c3",
        "slack://T1/B2/c3?blocks=yes&format=markdown",
        f"https://discord.com/api/webhooks/1234567890/{'a' * 60}",
        f"discord://1234567890/{'a' * 60}?format=markdown&emojis=yes",
        "workflows://teams.invalid:443/abc123/signature",
        "mmosts://chat.invalid/token",
        "matrixs://token@chat.invalid/!room:chat.invalid?e2ee=no&discovery=no&mode=off",
        "tgram://123456789:token/100",
    ],
)
def test_a_name_reaches_each_service_with_nothing_that_it_acts_on(url, monkeypatch):
    sent = []

    def answer(_, request, **__):
        sent.append(json.dumps(json.loads(request.body or "{}"), ensure_ascii=False))
        reply = requests.Response()
        reply.status_code = 200
        ids = {"room_id": "!room:chat.invalid", "user_id": "@site:chat.invalid"}
        reply._content = b"ok" if "slack" in url else json.dumps(ids).encode()
        return reply

    monkeypatch.setattr(requests.Session, "send", answer)
    lines = [f"«{inert(name)}»" for name in NAMES]

    assert send(url, MESSAGE._replace(title=f"«{inert('@here <b>')}»", lines=lines)) is None

    (payload,) = [each for each in sent if "«" in each]
    names = re.findall("«(.*?)»", payload)
    assert len(names) == len(NAMES) + 1
    for name in names:
        assert not re.search(r"[@#<>*_~`|\[\]{}:;/$\\.\u3002]", name.replace("&amp;", ""))
    assert "https://aces.test/" in payload
    assert ('"m.notice"' in payload) == url.startswith("matrix")


@pytest.mark.parametrize("name", ["Zoë O'Neil-Li", "Dr. Who (R&D)", "山田 🎴", "C++ fan!"])
def test_an_ordinary_name_is_left_as_it_is(name):
    assert inert(name) == name


def test_a_right_to_left_name_does_not_turn_its_line_round():
    assert inert("שרה\u202e") == "\u2068שרה\u2069"


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        *((f"{each}://", "own machine") for each in ("syslog", "DBUS", "gnome", "windows", "cups")),
        ("slack://T1/B2/hush?TEMPLATE=hush.json", "a file on the server"),
        ("mailto://a:hush@mail.invalid?pgpprv=hush.asc", "a file on the server"),
        ("hush", "not a URL"),
        ("hush://hush", "no such service"),
        ("json://a.invalid/hush json://b.invalid", "one URL"),
        ("https://chat.invalid/hooks/hush", "jsons://"),
        ("slack://T1/hu!sh-hush/c3", "invalid Slack"),
    ],
)
def test_a_bad_url_is_refused_without_being_quoted(url, reason):
    with pytest.raises(ValidationError, match=reason) as refusal:
        service_at(url)
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(("status", "advice"), [(404, "deleted"), (403, "revoked"), (302, "redir")])
def test_a_refusal_gives_its_status(webhook, status, advice):
    webhook.status = status
    failure = send(webhook.url("failing") + "?optional=yes&retry=3", MESSAGE)
    assert re.match(f"The service answered {status}.*{advice}", failure.cause)
    assert not failure.may_have_arrived
    assert len(webhook.received) == 1


def test_faults_of_the_network_are_told_apart(webhook):
    assert "refused" in send(f"json://127.0.0.1:{free_port()}/hook", MESSAGE).cause
    assert "TLS" in send(webhook.url(scheme="jsons"), MESSAGE).cause


@pytest.mark.parametrize("limit", ["READ_SECONDS", "MOST_SECONDS"])
def test_a_hanging_service_is_given_up_on(webhook, monkeypatch, limit):
    monkeypatch.setattr(services, limit, 0.1)
    assert send(webhook.url("hanging") + "?rto=600", MESSAGE) == NO_ANSWER


def test_what_a_service_says_is_kept_but_for_the_url():
    url = "tgram://12345:p%40ss/77"
    said = "Failed to send to 77 as bot12345:p@ss: chat not found"
    assert explain(url, [said], []).cause == (
        "Apprise says: Failed to send to … as …:…@…: chat not found"
    )
    assert explain(url, [f"{said}, error=400."], []).cause == (
        "The service answered 400 (chat not found)."
    )
    assert without_secrets("Bad key 0123456789abcdefgh", url) == "Bad key …"


def test_the_log_leaves_out_a_url_that_urllib3_quotes():
    record = logging.makeLogRecord({"msg": "Failed to parse headers (url=http://a/hush): bad"})
    assert DiscreetFormatter().format(record).endswith("headers ([left out] bad")
