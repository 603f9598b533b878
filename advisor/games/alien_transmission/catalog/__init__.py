"""What is printed on the components: the shipped reference, under whatever the owner has entered from their copy."""

from collections.abc import Sequence
from pathlib import Path

from advisor.cards.box import Box, CatalogLoader
from advisor.cards.values import Total
from advisor.gamekit.wording import WordedSchema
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
_TARGET = r"(\w+ (?:planet|inner|outer)|innermost|outermost)"
_WORDINGS = {
    rf"\bkill (\d) {_TARGET}": r"\2 loses \1 population",
    rf"\bhalve {_TARGET}": r"\1 loses half its population",
    rf"\bwreck (\d) {_TARGET}": r"\2 costs its starbase \1 ships",
    rf"\braze {_TARGET}": r"\1 loses its fortification",
    r"\b(yellow|red|blue|green) planet": r"each \1 planet",
    r"\b((?:yellow|red|blue|green) (?:inner|outer)|innermost|outermost)\b": r"the \1 planet",
    r"\beach (inner|outer)\b": r"each \1 planet",
    r"\b(unless|or) (\d ships)": r"\1 its starbase has \2",
    r"\bdraw (\d)": r"draw \1 more now",
    r"\bstorm (\d)": r"draw \1 more in the next round",
    r"\bnothing": "nothing happens",
    r"\bbuild (\d)": r"the starbase gains \1 ships",
    r"\bgrow (\d)": r"a planet gains \1 population",
    r"\breclaim (\d)": r"a fallen planet gets \1 population",
    r"\bsend (\d \w+)": r"send up to \1 to a neighbour",
    r"\bpurge\b": "a planet loses its infiltration",
    r"\bfortify\b": "fortify a planet",
    r"\b(quarantine|guard|calm|patrol)\b": r"\1 a planet for this round",
    r"\b1 ships": "1 ship",
}
SCHEMA = WordedSchema(
    GAME, _REFERENCE, DECKS, _canonical, phrases=_phrases, totals=_totals, sections=_SECTIONS, wordings=_WORDINGS
)
load_catalog = CatalogLoader(SCHEMA, lambda box: box)
