"""Whatever a file or a step holds, the only error is ``InputError``, and what is accepted is a sound state."""

import copy

from hypothesis import given, settings
from hypothesis import strategies as st

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.steps.parsing import VERBS
from advisor.games.loading import parse_position
from tests.games.dangerous_planet.tables import GAME, member, table

START = table(
    member("Sympathizer", "A3n", "CCTT", tools=["grenade", "medkit B"]),
    member("Diplomat", "A3f", "CCC"),
    shuttle={"anomalies": ["move -1"], "relics": ["extra-draw"], "offline": ["comm"]},
    bugs={"A4n": 4, "B4n": 2},
    artifacts={"A3f": 2},
    devices={"zapper": "A3n", "force_field": {"at": "A1n", "damage": 1}, "frozen": "B4n"},
)
POSITIONS = [START, START.apply("end"), START.apply("end", "fire zapper"), START.apply("end", "accept")]
WORDS = "A3f A4n B4n nestA shuttle Diplomat zapper grenade medkit B with TT top 2 -1 hull artifact comm ? [/b] lure"
PHRASES = ["march 3", "shots 2 blaster", "push nestA", "tile A1", "next turn", "turn alert", "override or accept"]
PHRASES += ["first turn", "fire force_field", "artifacts 2 at A1n", "red alert by hand", "advance", "pick 2", "won"]

words = st.sampled_from(WORDS.split())
texts = st.lists(words, max_size=3).map(" ".join) | st.sampled_from(PHRASES) | st.text(max_size=8)
scalars = texts | st.integers(-2, 45) | st.integers() | st.booleans() | st.floats()
values = scalars | st.lists(scalars, max_size=3) | st.dictionaries(texts, scalars, max_size=2)
steps = st.builds("{} {}".format, st.sampled_from(list(VERBS)), texts) | texts
quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def places(node):
    """Every container and key within a document."""
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


def check(make):
    try:
        position = make()
    except InputError as error:
        assert all(fault.message for fault in error.faults)
    else:
        assert position.engine.faults(position.state) == []
        assert parse_position(position.text(), "reference") == position


@quick
@given(st.sampled_from(POSITIONS), st.lists(st.tuples(st.integers(0, 999), values), min_size=1, max_size=2))
def test_any_value_under_any_key(position, changes):
    document = copy.deepcopy(position.document())
    for index, value in changes:
        spots = list(places(document))
        node, key = spots[index % len(spots)]
        node[key] = copy.deepcopy(value)
    check(lambda: GAME.read(document, "reference"))


@quick
@given(st.sampled_from(POSITIONS), st.lists(st.sampled_from(PHRASES), max_size=4))
def test_any_agenda(position, agenda):
    document = position.document()
    document.setdefault("pending", {})["agenda"] = agenda
    check(lambda: GAME.read(document, "reference"))


@quick
@given(st.sampled_from(POSITIONS), st.lists(steps, min_size=1, max_size=2))
def test_any_steps(position, typed):
    check(lambda: position.apply(*typed))
