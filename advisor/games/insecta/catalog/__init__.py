"""What is printed on the components, read for play: the shipped reference, under whatever the owner has entered."""

from collections.abc import Callable
from dataclasses import asdict
from functools import cached_property
from typing import Any, NamedTuple

from advisor.base.errors import InputError
from advisor.base.names import fold, unknown
from advisor.cards.file import CatalogLoader
from advisor.cards.sheet import Sheet
from advisor.ext.insecta.deduction import LIMITS
from advisor.ext.insecta.engine import Engine
from advisor.games.insecta.catalog.box import DECKS, FORM, GAME, OFF, deck_of
from advisor.games.insecta.codes import MAX_EFFECTS, Deck
from advisor.games.insecta.deduction import Facts
from advisor.games.insecta.model.grid import Grid, paths
from advisor.games.insecta.phrases.cards import Text, read_text
from advisor.games.insecta.phrases.logic import compile_rule
from advisor.protocol.box import Source


class Card(NamedTuple):
    deck: Deck
    name: str
    words: str
    text: Text
    source: Source


class Catalog:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.grid = Grid(self.number("map.rows"), self.number("map.columns"))
        self.rules = tuple(
            compile_rule(key.removeprefix("rules."), text, source, self.grid)
            for key, (text, source) in sheet.values.items()
            if key.startswith("rules.") and not text.startswith(OFF)
        )
        if sum(len(rule.limits) for rule in self.rules) >= LIMITS - self.grid.board.bit_count():
            raise InputError("there are more logic rules than the advisor can hold; switch some off")
        lines = [(key, *card) for key in DECKS for card in sheet.deck(key)]
        lines += [(key, key[7:].title(), *value) for key, value in sheet.values.items() if key.startswith("action.")]
        self.cards = [
            Card(deck, name, words, read_text(deck, words), source)
            for key, name, words, source in lines
            if (deck := deck_of(key)) is not None
        ]
        self.decks = [sum(1 << at for at, card in enumerate(self.cards) if card.deck == deck) for deck in Deck]

    def number(self, key: str) -> int:
        return int(self.sheet.values[key][0])

    def names(self, cards: int) -> list[str]:
        return [self.cards[index].name for index in paths(cards)]

    def find(self, name: str, cards: int, taken: int = 0) -> int:
        """The first card of this name among ``cards`` that is not ``taken``."""
        copies = [index for index in paths(cards) if fold(self.cards[index].name) == fold(name)]
        if not copies:
            way_on = f"`advisor cards --game {GAME}` lists the cards, and takes your own"
            way_on += "; `--catalog reference` has the stand-ins that yours displaced"
            raise InputError(f"{unknown('card', name, self.names(cards))}. {way_on}")
        if not (free := [index for index in copies if not taken >> index & 1]):
            raise InputError(f'the catalog has only {len(copies)} of "{self.cards[copies[0]].name}", and none is left')
        return free[0]

    def engine(self, dealer: Callable[[bytes, int], int]) -> Engine:
        return Engine(*self._compiled, dealer)

    @cached_property
    def _compiled(self) -> tuple[dict[str, Any], list[dict[str, Any]], int, list[Any]]:
        def night(key: str) -> dict[str, Any]:
            return _effects(read_text(None, self.sheet.values[f"night.{key}"][0]).then)

        setup = {
            "board": self.grid.board,
            "edge": self.grid.edge,
            "decks": self.decks,
            "days": self.number("limit.days"),
            "soft_limit": self.number("limit.soft"),
            "hard_limit": self.number("limit.hard"),
            "most_water": self.number("limit.water"),
            "night": night("always"),
            "exposed": night("exposed"),
            "overloaded": night("overloaded"),
        }
        cards = [
            asdict(text) | {"lasting": text.lasting, "then": _effects(text.then), "otherwise": _effects(text.otherwise)}
            for text in (card.text for card in self.cards)
        ]
        facts = Facts(self.grid, self.rules, ())
        return setup, cards, facts.connected, facts.limits


def _effects(ops: list[int]) -> dict[str, Any]:
    return {"count": len(ops), "ops": ops + [0] * (MAX_EFFECTS - len(ops))}


load_catalog = CatalogLoader(GAME, Catalog, lambda overlay, options: Catalog(Sheet(FORM, overlay, options)))
