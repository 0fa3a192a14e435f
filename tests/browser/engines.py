"""Firefox and WebKitGTK by WebDriver, since Playwright drives only its own builds of them."""

import base64
import json
import os
import socket
import subprocess
import time

import requests

from tests.support.servers import LOOPBACK, Service, require
from tooling.programs import FIREFOX, WEBKIT, XVFB

PATIENCE = 20
ENTER = "\ue007"

HAS = """([selector, words]) =>
    [...document.querySelectorAll(selector)].some((each) => each.textContent.includes(words))"""

WATCH_FOR_ERRORS = """() => {
    const note = (words) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${words}\\n`);
    addEventListener("error", (event) => note(event.message));
    addEventListener("unhandledrejection", (event) => note(event.reason));
    addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
}"""

# Where a pointer would land on the first match that shows, provided that nothing covers it.
REACH = """([selector, words]) => {
    const found = [...document.querySelectorAll(selector)]
        .find((each) => each.getClientRects().length && each.textContent.includes(words));
    if (!found || document.readyState !== "complete") return null;
    found.scrollIntoView({ block: "center" });
    const box = found.getBoundingClientRect();
    const point = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    return found.contains(document.elementFromPoint(...point)) ? point : null;
}"""


class DriverError(Exception):
    pass


class Window(Service):
    """A browser with one window. A subclass carries WebDriver's commands to it, in `send`."""

    def __init__(self, width, height):
        super().__init__()
        self.size = {"width": width, "height": height}
        # Nothing else is inherited: no proxy, no session bus, and no language.
        self.environment = {"HOME": str(self.folder), "PATH": os.environ["PATH"]}
        self.account = {"env": self.environment}

    def visit(self, address):
        self.send("Navigate", url=address)

    def run(self, script, argument=None):
        return self.send("ExecuteScript", script=f"return ({script})(arguments[0])", args=[argument])

    def stroke(self, points):
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def click(self, selector, words=""):
        """Once it has stopped moving."""
        earlier = None
        while (point := self.until(REACH, [selector, words])) != earlier:
            earlier = point
            time.sleep(0.05)
        self.stroke([point])

    def type(self, text):
        keys = text.replace("\n", ENTER)
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": steps}])

    def until(self, script, argument=None):
        deadline, failure = time.monotonic() + PATIENCE, None
        while time.monotonic() < deadline:
            try:
                if result := self.run(script, argument):
                    return result
            except DriverError as error:
                # The page may be on its way to another.
                failure = error
            time.sleep(0.05)
        picture = self.folder.with_suffix(".png")
        picture.write_bytes(self.screenshot())
        raise AssertionError(f"Never true of {argument}: {script}\nSee {picture}") from failure

    def shows(self, selector, words=""):
        self.until(HAS, [selector, words])

    def screenshot(self):
        return base64.b64decode(self.send("TakeScreenshot"))

    def watch_for_errors(self):
        self.run(WATCH_FOR_ERRORS)

    @property
    def errors(self):
        return self.run("() => sessionStorage.errors ?? ''")


class Firefox(Window):
    """It takes the commands itself, on a socket. Mozilla's client for that would bring 18 packages."""

    def start(self):
        # With no names and no proxy, it can reach only the address that it is given.
        settings = {"network.dns.disabled": True, "network.proxy.type": 0, "marionette.port": self.port}
        # Each spare process costs a second.
        settings |= {"fission.autostart": False, "dom.ipc.processPrelaunch.enabled": False}
        lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()]
        (self.folder / "user.js").write_text("".join(lines))
        self.command = [
            require(FIREFOX),
            "--headless",
            "--marionette",
            "--no-remote",
            "--profile",
            self.folder,
        ]
        super().start()
        with socket.create_connection((LOOPBACK, self.port), timeout=60) as connection:
            self.stream = connection.makefile("rwb")
        self._receive()
        self.send("NewSession")
        self.send("SetWindowRect", **self.size)
        return self

    def stop(self):
        self.stream.close()
        self.process.terminate()
        self.process.wait(timeout=60)

    def send(self, command, **parameters):
        if command == "TakeScreenshot":
            parameters["full"] = False
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters])
        self.stream.write(f"{len(message)}:{message}".encode())
        self.stream.flush()
        *_, error, result = self._receive()
        if error:
            raise DriverError(error["message"])
        return result and result.get("value")

    def _receive(self):
        length = b"".join(iter(lambda: self.stream.read(1).strip(b":"), b""))
        return json.loads(self.stream.read(int(length)))


class WebKit(Window):
    """Each has its own screen, or two would fight over the focus. It calls no server unasked."""

    ROUTES = {
        "NewSession": ("POST", ""),
        "DeleteSession": ("DELETE", ""),
        "SetWindowRect": ("POST", "/window/rect"),
        "Navigate": ("POST", "/url"),
        "ExecuteScript": ("POST", "/execute/sync"),
        "PerformActions": ("POST", "/actions"),
        "TakeScreenshot": ("GET", "/screenshot"),
    }

    def start(self):
        self.command = [require(WEBKIT), f"--host={LOOPBACK}", f"--port={self.port}"]
        xvfb = [require(XVFB), "-displayfd", "1", "-screen", "0", "1440x1000x24"]
        self.screen = subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        display = f":{int(self.screen.stdout.readline())}"
        self.environment |= {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        super().start()
        self.http = requests.Session()
        self.http.trust_env = False
        self.address = f"http://{LOOPBACK}:{self.port}/session"
        self.address += "/" + self.send("NewSession", capabilities={})["sessionId"]
        self.send("SetWindowRect", **self.size)
        return self

    def stop(self):
        try:
            self.send("DeleteSession")
        finally:
            self.kill()
            self.screen.terminate()
            self.screen.communicate()

    def send(self, command, **parameters):
        method, path = self.ROUTES[command]
        response = self.http.request(method, self.address + path, json=parameters or None, timeout=30)
        if not response.ok:
            raise DriverError(response.text)
        return response.json()["value"]
