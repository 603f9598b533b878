"""The phrases, and the page that lists them."""

import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import EVERY, NOWHERE, Deck, Device, Do, Event, Mod, Scope, Skill, System
from advisor.games.dangerous_planet.model.names import parse_cost, parse_device, parse_skills, parse_system
from advisor.games.dangerous_planet.model.rules import Cost, Op, Power, Trait, Trigger
from advisor.games.dangerous_planet.phrases.abilities import (
    EVENTS,
    parse_ability,
    parse_anomaly,
    parse_sides,
    sides_text,
)
from advisor.games.dangerous_planet.phrases.compounds import verb
from advisor.games.dangerous_planet.phrases.effects import OPERATIONS, Names, op_text, parse_op
from advisor.games.dangerous_planet.phrases.faces import USUAL_OVERRIDE, parse_face
from advisor.games.dangerous_planet.phrases.modifiers import MODIFIERS, VERBATIM, modifier_text, parse_modifier
from advisor.games.dangerous_planet.phrases.plain import ability_words, face_words, sides_words
from advisor.games.dangerous_planet.phrases.reading import read_card

PAGE = (Path(__file__).parents[4] / "docs" / "reference" / "phrases.md").read_text(encoding="utf-8")
NAMES = Names(
    {"Science Officer": 2}.__getitem__,
    {2: "Science Officer"}.__getitem__,
    {"A3f": 6}.__getitem__,
    {6: "A3f"}.__getitem__,
)
CANCELS = ["cancel alert", "cancel any alert"]  # only a Tool or a power can say these


def rows(heading):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [line.strip("|").split("|") for line in section.splitlines() if line.startswith("| `")]


def codes(cell):
    return re.findall("`(.+?)`", cell)


def listed(heading):
    return [code for row in rows(heading) for code in codes(row[0])]


def alert(text):
    return parse_face(text, lambda _: USUAL_OVERRIDE)


def on_a_card(phrase):
    """With what must go before it."""
    if phrase == "draw as many":
        return f"discard 2, {phrase}"
    return f"find any player, {phrase}" if re.fullmatch(r"(move \d+|teleport) there", phrase) else phrase


def test_the_page_lists_exactly_the_effects():
    on_page = []
    for starts, endings, _ in rows("Effects"):
        ends = codes(endings) + listed("Who") * ("WHO" in endings) + [""] * ("none" in endings or not endings.strip())
        ends += ["path X", "this path", "there"] * ("AREA" in endings)
        on_page += [f"{start} {end}".strip() for start in codes(starts) for end in ends]
    assert sorted(on_page) == sorted(OPERATIONS.templates)


@pytest.mark.parametrize(("heading", "book"), [("Modifiers", MODIFIERS), ("Events", EVENTS)])
def test_the_page_lists_exactly_the_modifiers_and_events(heading, book):
    assert sorted(listed(heading)) == sorted(book.templates)


@pytest.mark.parametrize(
    ("heading", "respell"),
    [
        ("Alerts and tiles", lambda text: alert(text).text_unless(USUAL_OVERRIDE)),
        ("Places", lambda text: alert(text).text),
        ("Choices and conditions", lambda text: alert(text).text),
        ("Abilities", lambda text: parse_ability(text).text),
        ("Tools", lambda text: sides_text(parse_sides(text))),
    ],
)
def test_the_examples_on_the_page_are_canonical(heading, respell):
    assert list(map(respell, listed(heading))) == listed(heading) != []


@pytest.mark.parametrize(("typed", "canonical"), [(codes(typed)[0], codes(read)[0]) for typed, read in rows("Typing")])
def test_typing_is_read_as_the_page_says(typed, canonical):
    assert read_card("alert", typed).text == canonical


@pytest.mark.parametrize("text", listed("Limits"))
def test_endless_loops_are_refused(text):
    with pytest.raises(InputError, match=r"for ever|can only return"):
        parse_ability(text)


@pytest.mark.parametrize("book", [OPERATIONS, MODIFIERS, EVENTS])
def test_no_two_phrases_share_a_spelling(book):
    spellings = Counter(
        keywords for phrase in book.phrases for keywords in set(map(book.keywords, (phrase.template, *phrase.aliases)))
    )
    assert [keywords for keywords, count in spellings.items() if count > 1] == []


def test_every_phrase_is_printed_as_it_is_read():
    examples = [*OPERATIONS.examples(), "bonus kill all", "bonus move -1", "swarm -2", "freeze within 0"]
    assert [op_text(parse_op(text)) for text in examples] == examples
    assert all(alert(text).text == text for text in map(on_a_card, examples) if text not in CANCELS)
    assert [sides_text(parse_sides(text)) for text in CANCELS] == CANCELS
    assert [modifier_text(*parse_modifier(text)) for text in MODIFIERS.examples()] == MODIFIERS.examples()


def test_the_phrases_reach_all_that_may_be_on_a_card():
    texts = [*OPERATIONS.examples(), *listed("Places"), *listed("Choices and conditions"), *listed("Alerts and tiles")]
    ops = [op for text in (*texts, "bonus move +1") if text not in CANCELS for op in alert(on_a_card(text)).ops]
    ops += [op for text in CANCELS for op in parse_sides(text)[0].effect]
    assert {op.do for op in ops} == {do for do in Do if do < Do.TILE}
    assert {op.scope for op in ops} == set(Scope) - {Scope.SEAT, Scope.AT, Scope.TILE, Scope.NOWHERE}
    assert {parse_modifier(text)[0] for text in (*MODIFIERS.examples(), *VERBATIM)} == set(Mod)
    triggers = [parse_ability(f"{event} once a turn: draw 1").trait.triggers[0] for event in EVENTS.templates]
    assert {trigger.event for trigger in triggers} == set(Event)


@pytest.mark.parametrize(
    ("text", "op"),
    [
        ("6 Bugs Nest a", Op(Do.BUGS, 6, Scope.NEST, 0)),
        ("bugs 2 nestF", Op(Do.BUGS, 2, Scope.NEST, 5)),
        ("Internal Sensors offline.", Op(Do.OFFLINE, 0, Scope.ONE, System.SENSORS)),
        ("discard 2", Op(Do.DISCARD, 2, item=NOWHERE)),
        ("discard 2 all", Op(Do.DISCARD, 2, Scope.ALL, item=NOWHERE)),
        ("discard all Alien Language", Op(Do.DISCARD, EVERY, item=Skill.ALIEN)),
        ("return", Op(Do.RETURN)),
        ("injure path c", Op(Do.INJURE, 0, Scope.PATH, 2)),
        ("advance", Op(Do.ADVANCE, 0, Scope.ALL)),
        ("Hull \N{MINUS SIGN} 1", Op(Do.HULL, -1)),
        ("lure 2 within 3", Op(Do.LURE, 2, Scope.WITHIN, 3)),
        ("kill all anywhere", Op(Do.KILL, EVERY, Scope.WITHIN, EVERY)),
        ("destroy force-field", Op(Do.DESTROY_DEVICE, 0, Scope.ONE, Device.FORCE_FIELD)),
        ("bonus hand -2", Op(Do.BONUS, -2, item=Mod.HAND)),
    ],
)
def test_a_phrase_compiles_to_its_operation(text, op):
    assert parse_op(text) == op


def test_only_the_agenda_names_seats_and_locations():
    for text, op in {
        "discard 1 science seat Science Officer": Op(Do.DISCARD, 1, Scope.SEAT, 2, Skill.SCIENCE),
        "bugs 2 at A3f": Op(Do.BUGS, 2, Scope.AT, 6),
    }.items():
        assert (parse_op(text, NAMES), op_text(op, NAMES)) == (op, text)
        with pytest.raises(InputError):
            parse_op(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bgs 4 nest c", 'the nearest is "bugs 4 nest C"'),
        ("offline computrs", 'the nearest is "offline computers"'),
        ("bugs 3 nest G", "unknown effect"),
        ("bugs 3 nest A nest B", "unknown effect"),
        ("bugs -3 nest A", "unknown effect"),
        ("do not advance", "unknown effect"),
        ("artifacts 2 nest A", "unknown effect"),
        ("hull 1", "unknown effect"),
        ("bugs 41 nest A", "from 1 to 40"),
        ("draw 0", "from 1 to 16"),
        ("swarm +200", "from 1 to 9"),
        ("move -1", 'write "anomaly move -1"'),
        ("bonus dealt tools 1", "only at set-up"),
        ("anomaly 1 action: draw 1", "no powers"),
        ("advance, override 2, no override", "one override cost"),
        ("advance, override 1 action", "no action"),
        ("by hand, advance", "whole card"),
        ("find largest stack", 'must end in "there"'),
        ("find stack, double there", "does not say what to find"),
        ("find each stack, double there", "only with"),
        ("find each player, injure there, heal there, draw 1 there, return there", "at most 3"),
        ("advance or draw 1 or draw 2", "two options"),
        ("advance plus draw 1", "two options"),
        ("injure current per swarm", "an amount"),
        ("bugs 1 nest A per", "unknown count"),
        ("advance if raining", "unknown condition"),
        (" , ", "missing"),
        ("override 2", "missing"),
        ("advance," * 13, "at most 12"),
        ("cancel alert", "only come first in a Tool"),
        ("hull -2 at most", "can be lowered"),
        ("draw 2 at most per swarm", "can multiply"),
        ("bonus hand +1 once", "only the price"),
        ("bonus move actions -1", "more actions"),
        ("find any stack, teleport there", "for a player"),
        ("find any stack others, double there", 'only with "player"'),
        ("x" * 401, "longer than 400"),
    ],
)
def test_a_bad_card_is_refused(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        alert(text)


def test_all_of_a_cards_faults_come_at_once():
    with pytest.raises(InputError) as refusal:
        alert("bugs 50 nest A, advance, ofline comm")
    assert len(refusal.value.faults) == 2


def test_a_tile_has_no_override():
    with pytest.raises(InputError, match="no override cost"):
        parse_face("advance, override 3")


def test_an_alert_carries_its_anomalies():
    face = alert("anomaly no tools and move -1, research 2 actions SA, 2a, anomaly swarm +1, override CT")
    first, second = face.anomalies
    assert (first.name, first.research) == ("move -1 and no tools", Cost(2, (0, 0, 1, 0, 1)))
    assert (first.trait.mods, second.research) == ({Mod.MOVE: -1, Mod.NO_TOOLS: 1}, None)
    assert (parse_anomaly(first.text), face.override) == (first, (1, 0, 0, 1, 0))
    assert [op.item for op in face.compile(Deck.RED, {first: 7, second: 4}.get)] == [7, 0, 4]
    assert alert("by hand").compile(Deck.RED, {}.get) == (Op(Do.BY_HAND, item=Deck.RED),)


def test_an_ability_compiles_to_a_trait():
    text = "Kill all, discount 2 science; once per turn, 1 action + A: heal here, draw 1; after anyone research: draw 2"
    power = Power(Cost(1, (0, 0, 0, 0, 1)), (Op(Do.HEAL, scope=Scope.HERE), Op(Do.DRAW, 1)), once_a_turn=True)
    trigger = Trigger(Event.RESEARCH, (Op(Do.DRAW, 2),), anyone=True)
    assert parse_ability(text).trait == Trait({Mod.KILL: EVERY}, (0, 0, 2, 0, 0), (power,), (trigger,))
    assert verb(power.effect) == "heal"


@pytest.mark.parametrize(
    ("text", "relic", "message"),
    [
        ("1 action: draw 1; 2 actions: draw 3", False, "same word"),
        ("move +1; move +2", False, "same rule"),
        ("1 action: cancel alert", False, "costs no action"),
        ("once a turn: draw 1, cancel alert", False, "only come first"),
        ("at turn end: cancel alert", False, "only come first"),
        ("after kill may: draw 1", False, "only with"),
        ("after injury: advance", False, "can only return"),
        ("once a turn once a game: draw 1", False, "two limits"),
        ("no abilities", False, "only on a Relic"),
        ("no relics", True, "only on an Anomaly"),
        ("device range +1", False, "only on a Relic"),
        ("chosen tools 1", True, "only on a Role"),
        ("after any kill: draw 1", True, "already applies"),
        ("after deplyo: draw 1", False, 'nearest is "after deploy"'),
        ("command as command", False, "unknown modifier"),
        ("sensors actions +1", False, "unknown modifier"),
        ("1 action: draw 1, after kill: draw 1", False, "two colons"),
        ("", False, "missing"),
    ],
)
def test_a_bad_ability_is_refused(text, relic, message):
    with pytest.raises(InputError, match=message):
        parse_ability(text, relic=relic)


def test_every_phrase_has_plain_words_of_its_own():
    faces = [*OPERATIONS.examples(), *(f"anomaly {each}" for each in MODIFIERS.examples() if "tools 1" not in each)]
    said = Counter(
        sides_words(parse_sides(text)) if text in CANCELS else face_words(alert(on_a_card(text))) for text in faces
    )
    assert [words for words, times in said.items() if times > 1 or "{" in words] == []
    triggers = [ability_words(parse_ability(f"{event} once a turn: draw 1")) for event in EVENTS.templates]
    assert len(set(triggers)) == len(triggers)


def test_whole_cards_in_plain_words():
    assert face_words(alert("find nest nearest you, bugs 2 there, advance this path"), alert=True) == (
        "Add 2 Bugs at the Nest nearest the current player; the Bugs on that path advance. An override costs 3 Command."
    )
    assert face_words(alert("by hand, like discard 1 science or injure current")) == (
        "Resolved by hand, and planned for as if it said: "
        "either the current player discards 1 Science, or the current player is injured."
    )
    assert ability_words(parse_ability("wild alien; 1 action + 2 alien: push 3 anywhere")) == (
        "Alien Language cards pay for any Skill. "
        "For 1 action and 2 Alien Language, move the Bugs in any one location back 3 spaces."
    )
    assert sides_words(parse_sides("actions +2 / by hand")) == (
        "Side A: the current player gains 2 actions. Side B: resolved by hand."
    )


def test_names_and_costs_as_people_type_them():
    assert (parse_system("Comm System"), parse_device("Rail Gun")) == (System.COMM, Device.RAILGUN)
    assert parse_skills("c c A") == parse_skills("CAC") == parse_skills("2 Command + Alien Language") == (2, 0, 0, 0, 1)
    assert parse_cost("2 Actions, 2 engineering") == parse_cost("EE + 2 actions") == Cost(2, (0, 2, 0, 0, 0))
    for bad in ("-1 action", "science 2", "2 magic", "10 actions", ""):
        with pytest.raises(InputError):
            parse_cost(bad)


PIECES = [*OPERATIONS.examples()[::5], *MODIFIERS.examples()[::3], *EVENTS.templates[::3], "1 action", "once a turn"]
PIECES += ["anomaly", "override", "research", "bonus", "by hand", "nothing", "SA", "3", "-", "a", "\N{SUPERSCRIPT TWO}"]
WORDS = st.tuples(
    st.sampled_from(PIECES) | st.text(max_size=3), st.sampled_from([" ", ", ", ": ", "; ", " and ", " / "])
)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(WORDS, min_size=1, max_size=4))
def test_any_text_is_refused_or_has_a_spelling_that_reads_the_same(words):
    text = "".join(word + joint for word, joint in words[:-1]) + words[-1][0]
    for parse, spell in (
        (alert, lambda face: face.text_unless(USUAL_OVERRIDE)),
        (parse_ability, lambda ability: ability.text),
        (parse_sides, sides_text),
    ):
        try:
            parsed = parse(text)
        except InputError:
            continue
        assert repr(parse(spell(parsed))) == repr(parsed)
