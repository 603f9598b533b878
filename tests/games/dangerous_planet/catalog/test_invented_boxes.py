"""Whatever the phrases let an owner enter can be played, written to a position file and read back."""

import random
from contextlib import suppress

import pytest

from advisor.base.errors import InputError
from advisor.base.toml_text import parse_toml
from advisor.games import get_game
from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.dangerous_planet.codes import Rank, Thing
from advisor.games.dangerous_planet.phrases.abilities import EVENTS
from advisor.games.dangerous_planet.phrases.compounds import COUNTS, TESTS
from advisor.games.dangerous_planet.phrases.effects import OPERATIONS
from advisor.games.dangerous_planet.phrases.finds import WHERE, find_op, find_text
from advisor.games.dangerous_planet.phrases.modifiers import MODIFIERS
from advisor.games.dangerous_planet.view.descriptions import instruction

CREW = ["Admiral", "Hacker", "Spy"]
EFFECTS = [*OPERATIONS.examples(), *(f"bonus {each}" for each in MODIFIERS.examples() if "tools 1" not in each)]
EFFECTS += [f"{each} at most" for each in OPERATIONS.examples({"N": 2})[::3] if " 2" in each]
EFFECTS += [f"bonus {each} once" for each in MODIFIERS.examples({"+N": -1}) if " actions -" in each or "cost" in each]
FOCUSED = [each for each in EFFECTS if each.endswith(("there", "near", "far", "this path", "this nest"))]


def invent(generator):
    """An overlay of random cards. A text that the catalog refuses is drawn again."""

    def effect():
        one, other = generator.sample(EFFECTS, 2)
        rank, thing = generator.choice(list(Rank)), generator.choice(list(Thing)[:-1])
        find = find_text(find_op(thing, rank, generator.choice(WHERE.phrases).meaning))
        focused, also = generator.sample(FOCUSED, 2)
        condition = generator.choice(
            [
                *(f"per {each}" for each in COUNTS.examples()),
                *(f"{word} {each}" for word in ("if", "unless") for each in TESTS.examples()),
            ]
        )
        forms = [one, f"{one} then {other}", f"{one} or {other}", f"{one} {condition}", f"{find} then {focused}"]
        return generator.choice([*forms, f"{find} then {focused} or {also}", f"{find} then {focused} then {also}"])

    def lasting():
        trigger = f"{generator.choice(EVENTS.templates)} once a turn: {effect()}"
        return generator.choice(
            [generator.choice(MODIFIERS.examples()), trigger, "by hand", "instead of injury may: discard 1"]
        )

    def ability():
        return generator.choice(
            [lasting(), f"1 action once a turn: {effect()}", f"once a turn + S: {effect()}", f"free: {effect()}"]
        )

    def alert():
        return generator.choice(
            [
                effect(),
                f"{effect()}, override CS",
                f"by hand, like {effect()}",
                f"anomaly {lasting()}, research 1 action",
            ]
        )

    def accepted(key, make):
        while True:
            text = make()
            with suppress(InputError):
                load_catalog({key: [text]})
                return text

    return {
        "heal": "1 action + S",
        "computers.cost": generator.choice(["1 action", "1 action + T"]),
        "comm.cards": generator.choice([1, 2]),
        "pass.cards": generator.choice([1, 3]),
        "ruling.sensors-offline": generator.choice(["stay", "discard"]),
        "yellow": [accepted("yellow", alert) for _ in range(15)],
        "tiles": [accepted("tiles", effect) for _ in range(12)],
        "tools": [
            f"Tool {number} = {accepted('tools', lambda: f'Gadget = {effect()} / {effect()}')[9:]}"
            for number in range(9)
        ],
        "relics": [f"Relic {number} = {accepted('relics', lambda: 'R = ' + ability())[4:]}" for number in range(8)],
    } | {f"{role}.ability": accepted("spy.ability", ability) for role in CREW}


@pytest.mark.parametrize("seed", range(6))
def test_an_invented_box_plays(seed):
    generator, game = random.Random(seed), get_game()
    catalog = load_catalog(invent(generator))
    position = game.new(seed=seed, crew=CREW, catalog=catalog)
    for _ in range(60):
        assert game.read(parse_toml(position.text()), catalog).document() == position.document()
        if position.result != "playing":
            return
        by_verb = {}
        for move in position.moves():
            by_verb.setdefault(move.split()[0], []).append(move)
        step = generator.choice(generator.choice(list(by_verb.values())))
        if position.engine.actor(position.state) >= 0:
            assert instruction(position, position.read_plan([step])[0])[0].isupper()
        position = position.apply(step)
