"""Any name that the catalog accepts can be printed in a step or a file, and read back."""

from contextlib import suppress
from random import Random

import pytest

from advisor.base.errors import InputError
from advisor.cards.edits import enter
from advisor.games.dangerous_planet.catalog import load_catalog
from tests.games.dangerous_planet.tables import GAME, member, table

WORDS = (
    *("with", "With", "TT", "to", "the", "at", "of", "side", "A", "B", "top", "all", "by hand", "as expected"),
    *("Soldier", "Admiral", "science", "zapper", "A2n", "shuttle", "draw", "kill", "relic", "anomaly", "red:", "x2"),
    *("Knife", "Rope,", "#1", "2", "-", "(old)", "Bob's", '"Q"', "a/b", "No. 5", "\u00c9p\u00e9e", "first", "+1"),
)
TEXTS = {
    "tools": ("1 science: kill 1 here", "heal anyone", "by hand", "move 3 / draw 1"),
    "relics": ("1 action + 1 alien: kill 1 here", "1 action: heal anyone", "by hand"),
    "yellow": ("by hand", "anomaly by hand", "anomaly by hand, research 1 science"),
    "tiles": ("by hand",),
}


def test_a_knife_with_rope_is_used_and_paid_for():
    catalog = {"tools": ["Knife with Rope = 1 science: kill 1 here"]}
    position = table(member("Counselor", "A2n", "SCC", tools=["knife with rope"]), catalog=catalog, bugs={"A2n": 2})
    assert position.apply("use knife with rope").document()["bugs"] == {"A2n": 1}
    assert position.apply("use Knife with Rope with CC").document()["crew"][0]["hand"] == ["science"]


@pytest.mark.parametrize("seed", range(4))
def test_every_printed_step_reads_back_as_its_own_move(seed):
    random = Random(seed)
    for _ in range(6):
        box, names = load_catalog.reference, {deck: [] for deck in TEXTS}
        for deck, texts in TEXTS.items():
            while len(names[deck]) < 2:
                name = " ".join(random.choices(WORDS, k=random.randint(1, 3)))
                with suppress(InputError):
                    line = f"{name} = {random.choice(texts)}"
                    name = box.reading(deck, line).name  # without a list mark or a count
                    if name and name.casefold() not in map(str.casefold, names[deck]):
                        box = enter(box, deck, line)
                        names[deck].append(name)
        catalog, (one, other) = box.overlay(), names["tools"]
        position = table(
            member("Admiral", "A2n", "SSACC", tools=[one]),
            member("Soldier", "A2n", "CCSETT", tools=[other], injured=True),
            catalog=catalog,
            bugs={"A2n": 1} if random.random() < 0.3 else {},
            shuttle={"relics": names["relics"]},
            alerts={"face_up": names["yellow"], "left": 33},
        )
        for _ in range(6):
            assert GAME.read(position.document(), catalog) == position
            legal = [move for move in position.legal if position.step(move).split()[0] not in ("move", "teleport")]
            for move in legal[:40] if position.engine.actor(position.state) >= 0 else ():
                assert position.read_plan([position.step(move)])[0] == move, (names, position.step(move))
            position = position.apply(position.step(random.choice(legal)))
            if position.result != "playing":
                break
