"""The tutorial's game gets the command line from its registration alone. The browser's tests play it on the page."""

import json
import os
import subprocess
import sys

QUICK = ("--simulations", "200", "--threads", "1", "--seed", "1")


def test_levee_is_advised_played_corrected_and_reviewed(levee, tmp_path, pytestconfig):
    def run(*arguments, typed=""):
        command, home = [sys.executable, "-m", "tests.levee", *arguments, *QUICK], {"ADVISOR_HOME": str(tmp_path)}
        options = {"cwd": pytestconfig.rootpath, "env": os.environ | home, "encoding": "utf-8"}
        return subprocess.run(command, input=typed, stdout=subprocess.PIPE, check=True, **options).stdout

    table = tmp_path / "table.toml"
    table.write_text('game = "levee"\nwarden = "bridge"\nwater = ["chapel", "chapel", "chapel"]')
    assert json.loads(run("advise", table, "--json"))["plans"][0]["steps"] == ["walk chapel", "bail"]

    said = run("play", "--practice", "--game", "levee", typed="set water mill\nbail\n" + "ok\n" * 20)
    assert "Bail 1 water at the mill." in said and ("The dikes held" in said or "A dike broke" in said)
    assert json.loads(run("review", "--json"))["result"] in ("won", "lost")
