"""Checks the advisor that is installed for this Python: from an empty folder, it deals, advises and benches every game.

``make test-installed`` and cibuildwheel run it. It needs nothing but the installed package.
"""

import json
import os
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import advisor
from advisor.games import GAMES

COMMAND = Path(sysconfig.get_path("scripts"), "advisor")


def check(game, folder):
    def run(*arguments, given=None):
        env = os.environ | {"ADVISOR_HOME": folder}
        return subprocess.check_output([COMMAND, *arguments], input=given, cwd=folder, env=env)

    table = run("new", "--game", game, "--seed", "1")
    think = ("advise", "-", "--simulations", "200", "--threads", "2", "--seed", "1")
    assert b"Best plan" in run(*think, given=table)
    steps = json.loads(run(*think, "--json", given=table))["plans"][0]["steps"]
    assert steps and run("apply", "-", *steps, given=table) != table
    bench = json.loads(run("bench", "--game", game, "--seconds", "0.1", "--json"))
    assert bench["positions"] and bench["steps_per_second"]
    print(f"{game}: {'; '.join(steps)}. Signature {bench['signature']}")


def check_page(folder):
    """The page's files are package data, which a wheel can lack without any import failing."""
    arguments, env = [COMMAND, "serve", "--port", "0", "--no-open"], os.environ | {"ADVISOR_HOME": folder}
    with subprocess.Popen(arguments, cwd=folder, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            link, browser = server.stdout.readline().strip(), build_opener(ProxyHandler({}), HTTPCookieProcessor())
            assert b".css" in browser.open(link).read()
            for file in ("icon.svg", "js/main.js", "js/board/view.js"):
                assert browser.open(urljoin(link, f"/static/{file}")).read()
        finally:
            server.terminate()


if __name__ == "__main__":
    package = Path(advisor.__file__).resolve().parent
    assert package.parent == Path(sysconfig.get_path("platlib")).resolve(), f"{package} is not an installed copy"
    with TemporaryDirectory() as folder:
        for game in GAMES:
            check(game, folder)
        check_page(folder)
