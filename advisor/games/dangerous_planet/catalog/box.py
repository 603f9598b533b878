"""The catalog as ``advisor cards`` edits it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.cards.box import Box
from advisor.cards.dress import MAX_LINE, Printed
from advisor.cards.schema import CardText, Schema
from advisor.cards.values import Card, Reading, Total, Value
from advisor.games.dangerous_planet.catalog.decks import DECKS, as_card, fill, find_deck, parse_content
from advisor.games.dangerous_planet.catalog.settings import (
    ABILITY,
    ROLE_NAMES,
    SETTINGS,
    SKILL_CARDS,
    find_setting,
    parse_value,
    slug,
)
from advisor.games.dangerous_planet.codes import ARTIFACT_TOKENS, MAX_CREW, Do
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, SYSTEM_NAMES, SYSTEM_TITLES
from advisor.games.dangerous_planet.phrases.abilities import BY_HAND, EVENTS, ONCE, SINGLE_USE
from advisor.games.dangerous_planet.phrases.compounds import NOTHING
from advisor.games.dangerous_planet.phrases.effects import OPERATIONS
from advisor.games.dangerous_planet.phrases.faces import NO_OVERRIDE
from advisor.games.dangerous_planet.phrases.modifiers import MODIFIERS
from advisor.games.dangerous_planet.phrases.plain import plain_words
from advisor.games.dangerous_planet.phrases.reading import (
    UNSTATED,
    is_prose,
    parse_card,
    parse_phrases,
    read_card,
)
from advisor.games.dangerous_planet.phrases.templates import plain_text
from advisor.text.sentences import sentence

GAME = "dangerous-planet"
ROLES_OF_A_COLOUR = 3
# The cards that are in no deck, each with the start of its keys.
_TITLES = {
    "roles": {name: slug(name) for name in ROLE_NAMES},
    "systems": {title: SYSTEM_NAMES[system] for system, title in SYSTEM_TITLES.items()}
    | {"Medical Station": "medical"},
    "devices": {title: slug(title) for title in DEVICE_TITLES.values()},
}
_ROLE_NUMBER = re.compile(r"(?i)(rank|hand( size)?|actions|(skill )?discounts?|colou?r) ?(:|[0-9])")
_RULEBOOK = {
    "hologram.ability": ("no tools", "no artifacts"),
    "spy.ability": ("chosen tools 3",),
    "crewman.ability": ("dealt tools 1",),
}
_PLACES = {key: place for place, key in enumerate((*DECKS, *SETTINGS))}


class _Schema(Schema):
    def text(self, key: str, given: object) -> str:
        setting = find_setting(key)
        return super().text(key, setting.text(given) if setting else given)

    def entered(self, key: str, typed: str) -> str:
        text = super().entered(key, typed)
        return _with_rulebook(key, text) if is_prose(typed) else text

    def card(self, deck: str, line: str, known: Sequence[CardText]) -> CardText:
        return as_card(DECKS[deck], *parse_card(DECKS[deck].kind, line)[:2], known)

    def explained(self, key: str, line: str, card: CardText | None) -> Reading:
        if key not in DECKS and not (key in SETTINGS and SETTINGS[key].format is ABILITY):
            return super().explained(key, line, card)
        kind = DECKS[key].kind if key in DECKS else "role"
        reading = read_card(kind, line)
        if card is None:
            return reading
        words = plain_words(kind, _parse(key, card.text)[1])
        return replace(reading if reading.understood else Reading(line), name=card.name, text=card.text, words=words)

    def titles(self, section: str) -> Sequence[str]:
        return tuple(_TITLES.get(section, ()))

    def printed(self, section: str, title: str, text: str, known: Sequence[CardText] = ()) -> Reading:
        if section not in DECKS:
            return self._of_values(section, title, text)
        rules = DECKS[section]
        reading = read_card(rules.kind, text, title)
        if not reading.understood:
            return reading
        try:
            card = as_card(rules, reading.name, reading.text, known)
        except InputError as error:
            return replace(reading, problem=str(error))
        assumed = reading.assumed
        if rules.kind == "alert" and parse_phrases("alert", reading.text)[1].override == UNSTATED:
            assumed += (f"No override is given, so that is the default for {section} Alerts.",)
        words = plain_words(rules.kind, _parse(section, card.text)[1])
        return replace(reading, name=card.name, text=card.text, words=words, assumed=assumed)

    def _of_values(self, section: str, title: str, text: str) -> Reading:
        from advisor.games.dangerous_planet.phrases.english.printed import read_values

        keys = _TITLES.get(section, {title: ""})
        if len(text) > MAX_LINE or title not in keys:
            problem = f"the text is longer than {MAX_LINE} characters"
            return Reading(text, problem=problem if title in keys else f"start with its name: {', '.join(keys)}")
        reading = replace(read_values(section, keys[title], text, plain_text(text)), name=title)
        if not reading.understood:
            return reading
        try:
            values = tuple(
                Card(key, _with_rulebook(key, each) if key.endswith(".ability") else _canonical(key, each))
                for key, each in reading.values
            )
        except InputError as error:
            return replace(reading, problem=str(error))
        words = (
            plain_words("role", _parse(key, each)[1])
            if key.endswith(".ability")
            else sentence(f"{SETTINGS[key].label}: {each}")
            for key, each in values
        )
        return replace(reading, values=values, words=" ".join(words) or "It says what the advisor plays by already.")

    def by_hand(self, card: Printed, reading: Reading) -> str | None:
        from advisor.games.dangerous_planet.phrases.english.printed import by_hand

        if card.section in DECKS:
            return by_hand(DECKS[card.section].kind, plain_text(f"{card.title}\n{card.text}"), reading.text)
        numbers = (f"{key.partition('.')[2].title()}: {text}." for key, text in reading.values if "ability" not in key)
        sentences = (reading.line[part.start : part.end].rstrip(".") for part in reading.parts if part.problem)
        unread = (f"{each}." for each in sentences if _ROLE_NUMBER.match(each))  # for the owner to mend
        return " ".join([*numbers, *unread, "By hand."]) if card.section == "roles" and card.title else None

    def displacing(
        self, deck: str, shipped: Sequence[CardText], own: Sequence[CardText], spared: Collection[str]
    ) -> list[CardText]:
        return fill(DECKS[deck], shipped, own, spared)

    def describe(self, key: str, card: CardText | None) -> tuple[str, str]:
        if card:
            return f'{DECKS[key].noun} "{card.name or card.text}"', key
        setting = SETTINGS.get(key) or find_setting(key)
        assert setting
        return setting.label, setting.topic

    def order(self, value: Value) -> tuple[Any, ...]:
        return (_PLACES.get(value.key, len(_PLACES)),)


def _parse(key: str, text: str) -> tuple[str, Any]:
    return parse_content(DECKS[key], text) if key in DECKS else parse_value(key, text)


def _canonical(key: str, text: str) -> str:
    return _parse(key, text)[0]


def _with_rulebook(key: str, text: str) -> str:
    """A Role's card need not repeat what the rulebook says of that Role."""
    if not key.endswith(".ability"):
        return text
    unsaid = [rule for rule in _RULEBOOK.get(key, ()) if rule.rstrip("0123456789") not in text]
    return parse_phrases("role", "; ".join([text, *unsaid * (BY_HAND not in text)]))[0]


def _key(typed: str) -> str | None:
    found = find_deck(typed) or find_setting(typed)
    return found.key if found else None


def _phrases(key: str) -> Sequence[str]:
    effects, modifiers = [*OPERATIONS.examples(), BY_HAND], MODIFIERS.examples()
    abilities = [*modifiers, "1 action:", f"{ONCE}:", *(f"{event}:" for event in EVENTS.templates), *effects]
    if key not in DECKS:
        form = SETTINGS[key].format if key in SETTINGS else None
        return abilities if form is ABILITY else form.choices if form else ()
    if key in ("tools", "relics"):
        return [*map(str, SCHEMA.shipped[1][key]), *(abilities if key == "relics" else [*effects, SINGLE_USE])]
    return [*effects, NOTHING, *(f"anomaly {each}" for each in modifiers), "override 1", NO_OVERRIDE]


def _totals(box: Box) -> Sequence[Total]:
    totals = [Total(f"{rules.noun}s", rules.size, len(box.deck(key))) for key, rules in DECKS.items()]
    totals.append(Total("Skill cards", SKILL_CARDS, sum(parse_value("skills", box.values["skills"][0])[1])))

    tiles = (_parse("tiles", card.text)[1] for card in box.deck("tiles"))
    artifacts = sum(op.n for tile in tiles for op in tile.ops if op.do == Do.ARTIFACTS)
    remedy = "enter the rest, or look for a slip" + worded(" with `advisor cards list tiles`")
    totals.append(Total("Artifacts on the tiles", ARTIFACT_TOKENS, artifacts, remedy))

    colours = Counter(text for key, (text, _) in box.values.items() if key in SETTINGS and key.endswith(".colour"))
    least = 0 if any(colour.startswith("group") for colour in colours) else ROLES_OF_A_COLOUR  # some are still guessed
    odd = [f'"{colour}" has {count}' for colour, count in colours.items() if not least <= count <= ROLES_OF_A_COLOUR]
    return [*totals, Total("colours of three Roles", MAX_CREW, max(0, MAX_CREW - len(odd)), ", ".join(odd))]


SCHEMA: Schema = _Schema(
    GAME,
    Path(__file__).with_name("reference.toml"),
    {key: rules.size for key, rules in DECKS.items()},
    _canonical,
    _key,
    _phrases,
    _totals,
    nameless=[key for key, rules in DECKS.items() if rules.deck is not None],
    singles=["relics"],
    kinds={"anomalies": "Anomaly"},
    sections={
        "yellow": ("yellow alerts", "level 1 alerts", "level one alerts", "level i alerts"),
        "orange": ("orange alerts", "level 2 alerts", "level two alerts", "level ii alerts"),
        "red": ("red alerts", "level 3 alerts", "level three alerts", "level iii alerts"),
        "koyashi-baru": ("koyashi baru alerts", "koyashi", "kobayashi maru"),
        "tiles": ("tunnel tiles", "tunnels", "map tiles"),
        "tools": (),
        "relics": ("alien relics",),
        "roles": ("crew roles", "crew", "role abilities", "characters"),
        "systems": ("shuttle systems", "ship systems"),
        "devices": (),
        "activities": (
            "card back",
            "back of a role card",
            "basic actions",
            "actions",
            "player aid",
            "role card reverse",
            "crew reverse",
            "reference",
            "activities",
        ),
    },
)
