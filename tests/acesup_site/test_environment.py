"""Settings that hold a password."""

import subprocess
import sys
from urllib.parse import quote

import pytest
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection
from redis import ConnectionPool

from acesup_site.environment import database_url, env, mail_url, redis_url
from tests.support.processes import ACESUP, ROOT, environment

URLS = {
    "ACESUP_EMAIL_URL": "smtp+tls://me@example.org:{}@localhost:587",
    "DATABASE_URL": "postgres://me:{}@localhost/acesup?sslmode=require",
    "REDIS_URL": "redis://:{}@localhost:6379/0",
}
# With digits or an @ before the mark, the start of the password reads as a port or a host.
PASSWORDS = [f"{start}{mark}hush" for start in ("hush", "42", "x@hush") for mark in "/?#@;[]:=& "]


def passwords_read(variable):
    """By each library that uses the URL."""
    if variable == "ACESUP_EMAIL_URL":
        return {env.email_url_config(mail_url())["EMAIL_HOST_PASSWORD"]}
    if variable == "DATABASE_URL":
        return {env.db_url_config(database_url())["PASSWORD"]}
    pool = ConnectionPool.from_url(redis_url())
    return {pool.connection_kwargs["password"], Connection(redis_url()).password}


@pytest.mark.parametrize("variable", URLS)
def test_a_password_is_read_whole_or_refused_unquoted_and_always_works_encoded(
    monkeypatch, variable
):
    refusals = set()
    for password in PASSWORDS:
        monkeypatch.setenv(variable, URLS[variable].format(password))
        try:
            assert passwords_read(variable) == {password}
        except ImproperlyConfigured as error:
            refusals.add(str(error))
        monkeypatch.setenv(variable, URLS[variable].format(quote(password, safe="")))
        assert passwords_read(variable) == {password}
    (refusal,) = refusals  # the same for every password
    assert refusal.startswith(f"{variable} is not a valid URL")


@pytest.mark.parametrize(
    "url",
    [
        "postgres://me:a@b#c[d@localhost/acesup",
        "postgres://localhost/acesup?user=me@example.org",
        "postgres://me:secret@one:5432,two:5433/acesup",
        "postgres://me:secret@[::1]:5432/acesup",
        "postgres://me:secret@//var/run/postgresql/acesup",
        "postgres:///acesup?host=/var/run/postgresql",
        "sqlite:////home/me@example.org/acesup.sqlite3",
    ],
)
def test_an_unusual_database_url_is_accepted(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    assert database_url() == url


@pytest.mark.parametrize("variable", URLS)
@pytest.mark.parametrize(
    "command",
    [[*ACESUP, "serve", "--port=0"], [sys.executable, "-m", "celery", "-A", "acesup_site", "beat"]],
    ids=["serve", "celery"],
)
def test_a_slash_in_a_password_stops_start_up_with_one_line(tmp_path, command, variable):
    settings = environment(
        tmp_path, **{"DATABASE_URL": "", variable: URLS[variable].format("zq/zq")}
    )
    ran = subprocess.run(
        command, env=settings, cwd=ROOT, capture_output=True, text=True, timeout=60
    )
    (line,) = (ran.stdout + ran.stderr).splitlines()
    assert (ran.returncode, line.split()[0], "zq" in line) == (1, variable, False)
