import random
from collections import Counter

import advisor
from advisor.games.dangerous_planet.codes import Phase, Told
from advisor.games.dangerous_planet.view.narration import events
from tests.games.dangerous_planet.comparison import starts
from tests.games.dangerous_planet.scenes import scene, who


def test_the_end_of_a_turn_has_each_shot_move_and_hit_on_the_map():
    keys = {"devices": {"blaster": "A2f"}, "bugs": {"A3f": 5}, "shuttle": {"swarm": 3}}
    position = scene(who("Soldier", "A3n"), alert="bugs 2 nest A", **keys).position
    told = list(events(position, position.read_plan(["end", "accept"])))
    assert [(event.stage, event.kind, [*map(" ".join, event.paths)]) for event in told] == [
        ("Devices", "effect", ["A2f A3f"]),
        ("Bugs", "harm", ["A3f A3n", "A3n", "A3n A2f", "A2f", "A2f A2n", "A2n"]),
        ("Alert", "step", [""]),
        ("Alert", "effect", ["nestA"]),
    ]
    assert told[0].text == "Blaster: kill 2 Bugs at A3f."
    assert told[1].text.startswith("3 Bugs from A3f injure the Soldier and destroy the Blaster")


def test_the_cards_that_change_hands_are_events_too():
    crew = '[[crew]]\nrole = "Soldier"\nhand = "CCCS"\ntools = ["medkit"]\n[[crew]]\nrole = "Spy"\ninjured = true'
    position = advisor.loads(f'alerts.face_up = ["bugs 2 nest F"]\n{crew}', catalog="reference")
    told = events(position, position.read_plan(["give Spy science", "use medkit Spy", "end", "override"]))
    assert [event.text for event in told] == [
        "Give 1 Science to the Spy.",
        "Use the medkit to heal the Spy.",
        "Flip the medkit to side B.",
        "The Spy is healed.",
        'Override "2 Bugs to Nest F": spend 2 Command.',  # the Soldier has a discount
    ]


def test_the_facts_account_for_every_bug_and_pawn_of_random_games():
    rng = random.Random(2)
    for _ in range(25):
        position = starts.mid_game(rng, "normal")
        engine, state = position.engine, position.state
        bugs, pawns = Counter(position.snapshot.bugs), [member.at for member in position.snapshot.crew]
        while engine.phase(state) != Phase.OVER:
            now = engine.unpack(state)
            assert (bugs, pawns) == (Counter(now.bugs), [member.at for member in now.crew])
            move = rng.choice(engine.candidates(state) or [move for move, _ in engine.outcomes(state)])
            expected, (state, episodes) = engine.apply(state, move), engine.report(state, move)
            assert state == expected
            for told, what, number, at, to, _ in (fact for _, facts in episodes for fact in facts):
                moved = number * (told in (Told.ADVANCED, Told.SHIFTED))
                bugs[at] += {Told.PLACED: number, Told.KILLED: -number, Told.HIT: -1}.get(told, -moved)
                bugs[to] += moved - (told == Told.SHOT)
                if told == Told.WENT:
                    pawns[what] = to
        assert episodes[-1][1][-1].told == Told.GAME_ENDED
