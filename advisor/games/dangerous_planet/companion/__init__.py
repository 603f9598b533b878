"""Dangerous Planet at the table."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import fitting, fold, split_first
from advisor.base.toml_text import parse_toml
from advisor.cards.values import Card
from advisor.gamekit.companion import Companion
from advisor.gamekit.fields import NONE, Edit
from advisor.games.dangerous_planet.catalog import Catalog
from advisor.games.dangerous_planet.codes import Do
from advisor.games.dangerous_planet.companion import awaiting, owners_box, reshaping, short_forms
from advisor.games.dangerous_planet.fields import FIELDS
from advisor.games.dangerous_planet.model.names import DEVICE_NAMES
from advisor.games.dangerous_planet.phrases.reading import read_card
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.scenario.dealing import OPENING_HAND, opening_agenda

# Here an "=" follows the name of a card, and not a key.
_NAMES_A_CARD = re.compile(r"(alerts?|drawn|anomaly|anomalies|relics?) (?!=|(left|face.up|drawn) =)", re.IGNORECASE)
_OTHER_KEYS = ("alerts.seen", "alerts.pass", "alerts.known", "devices.destroyed", "variants")


class DangerousPlanetCompanion(Companion[Position]):
    fields = FIELDS
    reveal_verbs = short_forms.REVEAL_VERBS
    play = staticmethod(short_forms.play)
    readings = staticmethod(short_forms.readings)
    short_forms = short_forms.HELP
    awaited = staticmethod(awaiting.awaited)
    offers = staticmethod(awaiting.offers)
    builders = staticmethod(awaiting.card_builders)
    reshapings = staticmethod(reshaping.reshapings)
    reshaped = staticmethod(reshaping.reshaped)
    named_map = staticmethod(reshaping.named_map)
    cardboard = staticmethod(owners_box.cardboard)
    cards_shown = staticmethod(owners_box.cards_shown)

    def edit(self, position: Position, text: str) -> dict[str, Any]:
        """Any key of the position file will do too, with its value in TOML."""
        (key, typed), reworded = split_first(text), _reworded(position, text)
        if not key.casefold().startswith(_OTHER_KEYS) and (
            "." not in key or FIELDS.find(reworded, lambda field: field.example)
        ):
            return super().edit(position, reworded)
        value: object = (typed := typed.removeprefix("=").strip())
        with suppress(InputError):
            value = parse_toml(f"value = {typed}")["value"]
        edit = Edit(position, position.document())
        edit.put(["outcome"], None)
        edit.put(key.split("."), None if typed in (NONE, "-") else value)
        return edit.document

    def empty_table(self, catalog: Catalog) -> dict[str, Any]:
        return {"crew": [{"role": next(iter(catalog.roles))}]}

    def defined(self, name: str, answer: str) -> tuple[str, Sequence[Card]]:
        if name != "tools":
            return answer, ()
        parts = re.split(r";(?! *\(?(?:side )?b\b)", answer, flags=re.IGNORECASE)
        new = {part: title for part in parts if re.search("[=:]", part) and (title := read_card("tool", part).name)}
        return ", ".join(new.get(part, part) for part in parts), [Card("tools", part.strip()) for part in new]

    def opening(self, position: Position) -> Position:
        """Less the choices that the players have made already."""
        scenario = position.scenario
        now = replace(position.snapshot, actions_left=0, alerts_left=scenario.alert_counts)
        agenda = [
            op
            for op in opening_agenda(scenario, now.crew)
            if not (op.do == Do.DISCARD and sum(now.crew[op.arg].hand) < OPENING_HAND)
            and not (op.do == Do.GAIN_TOOL and len(now.crew[op.arg].tools) > 1)
        ]
        return position.with_state(position.engine.pack(replace(now, agenda=agenda))).apply()


def _reworded(position: Position, text: str) -> str:
    """With the field's name first, where a Role or a Device came before it."""
    text = text if _NAMES_A_CARD.match(text) else text.replace(" = ", " ", 1)
    if FIELDS.find(text, lambda field: field.example):
        return text
    first, rest = split_first(text)
    words = [*re.split("[._]", first.removeprefix("crew.")), *rest.split()]
    for length in (1, 2):
        name, key = " ".join(words[:length]), fold(" ".join(words[length : length + 1]))
        if key in FIELDS.examples and fitting(name, position.scenario.role_names):
            return " ".join([key, name, *words[length + 1 :]])
    return " ".join(["device", *words]) if len(first) > 2 and fitting(words[0], DEVICE_NAMES.values()) else text
