"""The game as data."""

import json
import subprocess
import sys
from dataclasses import asdict

import pytest

from advisor import InputError
from advisor.games import get_game

HEADLESS = """
import sys, advisor
import pytest

from advisor import InputError
from advisor.games import get_game
game, position = get_game("insecta"), advisor.new("insecta", seed=1, catalog="reference")
view, played = game.view, game.companion.play(position, ["distract mud", "G7 mud"])
view.board(played.end), view.steps(played.end), view.events(played.start, played.moves), view.status(played.end)
sys.exit("rich" in sys.modules)
"""


def test_a_place_has_its_chances_and_its_proofs(table):
    position = table(explored={"A7": "hill 0", "E4": "peak"}, seen={"G1": "mud"}, insects=["C3"])
    board = get_game("insecta").view.board(position)
    places = {place.name: place for place in board.places}
    assert [places[name].marks for name in ("A7", "G1", "A6")] == [["explored"], ["seen"], ["open", "safe"]]
    assert places["A6"].details["ruled_out"] == ["rock", "skull"] and places["A6"].details["odds"]["skull"] == 0
    assert places["A6"].details["reasons"] == ["A6 cannot be skull, by A7 hill 0 and the hill rule."]
    assert [(piece.kind, piece.place, len(piece.reach)) for piece in board.pieces] == [("insect", "C3", 8)]
    assert len(board.links) == 2 * 7 * 6 and json.dumps(asdict(board))


def test_there_is_a_step_for_each_move_with_its_cost_or_its_chance(table):
    steps = {step.text: step for step in get_game("insecta").view.steps(table())}
    assert list(steps) == table().moves() and steps["explore G6"].targets == ["G6"]
    assert (steps["distract mud"].cost, steps["use Fire"].cost) == ("1 meat", "1 wood")
    threats = {
        step.text: step.chance for step in get_game("insecta").view.steps(table().apply("explore G6", "found skull"))
    }
    assert round(threats["threat Insect"] / threats["threat Prowler"]) == 6


def test_a_game_is_played_and_described_without_rich():
    assert subprocess.run([sys.executable, "-c", HEADLESS]).returncode == 0


def test_short_forms_stand_for_the_one_step_that_fits(table):
    position = table(crew=[{"character": "Sacagawea"}], insects=["D6"])
    assert get_game("insecta").companion.play(position, ["saca", "E7", "wood", "skull", "insect", "E6"]).steps == (
        *("use Sacagawea", "explore E7", "discard wood"),
        *("found skull", "threat Insect", "place E6"),
    )
    with pytest.raises(InputError, match="toll is paid before"):
        get_game("insecta").companion.play(position, ["saca", "E7 skull"])


def test_every_correction_by_taps_starts_from_the_table_and_is_accepted(table):
    crew = [{"character": "Sacagawea"}]
    position, companion = (
        table(insects=["C3"], boat=["mud"], threats="Prowler", crew=crew, day=2),
        get_game("insecta").companion,
    )
    board = get_game("insecta").view.board(position)
    for thing in (*board.pieces, *(item for panel in board.panels for item in panel.items)):
        builders = companion.fields.corrections(position, thing.setting)
        assert len(builders) == 1 + ("#" in thing.setting)  # a card in a row, and then the whole row
        for builder in builders:
            values = (each.joiner.join(each.value) or each.empty for each in builder.blanks)
            text = builder.prefix + builder.template.format(*values)
            assert get_game(position.game).read(companion.edit(position, text), "reference") == position
