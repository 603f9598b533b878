"""Cards that override for free, draw a Tool, leave a choice, waive a price or switch other cards off."""

import pytest

from advisor.base.errors import InputError
from advisor.base.toml_text import parse_toml
from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.dangerous_planet.view.steps import step
from tests.games.dangerous_planet.scenes import GAME, Scene, scene, who


def table(*crew, cards=None, **keys):
    return scene(*crew, catalog=load_catalog(cards or {}), **keys)


def holding(text, at="shuttle", hand="", *others, **keys):
    return table(who("Janitor", at, hand, tools=[f"gadget = {text}"]), *others, **keys)


def play(start, steps):
    """One step at a time, each by way of the position file, and each with a label to tap."""
    for text in steps.split("; "):
        position = start.position
        assert all(step(position, move).label for move in position.legal)
        position = position.apply(text)
        start = Scene(GAME.read(parse_toml(position.text()), position.scenario.catalog))
        assert start.file == position.document()
    return start


def test_a_tool_cancels_the_drawn_alert_and_nothing_else():
    start = holding("cancel alert, draw 1", alert="hull -1, override CCT")
    assert not start.can("use")
    with pytest.raises(InputError, match='drawn after "end"'):
        start.play("use gadget")
    assert play(start, "end").moves() == {"accept", "use gadget"}
    end = play(start, "end; use gadget; skill science")
    assert (end.shuttle["hull"], end.tools("Janitor")[0][:8], end.hand("Janitor")) == (4, "gadget B", "S")


def test_only_cancel_any_alert_stops_one_that_cannot_be_overridden():
    drawn = holding("cancel alert", alert="hull -1, no override").play("end")
    with pytest.raises(InputError, match="cannot be overridden"):
        drawn.play("use gadget")
    assert holding("cancel any alert", alert="hull -1, no override").play("end").can("use gadget")
    assert not holding("cancel any alert", shuttle={"anomalies": ["no overrides"]}).play("end").can("use")


def test_a_power_that_cancels_is_paid_for_counts_as_an_override_and_may_be_once_a_game():
    cards = {"janitor.ability": "1 alien once a game: cancel alert; after override: hull +1"}
    start = table(who("Janitor", hand="AA"), cards=cards, alert="hull -1", shuttle={"hull": 2})
    end = play(start, "end; ability cancel")
    assert (end.shuttle["hull"], end.hand("Janitor"), end.file["spent"]) == (3, "A", {"powers": ["Janitor"]})
    assert not end.play("end").can("ability")


def test_the_advice_cancels_an_alert_that_would_lose_the_game():
    position = holding("cancel any alert", alert="hull -1, no override", shuttle={"hull": 1}).play("end").position
    engine, (accept, cancel) = position.engine, position.legal
    assert engine.evaluate(position.state) == engine.evaluate(engine.apply(position.state, cancel))
    assert (position.opposite([cancel]), position.opposite([accept])) == ([accept], [cancel])


def test_a_tool_is_drawn_from_those_that_are_left():
    start = table(who("Janitor", tools=["jump pack", "multitool B"]), alert="draw tool", spent={"tools": ["probe"] * 2})
    drawn = play(start, "use multitool; end; accept")
    chances = {drawn.position.step(move): odds for move, odds in drawn.position.engine.outcomes(drawn.position.state)}
    assert (drawn.pending, chances) == ("tool", pytest.approx({"tool grenade": 0.6, "tool medkit": 0.4}))
    assert drawn.position.engine.deal(drawn.position.state, 1) in drawn.position.legal
    assert play(drawn, "tool probe").file["spent"] == {"tools": ["multitool", "probe"]}
    assert "Flare = draw 1" in play(drawn, "tool Flare = draw 1").tools("Janitor")


def test_a_tool_that_has_left_the_game_cannot_be_gained():
    start = table("Janitor", alert="gain tool", spent={"tools": ["jump pack", "probe", "probe", "medkit"]})
    assert start.play("end; accept").moves("choose") == {"grenade", "medkit", "multitool"}


def test_at_most_is_one_step_in_full_and_may_be_lowered():
    start = holding("kill 3 adjacent at most", "A2n", bugs={"A2f": 4})
    assert start.moves("use gadget") == {"A2f", "2", "1"}
    assert start.play("use gadget").bugs == start.play("use gadget A2f").bugs == {"A2f": 1}
    assert play(start, "use gadget 1; choose A2f").bugs == {"A2f": 3}
    asked = play(table(who("Janitor", hand="CC"), alert="discard 3 at most if uninjured"), "end; accept")
    assert asked.moves("choose") == {"0", "1", "2"}
    assert [play(asked, f"choose {amount}").hand("Janitor") for amount in range(3)] == ["CC", "C", ""]


def test_an_optional_escape_is_offered_in_the_middle_of_an_advance():
    cards = {"janitor.ability": "instead of injury may: discard 2"}
    asked = play(table(who("Janitor", "A2n", "CCC"), cards=cards, bugs={"A2f": 2}), "end")
    assert asked.moves() == {"choose first", "choose second"}
    assert "the Janitor discards 2 Skills" in asked.position.waiting_for
    paid, declined = play(asked, "choose first"), play(asked, "choose second")
    assert (paid.hand("Janitor"), paid.injured) == ("C", {"Janitor"})  # the second Bug cannot be paid for
    assert (declined.hand("Janitor"), declined.injured, declined.bugs) == ("CCC", {"Janitor"}, {"A2n": 1})


def test_declining_an_escape_keeps_it_and_offers_the_next():
    text = "instead of injury once a game may: return current; instead of injury may: lose tool"
    start = table(who("Janitor", "A2n", tools=["probe"]), cards={"janitor.ability": text}, alert="injure current")
    end = play(start, "end; accept; choose second; choose first; choose probe")
    assert (end.injured, end.at("Janitor"), end.file["spent"]) == (set(), "A2n", {"tools": ["probe"]})
    assert play(start, "end; accept; choose first").file["spent"] == {"triggers": ["Janitor"]}


def test_a_bonus_for_one_activity_ends_with_it():
    shuttle = {"offline": ["scanners", "comm"]}
    used = play(holding("bonus repair cost free once", shuttle=shuttle), "use gadget; move A1n; move shuttle")
    assert used.moves("repair") == {"comm", "scanners"}
    assert "pending" not in play(used, "repair scanners").file
    used = play(holding("bonus move actions -1 once", actions_left=0), "use gadget")
    assert used.can("move A1n")
    assert not used.play("move A1n").can("move")


def test_a_waiver_outweighs_a_surcharge_and_leaves_the_actions():
    shuttle = {"anomalies": ["repair cost +2"], "relics": ["repair cost free"], "offline": ["sensors"]}
    assert table("Janitor", shuttle=shuttle).play("repair sensors").actions == 2


@pytest.mark.parametrize(
    ("anomaly", "killed", "verbs"),
    [("no abilities", 2, {"relic"}), ("no relics", 4, set()), ("no powers", 4, set()), ("kill is 2", 4, {"relic"})],
)
def test_what_an_anomaly_switches_off(anomaly, killed, verbs):
    shuttle = {"anomalies": [anomaly], "relics": ["extra-kill", "extra-draw"]}
    start = table(who("Soldier", "A2n", "A"), bugs={"A2n": 4}, shuttle=shuttle)
    assert (4 - start.play("kill").bugs.get("A2n", 0), start.verbs & {"relic"}) == (killed, verbs)


def test_a_stated_amount_replaces_the_catalogs():
    def reach(**shuttle):
        return len(table("Janitor", cards={"janitor.ability": "move is 4"}, shuttle=shuttle).moves("move")) - 4

    assert [reach(), reach(relics=["move +1"]), reach(anomalies=["move is 3"], relics=["move is 5"])] == [4, 5, 3]


def test_remote_work_is_only_what_the_card_names():
    start = table(who("Admiral", "A2n", "EE"), shuttle={"offline": ["comm"], "relics": ["remote repair"]})
    assert start.verbs & {"repair", "draw"} == {"repair"}


def test_a_tool_whose_condition_fails_cannot_be_used():
    assert [holding("draw 1 unless hull 3", shuttle={"hull": hull}).can("use") for hull in (3, 4)] == [False, True]


def test_skills_pass_one_at_a_time_with_the_comm_system_offline():
    start = holding("trade 2 anyone", "A2n", "C", who("Admiral", hand="S"), shuttle={"offline": ["comm"]})
    end = play(start, "use gadget Admiral; choose take science; choose give command")
    assert (end.hand("Janitor"), end.hand("Admiral"), end.actions) == ("S", "C", 4)


def test_a_found_player_teleports():
    start = holding("find any player others, teleport there", "A2n", "", "Admiral", "Spy")
    assert start.moves("use gadget") == {"Admiral", "Spy"}
    assert play(start, "use gadget Spy; choose A4f").at("Spy") == "A4f"


def test_the_catalog_prices_the_teleporter_the_comm_system_and_tools():
    cards = {"teleporter.actions": 3, "comm.actions": 2, "tool-use.actions": 1}
    start = holding("hull +1 / cancel alert", "A2n", "C", "Admiral", cards=cards, shuttle={"hull": 2})
    assert [start.play(text).actions for text in ("teleport A1n", "give Admiral command", "use gadget")] == [1, 2, 3]
    assert start.play("use gadget; end").can("use")


@pytest.mark.parametrize("text", ["free: swarm +1 or nothing", "1 action: actions +1"])
def test_a_power_that_could_go_on_for_ever_has_nine_uses_a_turn(text):
    now = table("Janitor", cards={"janitor.ability": text})
    for _ in range(9):
        now = play(now, "ability; choose second" if "or" in text else "ability")
    assert (now.can("ability"), now.play("end; accept").can("ability")) == (False, True)


def test_an_escape_from_bugs_does_not_stop_an_alert_and_a_trigger_follows_the_injury():
    cards = {"janitor.ability": "instead of bug injury: nothing; after injury: discard all"}
    bitten = play(table(who("Janitor", "A2n", "C"), cards=cards, bugs={"A2f": 2}, alert="injure current"), "end")
    assert (bitten.injured, bitten.bugs, bitten.hand("Janitor")) == (set(), {}, "C")
    assert (bitten.play("accept").injured, bitten.play("accept").hand("Janitor")) == ({"Janitor"}, "")


def test_a_tool_may_wait_for_its_holders_injury():
    start = holding("instead of bug injury: nothing", "A2n", "", "Admiral", bugs={"A2f": 3}, turn="Admiral")
    with pytest.raises(InputError, match="would be injured"):
        holding("instead of injury: nothing").play("use gadget")
    assert "flip the gadget" in play(start, "end").position.waiting_for
    end = play(start, "end; choose first; choose first")
    assert (end.tools("Janitor"), end.injured) == ([], {"Janitor"})


def test_lent_cards_go_after_your_own_and_in_turn_order():
    crew = who("Ensign", hand="T"), who("Janitor", "A2n", "T"), who("Admiral", hand="T")
    end = table(*crew, turn="Janitor", shuttle={"relics": ["share cards"]}).play("deploy zapper")
    assert [end.hand(role) for role in ("Ensign", "Janitor", "Admiral")] == ["T", "", ""]


def test_a_device_deployed_here_is_activated_and_one_next_door_is_not():
    cards = {"janitor.ability": "deploy adjacent; after deploy: activate here"}
    start = table(who("Janitor", "A2n", "TT"), cards=cards, bugs={"A3n": 1})
    assert (play(start, "deploy zapper").bugs, play(start, "deploy zapper A2f").bugs) == ({}, {"A3n": 1})


def test_one_action_passes_several_cards_with_one_player_in_a_row():
    crew = who("Janitor", hand="CCCC", tools=["probe"]), who("Admiral", hand="S"), who("Spy", "A2n")
    start = table(*crew, cards={"comm.cards": 2, "pass.cards": 3})
    assert play(start, "give Admiral command; take Admiral science; give Admiral probe").actions == 3
    assert play(start, "give Spy command; give Spy command").actions == 3
    assert play(start, "give Spy command; give Spy command; give Spy command").actions == 2
    assert play(start, "give Spy command; give Spy probe").actions == 2
    assert play(start, "give Spy command; move A1n; give Spy command").actions == 1


def test_a_ruling_discards_the_face_up_skills_while_the_sensors_are_offline():
    keys = {"skills": {"face_up": ["alien", "science", "science"]}, "alert": "offline sensors"}
    dark = play(table(who("Admiral", hand="ES"), cards={"ruling.sensors-offline": "discard"}, **keys), "end; accept")
    assert dark.skills == {"face_up": ["?"] * 3, "discard": ["alien", "science", "science"]}
    with pytest.raises(InputError, match="lies face up"):
        dark.play("skill alien")
    assert "alien" in play(dark, "repair sensors; skill alien").skills["face_up"]


@pytest.mark.parametrize(
    ("payers", "hands", "hull"),
    [("everyone", ("CC", "C"), 3), ("everyone", ("CC", "CC"), 4), ("next", ("CC", ""), 3), ("anyone", ("C", "C"), 3)],
)
def test_a_price_can_be_paid_only_if_all_who_owe_it_have_it(payers, hands, hull):
    crew = map(who, ("Janitor", "Scholar"), ("shuttle", "shuttle"), hands)
    asked = play(table(*crew, alert=f"discard 2 command {payers} or hull -1, no override"), "end; accept")
    assert (play(asked, "choose first") if asked.can("choose first") else asked).file["shuttle"]["hull"] == hull


def test_the_player_who_is_chosen_to_pay_has_the_whole_price():
    crew = who("Janitor", hand="C"), who("Scholar", hand="CC")
    asked = play(table(*crew, alert="discard 2 command anyone or hull -1, no override"), "end; accept; choose first")
    assert asked.moves() == {"choose Scholar"} and not play(asked, "choose Scholar").hand("Scholar")
