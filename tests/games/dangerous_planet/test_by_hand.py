"""Cards that no phrase fits: they keep their names, and the advisor claims to know no more of them than it does."""

from pathlib import Path

import pytest

import advisor
from advisor.games import get_game
from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.terminal.explanation import brief
from advisor.text.console import console
from tests.games.dangerous_planet.tables import GAME, member, table

CASES = Path(__file__).with_name("cases")
COMPANION = get_game("dangerous-planet").companion
THINK = {"simulations": 300, "threads": 1, "seed": 1}


def said(position):
    with (screen := console()).capture() as capture:
        screen.print(brief(position, advisor.advise(position, **THINK)))
    return " ".join(capture.get().split())


@pytest.mark.parametrize("seed", [1, 2])
def test_a_team_mates_tool_is_not_taken_to_be_thrown_away(seed):
    position = advisor.load(CASES / "by-hand-tool.toml", catalog=CASES / "by-hand-tool.catalog.toml")
    assert "discard tricorder" not in advisor.advise(position, simulations=1000, threads=1, seed=seed).best.steps


@pytest.mark.parametrize(("typed", "listed"), [("by hand", "by hand 2"), ("Orb: by hand", "Orb = by hand")])
def test_a_second_relic_by_hand_can_be_unlocked(typed, listed):
    start = advisor.load(CASES / "two-relics.toml", catalog="reference")
    for position in (start.apply("collect", f"unlock {typed}"), COMPANION.play(start, ["collect", typed]).end):
        assert set(position.document()["shuttle"]["relics"]) == {"by hand", listed}
        assert GAME.read(position.document(), "reference") == position


def test_an_alert_by_hand_is_taken_at_the_prompt_and_keeps_its_name():
    position = table(alerts={"face_up": ["?", "?"]})
    played = COMPANION.play(position, ["Tremor = by hand"], COMPANION.awaited(position))
    assert played.steps == ("alert Tremor = by hand",)
    position = GAME.read(played.end.document(), "reference").apply("alert Quake: by hand", "end")
    assert (position.document()["alerts"]["drawn"], position.document()["alerts"]["face_up"][0]) == (
        "Tremor = by hand",
        "Quake = by hand",
    )
    corrected = get_game().read(COMPANION.edit(position, "alerts tremor; Slide = by hand"), load_catalog.reference)
    assert corrected.document()["alerts"]["face_up"] == ["Tremor = by hand", "Slide = by hand"]


def test_anomalies_by_hand_are_researched_by_name():
    anomalies = ["Fog = by hand", "Anomaly - Hum: by hand. Research: 1 Science."]
    position = table(member("Science Officer", hand="A"), shuttle={"anomalies": anomalies})
    assert {"research Fog", "research Hum"} <= set(position.moves())
    assert position.apply("research hum").document()["shuttle"]["anomalies"] == ["Fog = by hand"]


def test_a_card_may_say_what_it_is_like():
    catalog = {"orange": ["Cave-in = by hand, like All players in the tunnels are injured."]}
    position = table(member("Admiral", "A2n"), catalog=catalog, alerts={"drawn": "cave-in"})
    assert position.document()["alerts"]["drawn"] == "Cave-in = by hand, like injure tunnels"
    assert position.apply("accept", "alert as expected").document()["crew"][0]["injured"]


def test_the_holder_is_reminded():
    crew = member("Admiral", tools=["Tricorder = by hand"]), member("Soldier", tools=["Rope = by hand"])
    position = table(*crew, shuttle={"relics": ["Orb = by hand"]}, catalog={"admiral.ability": "by hand"})
    reminder = 'Remember the Admiral\'s ability, the Admiral\'s Tool "Tricorder" and the Relic "Orb".'
    assert reminder in said(position) and reminder in " ".join(position.notes)
    assert "Rope" not in " ".join(position.reminders)
    assert "Rope" in " ".join(position.apply("end", "accept").reminders)


@pytest.mark.parametrize(("card", "blind"), [("Tremor = by hand", True), ("Tremor = by hand, like hull -2", False)])
def test_there_is_no_verdict_on_an_alert_of_which_nothing_is_known(card, blind):
    position = table(member("Soldier", hand="CC"), shuttle={"hull": 3}, alerts={"drawn": card})
    advice = advisor.advise(position, **THINK)
    assert (advice.too_close, advice.weighing.blind) == (blind, blind)
    assert ('Your call. Nothing is known of "Tremor"' in said(position)) == blind
