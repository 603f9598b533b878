import json

import pytest

QUICK = ("--simulations", 300, "--threads", 1, "--seed", 1)


def test_json_has_the_promised_shape_and_plans_that_apply_accepts(command, sample):
    file = sample("middle-two-fronts")
    status, out, err = command("advise", file, *QUICK, "--top", 2, "--json")
    advice = json.loads(out)
    assert (status, err) == (0, "")
    assert (advice["decision"], advice["seed"], advice["threads"], len(advice["plans"])) == ("actions", 1, 1, 2)
    assert advice.keys() >= {"simulations", "seconds", "notes", "stand_ins"}
    for plan in advice["plans"]:
        assert plan["interval"][0] <= plan["win"] <= plan["interval"][1]
        assert command("apply", file, *plan["steps"]).status == 0


def test_the_players_own_plan_is_rated(command, sample):
    arguments = ("advise", sample("puzzle-last-hull-soldier"), *QUICK, "--plan", " collect 2 ;END; ")
    own = json.loads(command(*arguments, "--json").out)["own_plan"]
    assert (own["steps"][:2], own["win"]) == (["collect 2", "end"], 0)
    assert "certain loss" in command(*arguments).out.partition("Yours")[2]


@pytest.mark.parametrize(
    "options",
    [
        ("--seconds", 0),
        ("--seconds", "nan"),
        ("--simulations", -1),
        ("--seconds", 1, "--simulations", 5),
        ("--threads", 0),
        ("--top", 0),
        ("--plan", "fly away"),
        ("--plan", "heal"),
    ],
)
def test_bad_options_are_refused(command, sample, options):
    status, out, err = command("advise", sample("middle-two-fronts"), *options)
    assert (status, out) == (2, "")
    assert err.startswith("error: ")


def test_a_pending_reveal_says_what_to_enter(command, sample, tmp_path):
    file = tmp_path / "exploring.toml"
    file.write_text(command("apply", sample("middle-two-fronts"), "move A4n").out)
    status, out, err = command("advise", file)
    assert (status, out) == (2, "")
    assert "tile" in err
