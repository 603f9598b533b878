"""The engine's reasons agree with its lists of legal moves."""

import random
from collections import Counter
from contextlib import suppress

from advisor.games.dangerous_planet.codes import LOCATIONS, NOWHERE, Act, Phase, Why
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.steps.refusals import REASONS
from tests.games.dangerous_planet.comparison import starts

UNPAID = (1 << 32) - 1


def probes(rng, position):
    """Moves of every kind, each with the fields that its kind uses."""
    seat, place = rng.randrange(len(position.rules.crew)), rng.randrange(LOCATIONS)
    aimed = [move for move in map(Move.unpack, position.engine.legal(position.state)) if move.target != NOWHERE]
    yield from (Move(act) for act in (Act.KILL, Act.DRAW, Act.HEAL, Act.DELIVER))
    yield from (Move(act, rng.randrange(5)) for act in (Act.REPAIR, Act.DEPLOY, Act.ACTIVATE, Act.PICK))
    yield from (Move(act, rng.randrange(15), seat) for act in (Act.GIVE, Act.TAKE, Act.DISCARD))
    yield from (Move(Act.MOVE, 0, place, rng.choice([NOWHERE, 0])), Move(Act.TELEPORT, seat, place))
    yield from (Move(Act.COLLECT, rng.randint(1, 3)), Move(Act.RESEARCH, rng.randrange(3)), Move(Act.OVERRIDE, seat))
    yield from (Move(Act.USE, rng.randrange(5, 15), place), Move(Act.POWER, rng.randrange(3), place))
    yield Move(Act.DEPLOY, seat % 5, place)
    yield from (move._replace(target=place) for move in aimed[-1:] if move.act in (Act.MOVE, Act.FIRE))


def test_a_reason_other_than_the_payment_is_given_just_when_no_payment_would_do():
    rng, given = random.Random(1), Counter()
    for _ in range(35):
        position = starts.mid_game(rng, "normal")
        engine, state = position.engine, position.state
        for _ in range(40):
            if engine.phase(state) == Phase.OVER:
                break
            legal = engine.legal(state)
            for move in (probe.pack() for probe in probes(rng, position.with_state(state)) if legal):
                with suppress(ValueError):  # it names something that this game lacks
                    why = engine.refusal(state, move)
                    possible = any(move == each & UNPAID for each in legal)
                    assert (why in (Why.LEGAL, Why.WRONG_CARDS)) == possible, (why, Move.unpack(move))
                    given[why] += 1
            moves = engine.candidates(state) or [move for move, _ in engine.outcomes(state)]
            state = engine.apply(state, rng.choice(moves))
    assert len(given) >= len(Why) - 8


def test_every_reason_has_words():
    assert set(Why) - set(REASONS) == {Why.LEGAL, Why.NOT_NOW}
