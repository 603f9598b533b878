"""A static host on the loopback, which knows nothing of the app, and a phone that keeps what it stores."""

import json
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.browser.player import HOST
from tests.browser.serving import PATIENCE, ROOT, SIZES

SITE = ROOT / "build" / "app"
QUICK = {"simulations": 30, "seed": 1}
PREFIX = "/some/path"


class _Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(PREFIX) if path.startswith(PREFIX) else "/nothing")

    def log_message(self, *_):
        self.server.asked.append(self.path)


class Host:
    def __init__(self, site=SITE, port=0):
        self._server = ThreadingHTTPServer(("127.0.0.1", port), partial(_Files, directory=site))
        self.asked = self._server.asked = []
        self.port = self._server.server_port
        self.origin = f"http://127.0.0.1:{self.port}"
        self.link = f"{self.origin}{PREFIX}/"
        Thread(target=self._server.serve_forever, daemon=True).start()

    def cut_off(self):
        self._server.shutdown()
        self._server.server_close()


class Phone:
    def __init__(self, context, link):
        self.context, self.link, self.errors, self.requests = context, link, [], []
        context.on("request", lambda request: self.requests.append(request.url))
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("console", self._on_console)

    def tab(self, screen=""):
        page = self.context.new_page()
        page.goto(self.link + screen)
        return page

    def _on_console(self, message):
        if any(sign in message.text for sign in ("Content Security", "Traceback", "Error")):
            self.errors.append(message.text)


@contextmanager
def phone(playwright, profile, link, budget=QUICK):
    """With the same ``profile``, it is the same browser, started again."""
    width, height = SIZES["phone"]
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=shutil.which("chromium"),
        args=["--disable-gpu"],
        viewport={"width": width, "height": height},
        has_touch=True,
        reduced_motion="reduce",
    )
    context.set_default_timeout(PATIENCE)
    settings = json.dumps({"settle": "0", "budget": json.dumps(budget)})
    context.add_init_script(f"if (location.host) Object.assign(localStorage, {settings})")
    try:
        yield Phone(context, link)
    finally:
        context.close()


def python(page, code):
    """The value of its last line, in the page's own Pyodide."""
    page.evaluate(f"async () => {HOST}.request({{method: 'GET', path: '/choices/insecta', query: {{}}, body: ''}})")
    run = "code => python.pyimport('json').dumps(python.runPython(code))"
    return json.loads(page.workers[-1].evaluate(run, code))


def copy_positions(page):
    """To where the bench looks for them."""
    files = {path.relative_to(ROOT).as_posix(): path.read_text() for path in ROOT.glob("positions/*/*.toml")}
    write = "path = Path('/package', name); path.parent.mkdir(parents=True, exist_ok=True); path.write_text(text)"
    python(page, f"from pathlib import Path\nfor name, text in {files!r}.items(): {write}\n0")
