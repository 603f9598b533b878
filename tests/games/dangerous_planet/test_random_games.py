"""Seeded random games, played through the text of their steps and files."""

from random import Random

import pytest

from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.dangerous_planet.game import DangerousPlanet
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.model.variants import Variant
from advisor.games.loading import parse_position

pytestmark = pytest.mark.long

REFERENCE = load_catalog("reference")
# Cards that use the parts of a state which the reference cards never reach.
OWNERS = load_catalog(
    {
        "admiral": {"ability": "1 action once a turn: bonus kill +1, actions +1 next"},
        "yellow": [
            "Storm = by hand",
            "injure any, offline any",
            "discard 1 everyone, anomaly hand -1",
            "reveal frontier, bugs 1 each player",
            "lose tool any, advance 2 path A",
            "anomaly after collect once a turn: bugs 1 here",
        ],
        "tiles": ["Shrine = by hand", "pick 1, artifacts 1 far", "gain tool, bugs 1 near", "relic", "activate any"],
        "tools": ["Flare = freeze within 9 / lure 2 within 9"],
        "ruling": {"delivery-actions": 1},
    }
)
ROLES = list(REFERENCE.roles)
LAYOUTS = list(REFERENCE.layouts)
GAMES = 21


def deal(seed):
    """Between them, the games hold every Role, variant, layout and size of crew."""
    return DangerousPlanet().new(
        seed=seed,
        crew=[ROLES[(seed + 3 * seat) % len(ROLES)] for seat in range(1 + seed % 7)],
        variants=[list(Variant)[seed % len(Variant)]],
        layout=LAYOUTS[seed % len(LAYOUTS)],
        setup=seed % 4 == 0,
        catalog=OWNERS if seed % 2 else REFERENCE,
    )


def random_move(position, random):
    """Picks the kind first, or nearly every move would be a teleport."""
    engine, state = position.engine, position.state
    kinds = {}
    for move in engine.legal(state):
        kinds.setdefault(Move.unpack(move).act, []).append(move)
    return random.choice(random.choice(list(kinds.values())))


def check_pieces(position):
    snapshot = position.snapshot
    assert position.engine.faults(position.state) == []
    held = [*(member.hand for member in snapshot.crew), snapshot.face_up_skills, snapshot.discards]
    assert (
        tuple(map(sum, zip(*held, position.engine.unseen_skills(position.state), strict=True))) == position.rules.skills
    )
    if position.result == "playing" and position.scenario.catalog is REFERENCE:
        assert position.engine.artifact_gap(position.state) == 0
    alerts = sum(count for card, count in snapshot.seen.items() if position.rules.cards[card].deck.name != "TILES")
    assert alerts + (snapshot.drawn is not None) + sum(snapshot.alerts_left) == sum(position.rules.alert_counts)


@pytest.mark.parametrize("seed", range(GAMES))
def test_every_state_round_trips_and_every_step_reads_back(seed):
    position, random = deal(seed), Random(seed)
    while True:
        check_pieces(position)
        assert parse_position(position.text(), position.scenario.catalog).state == position.apply().state
        if position.result != "playing":
            break
        position = position.apply()
        move = position.engine.deal(position.state, seed)
        if move is None and position.result == "playing":
            move = random_move(position, random)
            assert position.step(move) in position.moves()
        if move is not None:
            assert position.apply(position.step(move)).state == position.after(move).apply().state
            position = position.after(move)


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_spelled_plan_reaches_the_same_table(seed):
    position, random = deal(seed), Random(-seed)
    while position.result == "playing":
        start, moves = position.apply(), []
        position = start
        while position.pending in ("action", "override", "choice") and len(moves) < 12:
            moves.append(random_move(position, random))
            position = position.after(moves[-1])
        spelled, played = start.apply(*start.spell(moves)), position.apply()
        assert spelled.state == played.state or spelled.result == played.result == "lost"
        position = position.with_state(position.engine.deal_all(position.state, seed))
