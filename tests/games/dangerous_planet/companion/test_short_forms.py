import pytest

import advisor
from advisor.base.errors import InputError
from advisor.games import get_game

TABLE = """
tunnels = { revealed = ["A1-A3"] }
bugs = { A1n = 1 }
shuttle = { offline = ["comm"] }
skills = { face_up = "cst" }
crew = [
    { role = "Chief Engineer", hand = "CEE", tools = ["jump pack"] },
    { role = "Science Officer", hand = "S" },
    { role = "Scholar", at = "A2n" },
]
"""


@pytest.fixture(scope="module")
def table():
    return advisor.loads(TABLE, catalog="reference")


@pytest.mark.parametrize(
    ("typed", "steps"),
    [
        ("m a1n; k", "move A1n; kill"),
        ("t so a3 far", "teleport Science Officer A3f"),
        ("tp sch b2f", "teleport Scholar A2f"),
        ("g so c", "give Science Officer command"),
        ("take so sci", "take Science Officer science"),
        ("give sci jump", "give Science Officer jump pack"),
        ("repair", "repair comm"),
        ("d; p t; p top; a", "draw; pick tactical; pick top; skill alien"),
        ("m c1f; 2an 1bf", "move C1f; tile artifacts 2 near, bugs 1 far"),
        ("m c1f; 0", "move C1f; tile nothing"),
        ("m c1f; alert; 2b 2e", "move C1f; tile alert; alert bugs 2 nest B, bugs 2 nest E"),
        ("m c1f; draw 2; sc", "move C1f; tile draw 2; skill science; skill command"),
        ("alert off tel, inj", "alert offline teleporter, injure current"),
        ("alert anom move -1, no over", "alert anomaly move -1, no override"),
    ],
)
def test_a_short_form_is_kept_as_the_full_step(table, typed, steps):
    played = get_game().companion.play(table, typed.split(";"))
    assert "; ".join(played.steps) == steps
    assert played.end == advisor.apply(table, steps)


@pytest.mark.parametrize(
    ("typed", "message"),
    [("t sc a3f", "say which"), ("mov a1n", '"move A1n"'), ("t so c3f", "face down"), ("m c1f; 2xn", "unknown effect")],
)
def test_it_never_guesses(table, typed, message):
    with pytest.raises(InputError, match=message):
        get_game().companion.play(table, typed.split(";"))


def test_a_relic_may_have_several_clauses(table):
    unlocking = table.apply("move C1f", "tile relic")
    assert len(get_game().companion.play(unlocking, ["hand +2", "move +2"]).steps) == 1
    assert get_game().companion.play(unlocking, ["hand +1", "end"]).steps == ("unlock bigger-hand", "end")
