"""The system's Firefox and WebKit, which Playwright can't drive: it needs its own builds of them.

Each speaks its own version of WebDriver, but they take the same input actions.
"""

import json
import os
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from tests.support.needs import program
from tests.support.processes import Process, eventually, free_port

_FIREFOX_PREFERENCES = {
    # Only an address in digits can be reached, so Firefox can't call its own services.
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # Starting processes and drawing frames are most of what a short test costs.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "ui.prefersReducedMotion": 1,
}
_CONTROL = "\ue009"


class Browser:
    """One tab. A subclass has ``goto``, ``evaluate`` and ``perform``."""

    def read(self, selector, expression):
        """An expression about ``it``, the first element that matches. None if there is none."""
        element = f"document.querySelector({json.dumps(selector)})"
        return self.evaluate(f"(it => it && ({expression}))({element})")

    def wait_for(self, selector, text=""):
        shown = f"it.offsetWidth > 0 && it.innerText.includes({json.dumps(text)})"
        eventually(lambda: self.read(selector, shown))

    def click(self, selector):
        self._use_mouse(self._move_to(selector), "pointerDown", "pointerUp")

    def drag(self, selector, onto):
        self._use_mouse(self._move_to(selector), "pointerDown", self._move_to(onto), "pointerUp")

    def type(self, keys):
        self._use_keys([(change, key) for key in keys for change in ("keyDown", "keyUp")])

    def paste(self):
        self._use_keys([(change, key) for change in ("keyDown", "keyUp") for key in _CONTROL + "v"])

    def _move_to(self, selector):
        self.wait_for(selector)
        box = self.read(selector, "it.getBoundingClientRect().toJSON()")
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}

    def _use_mouse(self, *steps):
        actions = [{"type": step, "button": 0} if isinstance(step, str) else step for step in steps]
        self.perform([{"type": "pointer", "id": "mouse", "actions": actions}])

    def _use_keys(self, changes):
        actions = [{"type": change, "value": key} for change, key in changes]
        self.perform([{"type": "key", "id": "keyboard", "actions": actions}])


class Firefox(Browser):
    """Through WebDriver BiDi, which needs no driver program."""

    def __init__(self, socket):
        self._socket = socket
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.getTree")["contexts"][0]["context"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        reply = self._call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def perform(self, actions):
        self._call("input.performActions", context=self._tab, actions=actions)

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": 0, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(120))
        assert reply["type"] == "success", reply
        return reply["result"]


class WebKit(Browser):
    """Through classic WebDriver."""

    def __init__(self, http):
        self._http, self._session = http, "/session"
        self._session += "/" + self._call("", capabilities={})["sessionId"]

    def goto(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self._call("/actions", actions=actions)

    def _call(self, path, **body):
        reply = self._http.post(self._session + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]


@contextmanager
def firefox(home):
    path = program("Firefox", "firefox-esr", "firefox")
    lines = [f'user_pref("{name}", {json.dumps(to)});' for name, to in _FIREFOX_PREFERENCES.items()]
    (home / "user.js").write_text("\n".join(lines))
    command = [path, "--headless", "--no-remote", "--profile", home, "--remote-debugging-port=0"]
    with Process(command, env=_environment(home)) as process:
        address = process.wait_for(r"BiDi listening on (\S+)\n")[1]
        with connect(f"{address}/session", proxy=None) as socket:
            yield Firefox(socket)


@contextmanager
def webkit(home):
    driver, port = program("WebKit's driver", "WebKitWebDriver"), free_port()
    # It has no headless mode. Xvfb prints the number of the free display that it takes.
    with Process([program("Xvfb", "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]) as screen:
        display = screen.wait_for(r"(?m)^(\d+)\n")[1]
        env = _environment(home, DISPLAY=f":{display}", WEBKIT_DISABLE_COMPOSITING_MODE="1")
        with (
            Process([driver, f"--port={port}"], env=env),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as http,
        ):
            eventually(lambda: _answers(http))
            yield WebKit(http)


def _answers(http):
    try:
        return http.get("/status").is_success
    except httpx.ConnectError:
        return False


def _environment(home, **extra):
    """Without the user's own profile, desktop or proxy."""
    return {"PATH": os.environ["PATH"], "HOME": str(home), **extra}
