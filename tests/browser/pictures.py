"""Watching a player, and working it over a slow connection."""

import copy
import queue
import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from playwright.sync_api import expect

# Counts in `window.late` the pictures drawn after the mouse was let go, and times the last.
WATCH = """player => {
    Object.assign(window, { drawn: 0, late: 0, released: Infinity, shown: 0 });
    window.watcher?.disconnect();
    window.watcher = new MutationObserver(() => {
        window.drawn++;
        window.shown = performance.now();
        if (window.shown > window.released) window.late++;
    });
    window.watcher.observe(player.querySelector(".pg-picture > :nth-child(2)"), {childList: true});
    const release = () => window.released = performance.now();
    document.addEventListener("pointerup", release, {capture: true, once: true});
}"""


@contextmanager
def redrawn(picture):
    """Wait for what the block does to change the picture."""
    before = picture.evaluate("picture => picture.innerHTML")
    yield
    expect(picture).not_to_have_js_property("innerHTML", before)


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def sweep(page, start, end, moves=60):
    """A drag with a move on every frame of the screen. Returns once the kernel has caught up."""
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=moves)
    page.mouse.up()
    for _ in range(3):  # the move under way, the one held back, and any answer to that
        page.evaluate("course.kernelReplies()")


class Relay(socketserver.BaseRequestHandler):
    """Passes bytes both ways, and holds those on their way in for the server's `delay`."""

    def handle(self):
        with socket.create_connection(self.server.target) as lab:
            for end in (lab, self.request):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            held = queue.Queue()

            def hold(chunk):
                held.put((time.monotonic() + self.server.delay, chunk))

            threading.Thread(target=self.deliver, args=(held, lab), daemon=True).start()
            threading.Thread(target=self.read, args=(self.request, hold), daemon=True).start()
            self.read(lab, self.request.sendall)

    def read(self, source, forward):
        """Until the source ends, which is passed on as an empty chunk."""
        with suppress(OSError):
            while chunk := source.recv(65536):
                forward(chunk)
        with suppress(OSError):
            forward(b"")

    def deliver(self, held, lab):
        with suppress(OSError):
            for due, chunk in iter(held.get, None):
                time.sleep(max(0, due - time.monotonic()))
                if not chunk:
                    break
                with self.server.gate:
                    lab.sendall(chunk)
            lab.shutdown(socket.SHUT_RDWR)


@contextmanager
def distant(lab):
    """The same JupyterLab by way of a relay.

    `.relay.delay` adds seconds to a round trip, and `with .relay.gate` lets nothing in.
    """
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.target, relay.delay = ("127.0.0.1", urlsplit(lab.origin).port), 0
        relay.gate, relay.daemon_threads = threading.Lock(), True
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        far = copy.copy(lab)
        far.origin, far.relay = f"http://127.0.0.1:{relay.server_address[1]}", relay
        try:
            yield far
        finally:
            relay.shutdown()
