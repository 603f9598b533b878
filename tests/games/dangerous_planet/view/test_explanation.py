"""The advice in words. The plans are made up here, so that the words do not depend on the search."""

import advisor
from advisor.terminal.explanation import explain
from advisor.text.layout import plain_text

TABLE = """
shuttle = { swarm = 2, collected = 4 }
alerts = { left = 24, face_up = ["bugs 6 nest A"] }
tunnels = { revealed = ["A1-A4", "C1-C3"] }
bugs = { C2n = 5, A4f = 1 }
artifacts = { A2n = 2, A4n = 1 }
devices = { zapper = "C1n" }
crew = [{ role = "Soldier", at = "A1n", hand = "CCSS" }, { role = "Spy", at = "A4n" }]
"""


def plan(position, steps, win):
    moves = position.read_plan(steps.split("; "))
    interval = (win - 0.04, win + 0.04)
    return advisor.Plan(
        tuple(position.spell(moves)),
        win,
        interval,
        "end of turn",
        0.5,
        False,
        tuple(moves),
        score=win,
        score_error=0.01,
    )


def explained(position, *plans, **more):
    advice = advisor.Advice("actions", plans, simulations=41000, seconds=2.0, seed=1, threads=1, **more)
    return plain_text(explain(position, advice))


def test_a_whole_turn_fits_one_screen():
    position = advisor.loads(TABLE, catalog="reference")
    turn = "move A2n; collect 1; teleport C2n; kill; end; hit Spy"
    text = explained(
        position,
        plan(position, f"{turn}; override", 0.62),
        plan(position, "move A2n; collect 2; end; hit Spy; accept", 0.61),
        plan(position, "teleport C3f; move C4n", 0.5),
        opposite=plan(position, f"{turn}; accept", 0.55),
    )
    lines = text.splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 80 and text.isascii()
    words = " ".join(text.split())
    for phrase in [
        "Best plan: wins 62% (58% to 66%)",
        "2. Collect 1 Artifact: spend 1 Science collect 1",
        "4. Kill 5 Bugs at C2n kill",
        "6. Let the Bug hit the Spy hit Spy Bugs: 1 Bug from A4f injures the Spy.",
        '7. Override "6 Bugs to Nest A": spend 2 Command override',
        'Accept "6 Bugs to Nest A", instead: 55% (51% to 59%), 7 points worse.',
        "61% (57% to 65%), too close to call",
        "teleport C3f; move C4n 50% (46% to 54%), 12 points worse",
    ]:
        assert phrase in words
    assert "our guess" not in words


def test_a_declined_override_shows_its_cost():
    position = advisor.loads(TABLE, catalog="reference").apply("end", "hit Spy")
    text = explained(position, plan(position, "accept", 0.5), opposite=plan(position, "override", 0.4))
    assert "Place 6 Bugs at nestA." in text
    assert "spend 2 Command, instead: 40% (36% to 44%), 10 points worse." in " ".join(text.split())


def test_a_plan_that_stops_at_a_reveal_says_what_to_enter():
    position = advisor.loads(TABLE, catalog="reference")
    text = explained(position, plan(position, "teleport A4n; move A4f; kill; move A5n", 0.5), interrupted=True)
    assert text.startswith("Best plan so far")
    assert "Walk to A5n and turn the tile" in text
    assert '"tile nothing"' in text


def test_a_card_resolved_by_hand_is_pointed_out():
    position = advisor.loads(TABLE.replace("bugs 6 nest A", "by hand"), catalog="reference")
    assert "typical card" in " ".join(explained(position, plan(position, "move A2n", 0.5)).split())


def test_the_owners_names_are_not_markup(tmp_path):
    catalog = tmp_path / "mine.toml"
    catalog.write_text('tools = ["[/b] [yellow] :smile: = move 3"]', encoding="utf-8")
    position = advisor.loads('crew = [{ role = "Spy", tools = ["[/b] [yellow] :smile:"] }]', catalog=catalog)
    step = next(step for step in position.moves() if step.startswith("use"))
    assert "[/b] [yellow] :smile:" in advisor.show(position)
    assert "Use the [/b] [yellow] :smile:" in explained(position, plan(position, step, 0.5))


def test_a_discard_is_told_once():
    position = advisor.loads('crew = [{ role = "Ensign", hand = "CCSST" }]', catalog="reference")
    assert explained(position, plan(position, "discard tactical", 0.5)).count("discards 1 Tactical") == 1


def test_at_a_real_table_a_step_names_the_guess_that_it_uses():
    position = advisor.loads(TABLE, catalog="reference").with_doubt()
    text = " ".join(explained(position, plan(position, "move A1f", 0.5), plan(position, "move A2n", 0.4)).split())
    assert text.count("guess") == 1
    assert "Or move A2n (if a move is 2 spaces: our guess)" in text
    position = advisor.loads('crew = [{ role = "First Officer" }]', catalog="reference").with_doubt()
    assert "End the turn (if the First Officer's ability applies: our guess)" in explained(
        position, plan(position, "end", 0.5)
    )
