from advisor.games.dangerous_planet.catalog import load_catalog


def mine():
    return {key: value for key, value in load_catalog().overlay().items() if key not in ("game", "format")}


def test_the_check_shows_what_decides_legality_for_this_crew_once(sit):
    first = sit("1 3", "1 far", "yes", "move A2n", typed=True)
    for label in ("move distance", "repairing the Comm System", "Swarm spaces", "Scholar's ability", '"probe"'):
        assert label in first.text.split("Check>")[0]
    for label in ("Hacker", "medkit", "Soldier's ability", "Alert", "repairing the Teleporter"):
        assert label not in first.text.split("Check>")[0]
    assert first.out.count("Not entered") == 1
    assert first.position.document()["crew"][3]["at"] == "A2n"
    assert mine()["move"] == 3
    assert "Check>" not in sit("ok", typed=True).out


def test_a_skipped_check_confirms_nothing_and_a_pipe_is_not_asked(sit):
    assert "Check>" in sit("", typed=True).out
    assert "Check>" not in sit("quit").out
    assert not mine()


def test_typed_cards_are_offered_once_and_undone_ones_not_at_all(sit, play):
    sit("move A4n", "3bn", "undo", "2an 1af", "set alerts 7b; off comm, 2a")
    assert not mine()
    assert "2 cards" in play("", "quit", "n", typed=True).out
    assert not mine()
    play("", "quit", "", typed=True)
    assert mine() == {"orange": ["bugs 7 nest B"], "tiles": ["artifacts 2 near, artifacts 1 far"]}
    assert "nothing here" in play("learn").out


def test_a_practice_game_teaches_nothing(play):
    assert "nothing here" in play("ok", "ok", "learn", arguments=["--practice"]).out
    assert not mine()


def test_a_stand_in_can_be_corrected_when_it_refuses_what_happened(play, sample):
    entries = ("move A2n", "card move 3", "move A2n")
    sitting = play(*entries, arguments=[sample(), "--catalog", "reference"])
    assert "If it really happened" in sitting.text
    assert sitting.position.document()["crew"][3]["at"] == "A2n"
    assert not mine()
