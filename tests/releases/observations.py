"""What players see of the sample site, in a form that can be stored and compared."""

import csv
import html
import io
import re

import httpx

from tests.releases.sample_community import PAGE
from tests.releases.sample_site import DAYS
from tests.support.visitor import Visitor

# Layout and wording may change between releases. Names, times, scores and hashes may not.
_FACTS = re.compile(
    r"<bdi>(.*?)</bdi>|>(\d+:\d\d\.\d|Won|\d+ left)<|(#\d+\b(?!;))|\b([0-9a-f]{64})\b"
)


def returning_visitor(url, cookie):
    """Someone who comes back with the session cookie that a release gave them."""
    visitor = Visitor(url)
    visitor.http.cookies.set("sessionid", cookie)
    return visitor


def bearer_of(url, token):
    headers = {"Authorization": f"Bearer {token}"}
    reply = httpx.get(f"{url}/api/v1/players/me", headers=headers, trust_env=False, timeout=60)
    return reply.raise_for_status().json()


def paths_for(visitor, league, race):
    """Every route, page and download that shows the visitor something stored."""
    league_id = league.split("/")[-2]
    paths = ["/", "/profile/", "/archive/", "/leagues/", league, race, "/standings/all/"]
    paths += ["/accounts/data.json", "/api/v1/players/me", f"{league}standings/all.csv"]
    paths += [f"/api/v1/standings/{period}" for period in ("week", "month", "all")]
    paths += [PAGE, "/accounts/tokens/", "/api/v1/ladder", "/puzzles/"]
    for day in DAYS:
        board = f"/api/v1/days/{day}/leaderboard"
        paths += [f"/api/v1/days/{day}", f"/leaderboard/{day}/", f"{league}days/{day}.csv"]
        paths += [board, f"{board}?view=no-peeking", f"{board}?league={league_id}"]
    for game in visitor.http.get("/accounts/data.json").json()["games"]:
        paths += [f"/games/{game['id']}/", f"/replays/{game['id']}/"]
        paths += [f"/api/v1/games/{game['id']}/{part}" for part in ("result", "replay", "share")]
        if game["endings"] and not game["in_race"]:  # asking for a race's review would make it
            paths.append(f"/api/v1/games/{game['id']}/review")
    return paths


def observe(visitor, path):
    reply = visitor.http.get(path)
    text = reply.text.replace(visitor.url, "http://aces.test")
    seen = {"status": reply.status_code}
    if not reply.is_success:
        return seen
    kind = reply.headers["Content-Type"]
    if path.endswith("/share"):  # it is prose, so only its picture and its link are compared
        return seen | {"shared": reply.json()["text"].replace(visitor.url, "").split("\n")[-2:]}
    if "json" in kind:
        return seen | {"json": reply.json()}
    if "csv" in kind:
        return seen | {"rows": read_csv(text)}
    facts = sorted({html.unescape("".join(found)) for found in _FACTS.findall(text)})
    return seen | {"shows": dict.fromkeys(facts, True)}


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


def differences(then, now, where=""):
    """Each thing that a release showed and today's code doesn't. Added fields are fine."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            if key in now:
                yield from differences(value, now[key], f"{where} {key}")
            else:
                yield f"{where} lacks {key}"
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{where} {index}")
    elif then != now and not _is_link_with_more(then, now):
        yield f"{where} was {then!r}, and is {now!r}"


def _is_link_with_more(then, now):
    """A link's query may gain fields too."""
    return isinstance(then, str) and then.startswith("/") and str(now).startswith(f"{then}&")
