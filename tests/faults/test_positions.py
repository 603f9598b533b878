"""Impossible tables, and what a search may and may not know."""

from copy import deepcopy

import pytest

import advisor
from advisor.arena.agents import agent_class
from advisor.ext.game import CHANCE, OVER
from advisor.games.loading import read_position
from advisor.search.budget import Budget, Clock


def places(value, path=()):
    yield path, value
    for key, each in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield from places(each, (*path, key))


def replaced(document, path, value):
    table = document = deepcopy(document)
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = value
    return document


def test_an_impossible_count_is_refused_under_its_key(start):
    document, tried = start.document(), 0
    for path, value in places(document):
        wrong = (-1, 300, 1 << 70) if type(value) is int else [value * 300] if type(value) is list and value else ()
        for each in wrong:
            with pytest.raises(advisor.InputError) as refusal:
                read_position(replaced(document, path, each), "reference")
            assert any(fault.key.startswith(path[0]) for fault in refusal.value.faults), (path, refusal.value)
            tried += 1
    assert tried > 6


def test_the_engine_refuses_bytes_that_are_no_state(start):
    for state in (b"", start.state + b"\0", b"\x7f" * len(start.state)):
        with pytest.raises(ValueError):
            start.engine.legal(state)


def test_what_is_hidden_varies_with_the_seed_at_every_kind_of_reveal(start):
    position, shown = start, {}
    for turn in range(150):
        engine, state = position.engine, position.state
        if engine.actor(state) == OVER:
            break
        if engine.actor(state) != CHANCE:
            legal = engine.legal(state)
            position = position.with_state(engine.apply(state, legal[turn % len(legal)]))
            continue
        if not shown.get(position.pending):
            dealt = {engine.deal(state, seed) for seed in range(6)}
            shown[position.pending] = len(dealt) > 1 and len(engine.outcomes(state)) > 1
        position = position.with_state(engine.apply(state, engine.deal(state, 1)))
    assert shown and all(shown.values()), shown


def test_a_dealt_game_is_advised_as_its_file_is(start):
    """The file holds no deck, so a dealt game that gave its decks away would be advised otherwise."""
    typed = advisor.loads(start.text(), catalog="reference")
    one, other = (advisor.advise(each, simulations=100, threads=1, seed=0).plans for each in (start, typed))
    assert one == other


def test_the_arenas_advisor_plays_alike_until_the_decks_show_a_difference(start):
    def moves(deck_seed):
        agent, engine, state = agent_class("advisor")(start, 9), start.engine, start.state
        while engine.actor(state) != OVER:
            move = engine.deal(state, deck_seed)
            if not (dealt := move is not None):
                with (clock := Clock(Budget(simulations=20))):
                    move = agent.choose(state, clock).moves[0]
            yield dealt, move
            state = engine.apply(state, move)

    for seed in (1, 3):
        pairs = zip(moves(seed), moves(seed + 1), strict=False)
        (dealt, _), _ = next(pair for pair in pairs if pair[0] != pair[1])
        assert dealt
