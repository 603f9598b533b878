"""Levee's one deck, as ``advisor cards`` edits it and as the engine takes it."""

import re
from pathlib import Path
from typing import NamedTuple

from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.cards.box import CatalogLoader
from advisor.cards.schema import Schema
from advisor.cards.values import Total
from tests.levee.engine import STORMS, Engine

DIKES = ("mill", "bridge", "chapel", "harbour")


class Storm(NamedTuple):
    name: str
    dike: int
    water: int

    @property
    def words(self):
        return f"{self.water} water at the {DIKES[self.dike]}"


class Catalog:
    def __init__(self, box):
        self.storms = [Storm(card.name, *effect(card.text)) for card in box.deck("storms")]
        if len(self.storms) != STORMS:
            raise InputError(f"the deck needs {STORMS} Storms")
        self.engine = Engine([(storm.dike, storm.water) for storm in self.storms])


def dike_named(text):
    return look_up("dike", text, {name: dike for dike, name in enumerate(DIKES)})


def effect(text):
    if not (found := re.fullmatch(r"([1-3]) at (.+)", text, re.IGNORECASE)):
        raise InputError('a Storm brings 1 to 3 water, as in "2 at mill"')
    return dike_named(found[2]), int(found[1])


def canonical(_key, text):
    dike, water = effect(text)
    return f"{water} at {DIKES[dike]}"


SCHEMA = Schema(
    game="levee",
    reference=Path(__file__).with_name("reference.toml"),
    decks={"storms": STORMS},
    canonical=canonical,
    totals=lambda box: [Total("storms", STORMS, len(box.deck("storms")))],
)
load_catalog = CatalogLoader(SCHEMA, Catalog)
