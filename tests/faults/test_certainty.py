"""Nothing is called certain on the word of a stand-in, unless the catalog is the reference."""

from pathlib import Path

import pytest

import advisor
from advisor.companion.opening import begin
from advisor.games.owners_catalog import OwnersCatalog

ROOT = Path(__file__).parents[2]
JUMP_PACK = "positions/dangerous-planet/puzzle-jump-pack.toml"
DECKS = ("yellow", "orange", "red", "koyashi-baru", "tiles", "relics")
PROVED = {
    JUMP_PACK: 1,
    "tests/search/cases/doomed.toml": 0,
    "positions/insecta/puzzle-last-row.toml": 1,
    "tests/games/alien_transmission/cases/last-round.toml": 1,
}


def best(position):
    return advisor.advise(position, simulations=300, threads=1, seed=1).best


def confirm(run, game, *topics):
    assert all(run("cards", "--game", game, "confirm", *topic.split()).status == 0 for topic in topics)


def test_a_win_by_a_guessed_tool_is_certain_only_once_the_tool_is_confirmed(run):
    confirm(run, "dangerous-planet", *DECKS)
    plan = best(advisor.load(ROOT / JUMP_PACK))
    assert not plan.certain and plan.interval[0] < 1 and "jump pack" in " ".join(plan.steps).lower()
    confirm(run, "dangerous-planet", "tools", "tool-use.actions", "move", "medical-officer")
    assert best(advisor.load(ROOT / JUMP_PACK)).certain


@pytest.mark.parametrize("file", PROVED)
def test_a_proof_holds_for_the_reference_and_a_confirmed_box_and_for_no_other(run, file):
    reference = advisor.load(ROOT / file, catalog="reference")
    game = reference.game
    assert best(reference).certain and best(reference).win == PROVED[file]
    confirm(run, game, *DECKS * (game == "dangerous-planet"))
    position = advisor.load(ROOT / file)
    assert not best(position).certain and not best(begin(position, None, None).position).certain
    assert best(begin(position, None, 1).position).certain  # a practice game has just the catalog's cards
    listing = OwnersCatalog(game, None).read().listing
    confirm(run, game, *{value.topic for value in listing if value.source == "stand-in"})
    assert best(advisor.load(ROOT / file)).certain
