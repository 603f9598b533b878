import io
import json
import tomllib

import pytest

import advisor
from advisor.cli import main


@pytest.mark.parametrize("name", ["advise", "show", "moves", "apply", "new"])
def test_help_has_an_example_and_the_shared_options(command, name):
    status, out, _ = command(name, "--help")
    assert status == 0
    assert "--json" in out and "--catalog" in out
    assert f"advisor {name} " in out.partition("Examples:")[2]


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"advisor {advisor.__version__}\n"


def test_moves_lists_the_same_steps_as_text_and_as_json(command, sample):
    file = sample("override-six-bugs")
    assert sorted(command("moves", file).out.splitlines()) == ["accept", "override"]
    assert json.loads(command("moves", file, "--json").out) == {"moves": command("moves", file).out.splitlines()}


def test_apply_prints_a_file_that_standard_input_takes_back(command, sample, monkeypatch):
    printed = command("apply", sample("middle-two-fronts"), "teleport E1f", "kill").out
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(printed.encode())))
    piped = json.loads(command("apply", "-", "--json").out)
    assert piped == json.loads(command("apply", sample("middle-two-fronts"), "teleport E1f; kill", "--json").out)
    assert "E1f" not in piped["position"]["bugs"]
    assert (piped["pending"], piped["result"]) == ("action", "playing")


def test_show_as_json_is_the_position_and_its_threats(command, sample):
    file = sample("puzzle-last-hull-soldier")
    shown = json.loads(command("show", file, "--json").out)
    threats = shown.pop("threats")
    assert shown == json.loads(command("apply", file, "--json").out)
    assert {(threat["turns_ahead"], threat["turn"]) for threat in threats} == {(0, "Soldier")}
    assert "lost" in threats[-1]["text"]


def test_new_takes_every_option(command):
    options = "--difficulty insane --variant fragile-shuttle --variant quick-game --layout six-spokes --hull 2 --seed 5"
    dealt = json.loads(command("new", "--crew", "admiral, SOLDIER", *options.split(), "--json").out)["position"]
    assert [member["role"] for member in dealt["crew"]] == ["Admiral", "Soldier"]
    assert dealt["difficulty"] == "insane"
    assert sorted(dealt["variants"]) == ["fragile-shuttle", "quick-game"]
    assert dealt["shuttle"]["hull"] == 2
    assert all(isinstance(dealt["tunnels"][letter], int) for letter in "ABCDEF")  # no tunnel forks from another


def test_new_deals_a_number_of_roles_by_its_seed(command):
    first, again, other = (command("new", "--crew", 5, "--seed", seed).out for seed in (1, 1, 2))
    assert first == again != other
    assert len(tomllib.loads(first)["crew"]) == 5


def test_setup_leaves_the_opening_discard_open(command):
    assert json.loads(command("new", "--setup", "--json").out)["pending"] == "choice"
    assert json.loads(command("new", "--seed", 1, "--json").out)["pending"] == "action"


@pytest.mark.parametrize("name", ["advise", "show", "moves", "apply"])
def test_every_fault_goes_to_standard_error(command, tmp_path, name):
    file = tmp_path / "table.toml"
    file.write_text('[shuttle]\nhul = 3\n[[crew]]\nrole = "Solder"\n')
    status, out, err = command(name, file, "--json")
    assert (status, out) == (2, "")
    assert len(err.splitlines()) == 2 and '"hull"' in err and '"Soldier"' in err


@pytest.mark.parametrize(
    "options",
    ["--crew 0", "--crew 8", "--crew ,", "--crew Admiral,Admiral", "--game chess", "--hull 9", "--seed x", "--bogus"],
)
def test_new_refuses_bad_options(command, options):
    status, out, err = command("new", *options.split())
    assert (status, out) == (2, "")
    assert "error" in err.lower()


def test_brackets_in_paths_and_steps_print_as_typed(command, sample):
    assert "[yellow]x[/b].toml" in command("show", "[yellow]x[/b].toml").err
    assert "[/b]" in command("apply", sample("middle-two-fronts"), "[/b]").err
