import pytest

from advisor.games.dangerous_planet.catalog import load_catalog


def mine():
    return {key: value for key, value in load_catalog().box.overlay().items() if key not in ("game", "format")}


def test_the_check_shows_what_decides_legality_for_this_crew_once(sit):
    first = sit("1 3", "1 far", "yes", "move A2n", typed=True)
    for label in (
        "1 A move is 2 spaces.",
        "Repairing the Comm System costs",
        "The Swarm grows",
        "Scholar: Once a turn",
        "probe (Scholar): Reveal",
    ):
        assert label in first.text.split("Check>")[0]
    for label in ("Hacker", "medkit", "Soldier", "Alert", "Repairing the Teleporter"):
        assert label not in first.text.split("Check>")[0]
    assert first.out.count("Not entered") == 1
    assert first.position.document()["crew"][3]["at"] == "A2n"
    assert mine()["move"] == 3
    assert "Check>" not in sit("ok", typed=True).out


def test_a_skipped_check_confirms_nothing_and_a_pipe_is_not_asked(sit):
    assert "Check>" in sit("", typed=True).out
    assert "Check>" not in sit("quit").out
    assert not mine()


def test_the_guesses_come_once_and_before_any_advice(sit, play, sample):
    for typed in (False, True):
        out = sit("", "quit", typed=typed).out
        assert out.index("Do our guesses match") < out.index("Plan:")
        assert max(map(len, out.splitlines()[1:-2])) <= 80
    assert "Do our guesses match" not in play("1", "quit", typed=True).out
    for arguments in ([sample(), "--catalog", "reference"], ["--practice"]):
        assert "our guess" not in play("", "quit", arguments=arguments, typed=True).text
        assert "Check>" not in play("quit", arguments=arguments, typed=True).out


def test_a_guess_is_dropped_a_refusal_keeps_the_line_and_a_slip_is_undone(sit):
    sitting = sit("undo", "drop 14", "15 wobble", "yes 1", "undo", "yes 2", "", typed=True)
    assert "no answer to undo" in sitting.text
    assert "Admiral: Played by hand: no plan uses it. [dropped]" in sitting.text
    assert "(offered: 15 wobble|)" in sitting.text
    assert mine() == {"kills": 1}


def test_a_pipe_answers_the_guesses_only_if_it_asks_for_them(sit):
    assert sit("check", "1 3", "yes", "move A2n").position.document()["crew"][3]["at"] == "A2n"


def test_typed_cards_are_offered_once_and_undone_ones_not_at_all(sit, play):
    sit("move A4n", "3bn", "undo", "2an 1af", "set alerts 7b; off comm, 2a")
    assert not mine()
    assert "2 cards" in play("", "quit", "n", "n", typed=True).out
    assert not mine()
    play("", "quit", "all", typed=True)
    assert mine() == {"orange": ["bugs 7 nest B"], "tiles": ["artifacts 2 near, artifacts 1 far"]}
    assert "nothing here" in play("learn").out


def test_each_card_is_taken_skipped_or_typed_anew(sit, play):
    sit("move A4n", "2an 1af", "set alerts 7b; Tremor = by hand")
    answers = ("n", "Swarm: Add 7 Bugs to the Nest nearest you", "wobble", "y")
    sitting = play("", "quit", *answers, typed=True)
    assert sitting.out.count("Add it?") == len(answers)
    assert "Added 2 cards" in sitting.text
    assert mine() == {"orange": ["Swarm = find nest nearest you, bugs 7 there", "Tremor = by hand"]}


@pytest.mark.parametrize(
    ("typed", "learnt"),
    [
        ("advance path A", "advance this path"),
        ("bugs 2 nest A", "bugs 2 this nest"),
        ("Advance the Bugs on this path.", "advance this path"),
        ("bugs 2 nest E", "bugs 2 nest E"),
    ],
)
def test_a_tile_is_not_learnt_with_the_letter_of_the_path_that_it_lay_on(sit, typed, learnt):
    sit("move A4n", typed, "learn")
    assert mine()["tiles"] == [learnt]


def test_a_card_in_english_is_echoed_and_a_slip_keeps_the_line(sit):
    slip, card = "Cache: Draw 2 Skill cards. Wobble. Advance the Bugs.", "Spoils: Place 2 Artifacts on the far space."
    sitting = sit("", "move A4n", slip, card, typed=True)
    assert '"Wobble": the word "wobble" is not known' in sitting.text
    assert "(offered: Cache: Draw 2 Skill cards. Wobble|. Advance the Bugs.)" in sitting.text
    assert sitting.text.count("Read as:") == 1
    assert sitting.position.document()["artifacts"]["A4f"] == 2


def test_an_alert_in_english_is_one_card_even_with_a_semicolon(sit):
    sitting = sit("set alerts ?; ?", "alert Swarm: Add 3 Bugs to Nest E; then advance all Bugs on that path.")
    assert sitting.position.document()["alerts"]["face_up"] == ["Swarm = bugs 3 nest E, advance path E", "?"]
    assert "Read as: Add 3 Bugs" in sitting.text


def test_cards_by_hand_are_told_apart_by_name(sit):
    sit("set alerts Tremor = by hand; ?", "learn")
    sit("set alerts Quake = by hand; Tremor", "learn")
    assert mine() == {"orange": ["Tremor = by hand", "Quake = by hand"]}


def test_a_practice_game_teaches_nothing(play):
    assert "nothing here" in play("ok", "ok", "learn", arguments=["--practice"]).out
    assert not mine()


def test_a_stand_in_can_be_corrected_when_it_refuses_what_happened(play, sample):
    entries = ("move A2n", "card move 3", "move A2n")
    sitting = play(*entries, arguments=[sample(), "--catalog", "reference"])
    assert "If it really happened" in sitting.text
    assert sitting.position.document()["crew"][3]["at"] == "A2n"
    assert not mine()
