"""The two layers of a catalog, read and checked: the shipped reference, and the owner's overlay."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, get_args

from advisor.base.errors import Fault, InputError
from advisor.base.names import unknown
from advisor.cards.file import header, header_faults, leaves, nested
from advisor.cards.keys import key_form
from advisor.games.dangerous_planet.catalog.decks import (
    DECKS,
    DeckRules,
    Entry,
    check_deck,
    find_deck,
    parse_line,
)
from advisor.games.dangerous_planet.catalog.settings import SETTINGS, Setting, find_setting
from advisor.protocol.box import Overlay, Source

GAME = "dangerous-planet"


@dataclass(frozen=True)
class Layer:
    values: dict[str, tuple[Setting, Any, Source]] = field(default_factory=dict)
    decks: dict[str, list[Entry]] = field(default_factory=dict)


@cache
def reference_layer() -> Layer:
    document = tomllib.loads(Path(__file__).with_name("reference.toml").read_text(encoding="utf-8"))
    layer = Layer()
    for rules in DECKS.values():
        layer.decks[rules.key] = [
            replace(entry, source=source)
            for card in document.pop(rules.key)
            for source, line in card.items()
            for entry in parse_line(rules, line)
        ]
    sources: dict[str, Source] = {source: source for source in get_args(Source)}
    for path, given in leaves(document, lambda form: form.endswith(" stand in")):
        key, _, source = path.rpartition(".")
        setting = SETTINGS.get(key) or _setting(key)
        layer.values[key] = (setting, setting.read(given), sources[source])
    return layer


def read_overlay(overlay: Overlay) -> Layer:
    """Raises ``InputError`` with every fault, each under its key."""
    layer = Layer()
    faults: list[Fault] = []
    for key, given in leaves(overlay, lambda form: find_setting(form) is not None):
        try:
            if key_form(key) in header(GAME):
                if wrong := header_faults(GAME, key_form(key), given):
                    faults = wrong  # the other keys cannot be judged
                    break
            elif rules := find_deck(key):
                if rules.key in layer.decks:
                    raise InputError("is given twice")
                layer.decks[rules.key] = _read_deck(rules, given, faults)
                check_deck(rules, layer.decks[rules.key])
            else:
                setting = _setting(key)
                if setting.key in layer.values:
                    raise InputError("is given twice")
                layer.values[setting.key] = (setting, setting.read(given), "mine")
        except InputError as error:
            faults += [Fault(key[:60], str(fault)) for fault in error.faults]
    if faults:
        raise InputError(faults)
    return layer


def write_overlay(layer: Layer) -> dict[str, Any]:
    decks = {key: [entry.line for entry in layer.decks[key]] for key in DECKS if layer.decks.get(key)}
    values = {key: setting.kind.write(value) for key, (setting, value, _) in layer.values.items()}
    return header(GAME) | nested(decks | dict(sorted(values.items(), key=lambda item: ("." in item[0], item[0]))))


def unknown_key(key: str) -> InputError:
    return InputError(unknown("key", key, [*DECKS, *reference_layer().values]))


def _setting(key: str) -> Setting:
    if setting := find_setting(key):
        return setting
    raise unknown_key(key)


def _read_deck(rules: DeckRules, lines: object, faults: list[Fault]) -> list[Entry]:
    if not isinstance(lines, list | tuple) or not all(isinstance(line, str) for line in lines):
        raise InputError(f'needs a list of cards in quotes, such as ["{reference_layer().decks[rules.key][0].line}"]')
    if len(lines) > rules.size:
        raise InputError(f"lists {len(lines)} {rules.noun}s, and the box has {rules.size}")
    entries: list[Entry] = []
    for number, line in enumerate(lines, 1):
        try:
            entries += parse_line(rules, line, [*entries, *reference_layer().decks[rules.key]])
        except InputError as error:
            faults += [Fault(f"{rules.key}, card {number}", fault.message) for fault in error.faults]
    return entries
