"""An installed Firefox, driven over WebDriver BiDi. Playwright drives only its own build."""

import json
import re
import subprocess
import threading
import time
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

import websocket

from .harness import TIMEOUT

# No host name resolves, as in a lecture hall without a network.
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0}
KEYS = {"Enter": "\ue006", "Control": "\ue009", "Escape": "\ue00c", "PageDown": "\ue00f"}


class Firefox:
    def __init__(self, socket):
        self.socket, self.numbers = socket, count()
        self.send("session.new", capabilities={})
        script = Path(__file__).with_name("inspect.js").read_text(encoding="utf-8")
        self.send("script.addPreloadScript", functionDeclaration=f"() => {{ {script} }}")
        self.window = self.send("browsingContext.create", type="tab")["context"]

    @classmethod
    @contextmanager
    def running(cls, program, profile):
        lines = (
            f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()
        )
        (profile / "user.js").write_text("\n".join(lines))
        options = ["--headless", "--profile", str(profile), "--remote-debugging-port", "0"]
        process = subprocess.Popen([program, *options], stderr=subprocess.PIPE, text=True)
        try:
            found = (re.search(r"ws://127\.0\.0\.1:\d+", line) for line in process.stderr)
            address = next(filter(None, found))[0]
            threading.Thread(target=process.stderr.read, daemon=True).start()
            socket = websocket.create_connection(
                f"{address}/session", TIMEOUT / 1000, suppress_origin=True, http_no_proxy=["*"]
            )
            with closing(socket):
                yield cls(socket)
        finally:
            process.terminate()
            process.wait()

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url, screen):
        self.send("browsingContext.setViewport", context=self.window, viewport=screen)
        self.send("browsingContext.navigate", context=self.window, url=url, wait="complete")

    def windows(self):
        return {tab["context"] for tab in self.send("browsingContext.getTree")["contexts"]}

    def evaluate(self, expression, window=None):
        reply = self.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": window or self.window},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, condition, window=None):
        deadline = time.monotonic() + TIMEOUT / 1000
        while not self.evaluate(condition, window):
            assert time.monotonic() < deadline, condition
            time.sleep(0.05)

    def perform(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.send("input.performActions", context=self.window, actions=[source])
        self.evaluate("course.frames()")

    def press(self, *chords):
        for chord in chords:
            keys = [KEYS.get(key, key) for key in chord.split("+")]
            downs = [{"type": "keyDown", "value": key} for key in keys]
            self.perform("key", downs + [{"type": "keyUp", "value": key} for key in keys[::-1]])

    def click(self, selector, drag=0):
        """Press the mouse on an element, and let go `drag` pixels to the right."""
        box = self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        start, end = ({"type": "pointerMove", "x": x + shift, "y": y} for shift in (0, drag))
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.perform("pointer", [start, down, end, up])
