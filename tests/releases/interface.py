"""The public interface of a running copy of the code, as a set of lines that are each a promise.

A later release must keep every line, except those that contain "needs". Those name a required
argument or field, and work the other way round: an old call must not come to need a new one.
"""

import json
import re

from tests.releases.forms import submit
from tests.releases.installs import FOLDER
from tests.releases.sample_puzzles import game_at
from tests.releases.sample_site import DAYS, NOW
from tests.support.decks import WINNABLE
from tests.support.processes import eventually
from tests.support.visitor import Visitor


def describe(install, server):
    """``server`` holds the sample site. This plays on it."""
    visitor = Visitor(server.url)
    metrics = visitor.http.get("/metrics", headers={"Authorization": "Bearer token"}).text
    return {
        *install.run_script(FOLDER / "declarations.py").splitlines(),
        *_api(visitor.get("openapi.json")),
        *_socket_messages(visitor),
        *_json_output(install, server.url),
        *(f"metric {name}" for name in re.findall(r"(?m)^# TYPE (acesup_\w+ \w+)", metrics)),
        *(f"page {p}" for p in ("/health/live", "/health/ready") if visitor.http.get(p).is_success),
    }


def broken_promises(released, today):
    gone = [f"Gone: {line}" for line in released - today if " needs " not in line]
    stricter = [
        f"New: {line}"
        for line in today - released
        if " needs " in line and line.partition(" needs ")[0] in released
    ]
    return sorted(gone + stricter)


def _api(spec):
    def fields(label, schema, is_request):
        if "$ref" in schema:
            schema = spec["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        for each in [*schema.get("anyOf", ()), *schema.get("allOf", ())]:
            yield from fields(label, each, is_request)
        if "type" in schema:
            yield f"{label} may be {schema['type']}"
        yield from (f"{label} may be {value!r}" for value in schema.get("enum", ()))
        if "items" in schema:
            yield from fields(f"{label}[]", schema["items"], is_request)
        for name, each in schema.get("properties", {}).items():
            yield from fields(f"{label}.{name}", each, is_request)
        if is_request:
            yield label
            yield from (f"{label} needs {name}" for name in schema.get("required", ()))

    for path, methods in spec["paths"].items():
        for method, operation in methods.items():
            yield (label := f"api {method.upper()} {path}")
            yield f"{label} is {operation['operationId']}"
            for each in operation["parameters"]:
                yield from fields(f"{label} {each['name']}", each["schema"], True)
                if each["required"]:
                    yield f"{label} needs {each['name']}"
            parts = {"body": operation.get("requestBody"), "reply": operation["responses"]["200"]}
            for name, part in parts.items():
                if part:
                    schema = part["content"]["application/json"]["schema"]
                    yield from fields(f"{label} {name}", schema, name == "body")


def _socket_messages(visitor):
    with visitor.table(visitor.start()) as table:
        messages = [table.state, table.send("u"), table.play(["d", "finish"])]
        messages.append(table.receive("result"))
    with visitor.table(game_at(visitor, submit(visitor, "/puzzles/run/"))) as table:
        messages.append(table.state)
    eventually(lambda: visitor.get("days/today/leaderboard")["expert"])
    for feed in ({"socket": "/ws/boards/today/"}, visitor.post("races")):
        with visitor.socket(feed) as socket:
            messages.append(json.loads(socket.recv(60)))
    for message in messages:
        yield from _keys(f"message {message['type']}", message)


def _json_output(install, url):
    for command in [
        ["solve"],
        ["autoplay"],
        ["puzzles", "--count=1", "--seed=a"],
        ["survey", "--shuffles=1", "--processes=1", "--rules=standard", "--bot=expert"],
        ["audit", DAYS[0], f"--url={url}"],
        ["bot", f"--url={url}", "--practice=1"],
    ]:
        printed = json.loads(install.acesup(NOW, *command, "--json", text=WINNABLE))
        yield from _keys(f"output {command[0]}", printed)


def _keys(label, value):
    yield label
    if isinstance(value, dict):
        for key, each in value.items():
            yield from () if key.isdecimal() else _keys(f"{label}.{key}", each)
    elif isinstance(value, list):
        for each in value:
            yield from _keys(f"{label}[]", each) if isinstance(each, dict) else ()
