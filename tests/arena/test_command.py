import json
import os
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

from advisor.arena import tournament

QUICK = "arena --workers 1 --seed 4 --agent uct --agent random --simulations 3"


def without_times(report):
    timeless = {"seconds_per_turn": 0, "simulations_per_second": 0}
    return report | {"agents": [agent | timeless for agent in report["agents"]]}


def test_json_accounts_for_every_game(run):
    report = run("arena --workers 1 --seed 1 --agent Guide --agent random --games 8 --difficulty 6 --json").json
    guide, chance = report["agents"]
    assert (guide["name"], chance["name"]) == ("guide", "random")
    for agent in (guide, chance):
        assert agent["wins"] + sum(agent["losses"].values()) == agent["games"] == 8
        assert agent["interval"][0] <= agent["win_rate"] == agent["wins"] / 8 <= agent["interval"][1]
        assert agent["seconds_per_turn"] > 0
    (gap,) = report["differences"]
    assert gap["difference"] == guide["win_rate"] - chance["win_rate"]
    assert gap["interval"][0] > 0


def test_workers_do_not_change_the_results(run):
    alone, shared = (run(QUICK, "--games", 5, "--json", "--workers", workers).json for workers in (1, 2))
    assert without_times(alone) == without_times(shared)


def test_several_budgets_and_calibration_are_charted(run, tmp_path):
    picture = tmp_path / "run.svg"
    line = "arena --workers 1 --seed 2 --games 2 --agent advisor --agent random --seconds 0.004 --seconds 0.001"
    status, out, _ = run(line, "--calibration", "--plot", picture)
    assert status == 0
    assert out.isascii() and max(map(len, out.splitlines())) <= 80
    assert "advisor 0.004 s - advisor 0.001 s" in out and "Shown by advisor 0.004 s" in out
    texts = [element.text for element in ElementTree.parse(picture).iterfind(".//{*}text")]
    for title in ("Win rate against thinking time", "Win rate against the chance shown"):
        assert title in out and title in texts


def test_the_plot_is_drawn_though_nobody_reads_the_report(tmp_path):
    picture = tmp_path / "run.svg"
    arena = [sys.executable, "-c", "from advisor.cli import main; main()", "arena", "--agent", "random", "--games", "1"]
    with subprocess.Popen([*arena, "--workers", "1", "--plot", picture], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert ElementTree.parse(picture).findtext(".//{*}text") == "Win rate against thinking time"


def test_a_catalog_file_changes_the_games(run, tmp_path):
    (tmp_path / "box.toml").write_text("move = 1\n")
    reference, own = (
        run(QUICK, "--games", 3, "--json", *more).json for more in ([], ["--catalog", tmp_path / "box.toml"])
    )
    assert reference["agents"][0]["progress"] != own["agents"][0]["progress"]


def test_ctrl_c_reports_whole_deals_and_the_run_resumes_without_replaying(run, tmp_path, monkeypatch):
    whole = run(QUICK, "--games", 4, "--json").json
    play, played, records = tournament.play_fixture, [], tmp_path / "run.jsonl"

    def interrupt_the_sixth(fixture):
        played.append(fixture)
        if len(played) == 6:
            raise KeyboardInterrupt
        return play(fixture)

    monkeypatch.setattr(tournament, "play_fixture", interrupt_the_sixth)
    cut = run(QUICK, "--games", 4, "--json", "--records", records).json
    assert cut["interrupted"] and [agent["games"] for agent in cut["agents"]] == [2, 2]
    resumed = run(QUICK.replace("--seed 4", ""), "--games", 4, "--json", "--records", records).json
    assert without_times(resumed) == without_times(whole)
    assert len(played) == 9


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_a_real_ctrl_c_is_quiet_and_ends_workers_in_the_middle_of_long_games(tmp_path, pytestconfig):
    records = tmp_path / "run.jsonl"
    program = "import sys; from advisor.cli import main; sys.exit(main())"
    line = "arena --agent random --agent uct --seconds 3000 --workers 2 --json --records"
    process = subprocess.Popen(
        [sys.executable, "-c", program, *line.split(), records],
        cwd=pytestconfig.rootpath,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    while process.poll() is None and not (records.exists() and b'"random"' in records.read_bytes()):
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)
    out, err = process.communicate(timeout=120)  # the workers hold the pipes open for as long as they live
    assert (process.returncode, err) == (0, b"")
    assert json.loads(out)["interrupted"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--agent gide", 'the nearest is "guide"'),
        ("--games 0", "games: needs"),
        ("--seconds 0", "seconds: needs"),
        ("--seconds nan", "seconds: needs"),
        ("--simulations -1", "simulations: needs"),
        ("--seconds 1 --simulations 5", "not both"),
        ("--seed -1", "seed: needs"),
        ("--crew Admirl", 'the nearest is "Admiral"'),
        ("--layout [/b]", 'unknown layout "[/b]"'),
        ("--agent guide --calibration", "needs --agent advisor"),
        ("--plot table.toml", "must end in .svg"),
        ("--workers 0", "workers: needs"),
        ("--catalog missing.toml", "cannot be read"),
    ],
)
def test_bad_options_are_refused_before_any_game(run, options, message):
    status, out, err = run(f"arena {options}")
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize(
    ("module", "options", "extra"),
    [("pyspiel", "--agent openspiel", "openspiel"), ("distributed", "--agent random --scheduler unused", "cluster")],
)
def test_a_missing_extra_is_named(run, monkeypatch, module, options, extra):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "advisor.arena.openspiel", raising=False)
    status, _, err = run(f"arena {options}")
    assert status == 2 and f"[{extra}]" in err


def test_the_hard_set_plays_each_of_its_settings(run):
    status, out, _ = run("arena --agent greedy --hard-set --games 2 --seed 1 --workers 1 --json")
    found = json.loads(out)
    assert status == 0 and found["agents"][0]["games"] == 10
    assert [setting["agents"][0]["games"] for setting in found["settings"]] == [2] * 5
    assert len({setting["agents"][0]["progress"] for setting in found["settings"]}) == 5
    assert "Quick Game" in run("arena --agent greedy --hard-set --games 1 --workers 1")[1]


def test_invented_boxes_repeat_with_the_seed_and_are_kept_apart_in_records(run, tmp_path):
    def progress(options):
        found = json.loads(run(f"arena --agent greedy --games 2 --seed 1 --workers 1 --json {options}")[1])
        return found["agents"][0]["progress"]

    assert len({progress(""), progress("--box known"), progress("--box strange"), progress("--box Strange")}) == 3
    run("arena --agent random --games 1 --workers 1 --box known --records", tmp_path / "games")
    assert "another" in run("arena --agent random --games 2 --box strange --records", tmp_path / "games")[2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--hard-set --crew 3", "its own crews"),
        ("--hard-set --game insecta", "no hard set"),
        ("--box odd", "odd"),
        ("--box known --game insecta", "no invented boxes"),
    ],
)
def test_a_box_or_a_hard_set_that_cannot_be_is_refused(run, options, message):
    status, _, err = run(f"arena --agent random {options}")
    assert status == 2 and message in err
