"""Each of the invented cards in ``cases/card-texts.txt``, entered as it is written, and what it does to a table."""

from pathlib import Path

import pytest

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.catalog import load_catalog
from tests.games.dangerous_planet.scenes import scene, who

_FILE = Path(__file__).parents[2] / "cases" / "card-texts.txt"
LINES = [line.split(" | ") for line in _FILE.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
CHECKED = set()


def text(start):
    """The one text that starts so, or else is so."""
    (found,) = [each for _, each in LINES if each == start] or [each for _, each in LINES if each.startswith(start)]
    CHECKED.add(found)
    return found


def card(start):
    return pytest.mark.parametrize("card", [pytest.param(text(start), id=start)])


def alert(card, *crew, **keys):
    """The table once the Alert has been accepted."""
    return scene(*crew or ["Admiral"], alerts={"drawn": card, "face_up": ["nothing"] * 2}, **keys).play("accept")


def explored(card, *crew, **keys):
    """The table once C1 has turned out to be this tile."""
    return scene(*crew or ["Soldier"], **keys).play(f"move C1n; tile {card}")


def holding(card, at="A2n", hand="", *others, **keys):
    return scene(who("Soldier", at, hand, tools=[card]), *others, **keys)


def unlocked(card, at="A2n", hand="AA", **keys):
    return scene(who("Soldier", at, hand), **keys | {"shuttle": {"relics": [card], **keys.get("shuttle", {})}})


@pytest.mark.parametrize(
    ("card", "table", "after"),
    [
        (text("Scouts"), {"crew": [who("Admiral", "A6f")]}, {"nestA": 2}),
        (text("Hungry"), {"bugs": {"A2n": 1, "C6n": 1}}, {"A2n": 1, "C6n": 1, "nestD": 1, "nestE": 1, "nestF": 1}),
        (text("Burrowers"), {"revealed": ["B1-B4", "A4-A6"]}, {"B4f": 1}),
        (text("Swarm"), {"bugs": {"E5f": 1, "A5f": 1}}, {"A5f": 1, "E5n": 1, "nestEn": 3}),
        (text("Frenzy"), {"bugs": {"E5f": 1, "A5f": 2}}, {"E5n": 1, "A5n": 2}),
        (text("Breeding"), {"bugs": {"E5f": 3, "A5f": 2}}, {"E5f": 6, "A5f": 2}),
        (text("Queen's Call"), {"shuttle": {"swarm": 3}}, {f"nest{letter}": 3 for letter in "ABCDEF"}),
        (text("Static"), {}, {"nestD": 1}),
    ],
)
def test_an_alert_brings_or_moves_bugs(card, table, after):
    keys = dict(table)
    assert alert(card, *keys.pop("crew", ()), **keys).bugs == after


@pytest.mark.parametrize(
    ("card", "key", "after"),
    [
        (text("Static"), "offline", ["comm"]),
        (text("Crash"), "offline", ["computers", "sensors"]),
        (text("Breach"), "hull", 3),
    ],
)
def test_an_alert_harms_the_shuttle(card, key, after):
    assert alert(card).shuttle[key] == after


@card("Sabotage")
def test_two_systems_are_chosen(card):
    assert alert(card).play("choose comm; choose teleporter").shuttle["offline"] == ["comm", "teleporter"]


@card("Tremor")
def test_players_in_the_tunnels_are_moved(card):
    table = alert(card, who("Admiral", "A2n"), who("Soldier", "A4f"), "Scholar")
    assert [table.at(role) for role in ("Admiral", "Soldier", "Scholar")] == ["A1f", "A4n", "shuttle"]


@card("Falling Rocks")
def test_an_injury_can_be_bought_off(card):
    paid = alert(card, who("Admiral", hand="ES")).play("choose first")
    assert (paid.injured, paid.hand("Admiral"), alert(card).injured) == (set(), "S", {"Admiral"})


@card("Data Loss")
def test_the_face_up_skills_are_discarded(card):
    table = alert(card, skills={"face_up": ["science", "science", "alien"]})
    assert table.skills == {"face_up": ["?"] * 3, "discard": ["alien", "science", "science"]}


@card("Acid Spit")
def test_the_device_nearest_a_nest_is_destroyed(card):
    assert alert(card, devices={"zapper": "A2n", "blaster": "A5n"}).destroyed_devices == {"blaster"}


@card("Panic")
def test_everyone_discards_and_nobody_may_override(card):
    table = scene(who("Admiral", hand="C"), who("Soldier", hand="S"), alerts={"drawn": card})
    assert table.verbs == {"accept"}
    assert [table.play("accept").hand(role) for role in ("Admiral", "Soldier")] == ["", ""]


@card("Anomaly - Magnetic Ore")
def test_teleporting_is_dearer_until_it_is_researched(card):
    table = alert(card, who("Admiral", hand="SS"))
    assert table.play("teleport A2n").actions == 2
    assert table.play("research").play("teleport A2n").actions == 3
    assert table.play("research").hand("Admiral") == ""


@card("Anomaly - Spores")
def test_a_bug_comes_at_the_end_of_each_turn(card):
    assert alert(card).play("end").bugs == {"nestC": 1}


@card("Anomaly - Darkness")
def test_a_move_is_one_space(card):
    assert alert(card, who("Admiral", "A2n")).moves("move") == {"A1f", "A2f"}


@card("Cave-in")
def test_a_card_that_turns_a_tile_back_goes_in_by_hand(card):
    with pytest.raises(InputError, match="cannot turn a tile face down"):
        alert(card)
    table = alert("Cave-in = by hand, like find farthest tile, injure there, return there", who("Admiral", "A6n"))
    assert (table.play("alert as expected").injured, table.play("alert as expected").at("Admiral")) == (
        {"Admiral"},
        "shuttle",
    )


@pytest.mark.parametrize(
    ("card", "artifacts", "bugs"),
    [
        (text("1 Artifact (near)"), {"C1n": 1}, {}),
        (text("1 Artifact (far)"), {"C1f": 1}, {}),
        (text("2 Artifacts (far)"), {"C1f": 2}, {}),
        (text("1 Artifact near and"), {"C1n": 1, "C1f": 1}, {}),
        (text("3 Artifacts (far)"), {"C1f": 3}, {"nestB": 1}),
        (text("2 Artifacts (near). Place"), {"C1n": 2}, {"C1f": 1}),
        (text("Empty tunnel"), {}, {}),
    ],
)
def test_a_tile_places_pieces(card, artifacts, bugs):
    table = explored(card, alert="1b")
    assert (table.artifacts, table.bugs) == (artifacts, bugs)


@card("2 Artifacts (near). Advance")
def test_a_tile_advances_all_bugs(card):
    table = explored(card, bugs={"E5f": 1})
    assert (table.artifacts, table.bugs) == ({"C1n": 2}, {"E5n": 1})


@pytest.mark.parametrize(
    ("card", "bugs", "revealed"),
    [
        (text("Advance Bugs on this path"), {"C5n": 1, "E5f": 1}, {"C1"}),
        (text("Add 2 Bugs to the Nest at the end"), {"C5f": 1, "E5f": 1, "nestC": 2}, {"C1"}),
        (text("Echo"), {"C5f": 1, "E5f": 1}, {"C1", "C2"}),
    ],
)
def test_a_tile_acts_on_its_own_path(card, bugs, revealed):
    table = explored(card, revealed=(), tunnels={"layout": "six-spokes"}, bugs={"C5f": 1, "E5f": 1})
    assert (table.bugs, set(table.file["tunnels"]["revealed"])) == (bugs, revealed)


@card("Slippery")
def test_a_tile_ends_the_actions(card):
    assert explored(card).actions == 0


@card("Cache")
def test_a_tile_gives_a_tool(card):
    assert explored(card).play("tool medkit").tools("Soldier") == ["medkit"]


@card("Gas pocket")
def test_a_tile_injures_whoever_does_not_pay(card):
    paid = explored(card, who("Soldier", hand="S")).play("choose first")
    assert (paid.injured, paid.hand("Soldier"), explored(card).injured) == (set(), "", {"Soldier"})


@card("Tricorder")
def test_a_tile_is_seen_and_stays_face_down(card):
    tunnels = holding(card).play("use tricorder E4; tile 2an").file["tunnels"]
    assert (tunnels["known"], "E4" in tunnels["revealed"]) == ({"E4": "artifacts 2 near"}, False)


@card("Stim Pack")
def test_the_sides_of_a_tool_differ(card):
    once = holding(card).play("use stim pack")
    assert (once.actions, once.play("use stim pack").actions) == (6, 7)


@card("Decoy")
def test_one_path_is_halted(card):
    table = holding(card, bugs={"C5f": 1, "E5f": 1}).play("use decoy nestC; end")
    assert table.bugs == {"C5f": 1, "E5n": 1}


@card("Grapple")
def test_an_artifact_is_collected_from_afar(card):
    table = holding(card, artifacts={"A3n": 1, "A3f": 1})
    assert table.moves("use Grapple") == {"A3n"}
    assert table.play("use grapple A3n").shuttle["collected"] == 1


@card("Datapad")
def test_a_tool_pays_science(card):
    assert holding(card, artifacts={"A2n": 2}).play("use datapad; collect 2").shuttle["collected"] == 2


@card("Beacon")
def test_a_player_is_fetched(card):
    assert holding(card, "A2n", "", "Admiral").play("use beacon Admiral").at("Admiral") == "A2n"


@card("Jammer")
def test_the_next_alert_is_put_off(card):
    assert holding(card, alerts={"face_up": ["3a", "2b"]}).play("use jammer").alerts["face_up"][0] == "bugs 2 nest B"


@card("Chitin Key")
def test_a_relic_kills_for_a_card_and_no_action(card):
    table = unlocked(card, bugs={"A2n": 3}).play("relic kill")
    assert (table.bugs, table.hand("Soldier"), table.actions) == ({"A2n": 1}, "A", 4)


@card("Pheromone")
def test_a_relic_pushes_a_stack(card):
    table = unlocked(card, bugs={"A4n": 3}).play("relic pheromone A4n")
    assert (table.bugs, table.hand("Soldier"), table.actions) == ({"A5f": 3}, "", 3)


@card("Translator")
def test_a_skill_is_wild(card):
    assert unlocked(card, artifacts={"A2n": 2}).play("collect 2").shuttle["collected"] == 2


@card("Phase Rod")
def test_bugs_do_not_bar_the_way(card):
    assert unlocked(card, bugs={"A2f": 1}).play("move A3n").at("Soldier") == "A3n"


@card("Forge")
def test_a_device_returns_to_the_supply(card):
    table = unlocked(card, devices={"destroyed": ["zapper"]}).play("relic forge")
    assert (table.destroyed_devices, table.actions) == (set(), 2)


@card("Chronometer")
def test_the_face_up_alerts_change_places(card):
    table = unlocked(card, alerts={"face_up": ["3a", "2b"]}).play("relic swap")
    assert table.alerts["face_up"] == ["bugs 2 nest B", "bugs 3 nest A"]


@card("Restorer")
def test_an_artifact_is_restored(card):
    shuttle = unlocked(card, shuttle={"destroyed": 2}).play("relic restore").shuttle
    assert (shuttle["destroyed"], shuttle["collected"]) == (1, 1)


def test_every_text_has_a_test_and_all_but_one_make_a_catalog():
    assert {each for _, each in LINES} == CHECKED and len(CHECKED) == 48
    decks = {deck: [each for key, each in LINES if key == deck and not each.startswith("Cave-in")] for deck, _ in LINES}
    assert sum(value.copies for value in load_catalog(decks).box.listing if value.source == "mine") == 47
