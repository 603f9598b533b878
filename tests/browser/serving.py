"""A real server on the loopback, and a real browser with a page for each device."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
ADVISOR = ("-c", "import sys, advisor.cli; sys.exit(advisor.cli.main())")
QUICK = ("--simulations", "30", "--threads", "1", "--seed", "1")
PATIENCE = 30_000  # milliseconds, after which a page is taken to be stuck
SIZES = {
    "phone": (390, 664),  # what Safari's bars leave
    "phone-wide": (750, 340),
    "tablet": (820, 1180),
    "tablet-wide": (1180, 820),
    "laptop": (1440, 900),
}


class Server:
    def __init__(self, home, *arguments, effort=QUICK, program=ADVISOR):
        self.home, self.effort, self.program = home, effort, program
        self.start(*arguments, "--port", "0")

    def start(self, *arguments):
        command = [sys.executable, *self.program, "serve", "--no-open"]
        self.process = subprocess.Popen(
            [*command, *self.effort, *map(str, arguments)],
            env=os.environ | {"ADVISOR_HOME": str(self.home)},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.link = self.process.stdout.readline().strip()
        assert self.link.startswith("http://127.0.0.")

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def start_again(self, *arguments):
        self.start(*arguments, "--port", urlsplit(self.link).port)

    def at(self, path):
        return urlsplit(self.link)._replace(path=path).geturl()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        yield browser
        browser.close()


def open_page(browser, link, size="tablet-wide", settling=False, **options):
    """Each page is a device of its own. ``page.errors`` gathers what its script throws or its browser refuses.

    Only with ``settling`` does a button that has just appeared wait before it takes a tap, as it does for players.
    """
    width, height = SIZES[size]
    options = {"has_touch": True, "reduced_motion": "reduce"} | options
    page = browser.new_context(viewport={"width": width, "height": height}, **options).new_page()
    page.set_default_timeout(PATIENCE)
    if not settling:
        page.add_init_script('localStorage.setItem("settle", "0")')
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("console", lambda message: "Content Security" in message.text and page.errors.append(message.text))
    page.goto(link)
    return page
