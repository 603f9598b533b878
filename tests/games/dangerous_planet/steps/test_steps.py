import pytest

import advisor
from advisor.base.errors import AmbiguousStepError, IllegalStepError, InputError, MalformedStepError
from advisor.games.dangerous_planet.codes import Why
from advisor.games.dangerous_planet.steps.refusals import REASONS
from advisor.games.loading import parse_position
from tests.games.dangerous_planet.tables import hand, member, table


def busy():
    return table(
        member("Science Officer", "A2n", "CTTA", tools=["medkit B", "grenade"]),
        member("First Officer", "A2n", "SE", injured=True),
        bugs={"A2f": 2},
        artifacts={"A2n": 2},
    )


def volley():
    """The Zapper has three shots at four Bugs in two stacks."""
    return table(bugs={"A4f": 2, "B4f": 2}, devices={"zapper": "A3n"})


def ambush():
    """One Bug can only hit an Artifact. The next may hit the Soldier or another Artifact."""
    return table("Admiral", member("Soldier", "A4n"), bugs={"A1f": 1, "A4f": 1}, artifacts={"A1n": 1, "A4n": 1})


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("  MOVE to b1 Near ", "move A1n"),
        ("teleport science_officer c1f", "teleport C1f"),
        ("teleport first-officer to the Shuttle", "teleport First Officer shuttle"),
        ("give alien language to first officer", "give First Officer alien"),
        ("take S from First Officer", "take First Officer science"),
        ("give First Officer medkit", "give First Officer medkit B"),
        ("collect all", "collect 2"),
        ("use medkit", "use medkit B First Officer"),
        ("use Grenade on B2 far", "use grenade A2f"),
        ("deploy Zapper with t t", "deploy zapper"),
    ],
)
def test_a_step_may_be_typed_loosely(typed, printed):
    assert printed in busy().moves()
    assert busy().apply(typed) == busy().apply(printed) != busy()


@pytest.mark.parametrize(
    ("step", "error", "message"),
    [
        ("", MalformedStepError, "empty"),
        ("telport A1n", MalformedStepError, '"teleport"'),
        ("move", MalformedStepError, "location is missing"),
        ("move A1", MalformedStepError, "A1n .near. or A1f"),
        ("move A9n", MalformedStepError, "A1 to A6"),
        ("kill them all", MalformedStepError, "left over"),
        ("give Spy command", MalformedStepError, "not in this crew"),
        ("give First Officer comand", MalformedStepError, '"command"'),
        ("deploy zaper", MalformedStepError, '"zapper"'),
        ("move " + "A" * 500, MalformedStepError, "at most 400"),
        ("collect", AmbiguousStepError, '"collect 2", "collect 1"'),
        ("move A4n", IllegalStepError, 'too far.*Nearest legal steps: "move '),
        ("move nestA", IllegalStepError, "Nest"),
        ("teleport A5n", IllegalStepError, "face down"),
        ("kill", IllegalStepError, "no Bugs at A2n. Legal steps start with: collect, deploy, end"),
        ("draw", IllegalStepError, "not in the Shuttle"),
        ("collect 3", IllegalStepError, "has only 2 to collect"),
        ("deploy stasis field", IllegalStepError, "costs 3 engineering"),
        ("deploy zapper with CT", IllegalStepError, "not an exact payment"),
        ("give First Officer science", IllegalStepError, "holds no science"),
        ("use medkit A", IllegalStepError, "holds no medkit"),
        ("ability", IllegalStepError, "no ability"),
        ("override", IllegalStepError, "taking actions"),
        ("tile nothing", IllegalStepError, "taking actions"),
        ("alert advance", IllegalStepError, "no Alert is being drawn"),
    ],
)
def test_a_bad_step_says_why(step, error, message):
    with pytest.raises(error, match=message):
        busy().apply(step)


def test_a_fault_names_its_step_and_misspelt_verbs_come_together():
    with pytest.raises(IllegalStepError, match=r'step 2, "collect 1"'):
        busy().apply("collect 2", "collect 1")
    with pytest.raises(MalformedStepError) as raised:
        busy().apply("colect 2", "end", "acept")
    assert [fault.key for fault in raised.value.faults] == ['step 1, "colect 2"', 'step 3, "acept"']


def test_a_payment_is_printed_only_where_it_is_a_choice():
    offline = {"offline": ["comm"]}
    assert "repair comm" in table(member("Janitor", hand="TT"), shuttle=offline).moves()
    janitor = table(member("Janitor", hand="TTS"), shuttle=offline)
    assert {step for step in janitor.moves() if "repair" in step} == {"repair comm with TT", "repair comm with ST"}
    assert hand(janitor.apply("repair comm with science + tactical")) == ["tactical"]
    assert hand(janitor.apply("repair comm")) == ["science"]


def test_abilities_are_named_by_what_they_do():
    medic = table("Medical Officer", member("Spy", injured=True))
    assert "ability heal Spy" in medic.moves()
    assert medic.apply("ability spy") == medic.apply("ability heal Spy")
    assert "ability reveal E1" in table("Hacker").moves()
    lured = table(member("Sympathizer", "A3n"), bugs={"A3f": 2}).apply("ability lure A3f B4f")
    assert lured.document()["bugs"] == {"B4f": 2}
    hauled = table(member("Chief Engineer", "A1n"), devices={"zapper": "A1n"}).apply("move A2n with zapper")
    assert hauled.document()["devices"] == {"zapper": "A2n"}


def test_relics_that_do_the_same_are_told_apart_by_name():
    one = table(member("Spy"), shuttle={"relics": ["extra-draw"]})
    assert "relic draw" in one.moves()
    assert one.apply("relic extra draw") == one.apply("relic draw")
    two = table(member("Spy"), shuttle={"relics": ["extra-draw", "2 actions: draw 3"]})
    steps = [step for step in two.moves() if step.startswith("relic")]
    assert [two.apply(step).document()["actions_left"] for step in steps] == [3, 2]


def test_a_real_volley_stays_pending_and_takes_its_targets_in_any_order():
    pending = volley().apply("end")
    assert (pending.pending, pending.moves()) == ("choice", ["fire zapper A4f", "fire zapper B4f"])
    assert pending.apply("fire zapper B4f A4f B4f") == pending.apply("fire zapper b4f, b4f, a4f")
    assert pending.apply("fire zapper B4f A4f B4f").document()["bugs"] == {"A4n": 1}
    with pytest.raises(IllegalStepError, match="no shot left"):
        pending.apply("fire zapper B4f B4f B4f")


def test_a_later_step_skips_a_choice_by_the_fixed_rule():
    assert volley().apply("end", "accept") == volley().apply("end", "fire zapper A4f A4f B4f", "accept")
    assert volley().apply("end", "fire zapper") == volley().apply("end", "fire zapper A4f A4f B4f")


def test_a_volley_that_makes_no_difference_is_fired_but_may_be_spelled():
    position = table(bugs={"A4n": 2, "B4n": 1}, devices={"zapper": "A3n"})
    assert position.apply("end").pending == "override"
    assert position.apply("end", "fire zapper B4n A4n A4n") == position.apply("end")


def test_a_volley_with_too_many_ways_to_compare_is_left_to_the_players():
    stacks = [f"{tile}{end}" for tile in ("A2", "A3", "A4", "A5", "B4", "B5") for end in "nf"]
    strong = {"railgun": {"strength": 9}, "blaster": {"strength": 9, "range": 9}}
    position = table(bugs=dict.fromkeys(stacks, 1), devices={"railgun": "A1f", "blaster": "A1n"}, catalog=strong)
    assert position.apply("end").pending == "choice"
    assert position.apply("end", "accept").document()["bugs"] == {"nestD": 1}


def test_the_shock_field_takes_the_branch_that_is_named():
    position = table(bugs={"A3f": 2}, devices={"shock_field": "A1n"})
    assert position.apply("end", "fire shock_field B4f").document()["bugs"] == {"B4n": 2}
    assert position.apply("end", "fire shock field").moves() == ["fire shock_field A4f", "fire shock_field B4f"]


def test_a_hit_answers_the_real_choice_unless_the_forced_one_is_spelled_too():
    spared = ambush().apply("end", "hit artifact")
    assert spared == ambush().apply("end").apply("hit artifact")
    assert (spared.document()["shuttle"]["destroyed"], spared.document()["crew"][1]["injured"]) == (2, False)
    assert ambush().apply("end", "hit artifact", "hit Soldier") == ambush().apply("end", "hit Soldier")


def test_a_discard_is_the_next_players_unless_it_names_another():
    position = table(member("Admiral", hand="CE"), member("Spy", hand="ST"), alerts={"drawn": "discard 1 everyone"})
    with pytest.raises(IllegalStepError, match="Admiral holds no science"):
        position.apply("accept", "discard science")
    assert hand(position.apply("accept", "discard Spy science"), 1) == ["tactical"]


def test_drawing_takes_face_up_cards_and_names_their_replacements():
    position = table("Soldier", skills={"face_up": "CST"}).apply("draw", "pick science")
    assert position.document()["skills"]["face_up"] == ["command", "tactical", "?"]
    position = position.apply("skill alien", "pick top")
    assert position.pending == "skill"
    with pytest.raises(InputError, match='"skill science"'):
        position.decision()
    position = position.apply("skill E")
    assert hand(position) == ["engineering", "science"]
    assert position.document()["skills"]["face_up"] == ["alien", "command", "tactical"]


def test_a_face_up_skill_that_was_never_named_may_be_picked():
    assert hand(table("Soldier").apply("draw", "pick alien", "pick command")) == ["alien", "command"]
    with pytest.raises(IllegalStepError, match="not face up"):
        table("Soldier", skills={"face_up": "CST"}).apply("draw", "pick alien")


def test_a_skill_implies_the_top_of_the_deck_only_if_nothing_else_can_be_picked():
    blind = table("Soldier", shuttle={"offline": ["sensors"]})
    assert hand(blind.apply("draw", "skill alien", "skill command")) == ["alien", "command"]
    assert hand(table("Soldier").apply("draw", "skill alien")) == []


def test_an_alert_is_the_drawn_one_first_and_then_a_face_up_one():
    position = table(alerts={}).apply("end", "alert bugs 5 nest E", "alert advance")
    assert position.document()["alerts"] == {"left": 32, "face_up": ["advance", "?"], "drawn": "bugs 5 nest E"}
    with pytest.raises(IllegalStepError):
        table(alerts={}, shuttle={"offline": ["scanners"]}).apply("alert advance")


def test_naming_a_replacement_alert_goes_past_the_choices_before_it():
    position = volley().apply("end", "alert advance")
    assert (position.pending, position.document()["alerts"]["face_up"]) == ("override", ["bugs 2 nest F", "advance"])


def test_naming_a_face_up_alert_leaves_the_opening_choices_open():
    position = table(member("Admiral", hand="CCEST"), setup=True, alerts={}).apply("alert offline comm")
    assert (position.document()["setup"], position.document()["alerts"]["face_up"]) == (True, ["offline comm", "?"])


def test_cards_that_the_catalog_lacks_may_be_entered_in_play():
    position = table(member("Science Officer", "A4f", "S"), shuttle={"collected": 2})
    position = position.apply("move A5n", "tile artifacts 4 near, anomaly kill +3", "collect 1")
    assert position.pending == "relic"
    position = position.apply("unlock after kill: draw 1")
    shuttle = position.document()["shuttle"]
    assert (shuttle["anomalies"], shuttle["relics"]) == (["kill +3"], ["after kill: draw 1"])
    assert position.document()["artifacts"] == {"A5n": 3}
    assert parse_position(position.text(), "reference") == position


def test_a_card_resolved_by_hand_asks_what_it_did():
    position = table(alerts={"drawn": "by hand"}).apply("accept")
    with pytest.raises(InputError, match="what it did"):
        position.decision()
    assert parse_position(position.text(), "reference").apply("alert hull -1").document()["shuttle"]["hull"] == 3


def test_no_step_follows_the_end_of_the_game():
    with pytest.raises(IllegalStepError, match="over: it was won"):
        table(shuttle={"collected": 15}).apply("end")


def test_a_step_out_of_turn_is_told_of_the_choice_in_sight_and_not_of_a_later_card():
    crew = 'crew = [{role = "Diplomat", at = "A1f"}, {role = "Scholar"}]'
    text = f'{crew}\ntunnels.revealed = ["A1", "A2"]\nbugs.A2n = 1\nartifacts.A1f = 1'
    with pytest.raises(advisor.InputError, match="the Bugs are doing damage"):
        advisor.loads(text).apply("end").apply("accept")


def test_a_shot_that_is_not_due_is_refused_in_words():
    with pytest.raises(IllegalStepError, match="not now"):
        table().apply("fire zapper A4f")
    with pytest.raises(IllegalStepError, match=REASONS[Why.NO_SHOT]):
        volley().apply("end", "fire zapper A4f A4f B4f B4f")
