"""What is printed on the components: the shipped reference, under whatever the owner has entered from their copy."""

from collections.abc import Sequence
from pathlib import Path

from advisor.cards.box import Box, CatalogLoader
from advisor.cards.schema import Schema
from advisor.cards.values import Total
from advisor.games.alien_transmission import phrases
from advisor.games.alien_transmission.codes import ACTIONS, THREATS

GAME = "alien-transmission"
DECKS = {"actions": ACTIONS, "threats": THREATS}


def _canonical(key: str, text: str) -> str:
    if key == "sectors":
        return ", ".join(f"{colour} {inner} {outer}" for colour, (inner, outer) in phrases.parse_sectors(text).items())
    return phrases.parse_action(text).text if key == "actions" else phrases.parse_threat(text).text


def _phrases(key: str) -> Sequence[str]:
    if key == "threats":
        conditions = (f"{word} {mark}" for word in ("if", "unless") for mark in phrases.MARKS)
        families = (f"{family}:" for family in phrases.FAMILIES)
        return [*families, *phrases.VERBS, *phrases.TARGETS, *conditions, "draw N", "storm N", "nothing"]
    return list(phrases.ACTION_PHRASES) if key == "actions" else phrases.COLOURS


def _totals(box: Box) -> Sequence[Total]:
    actions = len({card.name for card in box.deck("actions")})
    return [Total("different actions", ACTIONS, actions), Total("threats", THREATS, len(box.deck("threats")))]


_SECTIONS = {"actions": ("player actions",), "threats": ("alien threats",), "sectors": ()}
_REFERENCE = Path(__file__).with_name("reference.toml")
SCHEMA = Schema(GAME, _REFERENCE, DECKS, _canonical, phrases=_phrases, totals=_totals, sections=_SECTIONS)
load_catalog = CatalogLoader(SCHEMA, lambda box: box)
