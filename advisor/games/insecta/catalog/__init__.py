"""What is printed on the components, read for play: the shipped reference, under whatever the owner has entered."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.base.names import fold, split_list, unknown
from advisor.cards.box import Box, CatalogLoader
from advisor.cards.edits import entries
from advisor.cards.values import Source
from advisor.ext.insecta.deduction import LIMITS
from advisor.ext.insecta.engine import Engine
from advisor.games.insecta.catalog.box import DECKS, GAME, OFF, SCHEMA, deck_of
from advisor.games.insecta.codes import MAX_EFFECTS, OP_BITS, Deck, Do, Perk, Terrain, When
from advisor.games.insecta.deduction import Entry, Facts
from advisor.games.insecta.model.grid import NAMES, Grid, mask_of, paths, read_terrain
from advisor.games.insecta.model.snapshot import Snapshot
from advisor.games.insecta.phrases.cards import Text, read_text
from advisor.games.insecta.phrases.logic import compile_rule
from advisor.games.insecta.phrases.sites import anchors
from advisor.games.insecta.value import WEIGHTS
from advisor.network.files import Weights

_PARTS = ("then", "otherwise", "triggered")


class Card(NamedTuple):
    deck: Deck
    name: str
    words: str
    text: Text
    source: Source


class Catalog:
    def __init__(self, box: Box, sweeps: int | None = None) -> None:
        """``sweeps`` makes the search's odds of the Paths rougher than usual, and quicker."""
        self.box, self.sweeps = box, sweeps
        self.grid = Grid(self.number("map.rows"), self.number("map.columns"), self._listed("map.terrains"))
        self.boat = self._listed("boat.goods")
        self.rules = tuple(
            compile_rule(key.removeprefix("rules."), text, source, self.grid)
            for key, (text, source) in box.values.items()
            if key.startswith("rules.") and not text.startswith(OFF)
        )
        if sum(len(rule.limits) for rule in self.rules) >= LIMITS - self.grid.board.bit_count():
            raise InputError("there are more logic rules than the advisor can hold; switch some off")
        lines = [(key, card.name, card.text, card.source) for key in DECKS for card in box.deck(key)]
        lines += [(key, key[7:].title(), *value) for key, value in box.values.items() if key.startswith("action.")]
        self.cards = [
            Card(deck, name, SCHEMA.plain(words), read_text(deck, words), source)
            for key, name, words, source in lines
            if (deck := deck_of(key)) is not None
        ]
        self.decks = [sum(1 << at for at, card in enumerate(self.cards) if card.deck == deck) for deck in Deck]

    @cached_property
    def weights(self) -> Weights:
        return WEIGHTS.load(tuned=bool(entries(self.box)))

    def number(self, key: str) -> int:
        return int(self.box.values[key][0])

    def _listed(self, key: str) -> tuple[Terrain, ...]:
        return tuple(map(read_terrain, split_list(self.box.values[key][0], ",")))

    def facts(self, entries: tuple[Entry, ...]) -> Facts:
        return Facts(self.grid, self.rules, entries)

    def holder(self, card: int, now: Snapshot) -> str:
        """What tells a card from another of its name, such as "gear of player 2"."""
        owner = now.owner(card)
        return self.cards[card].deck.name.lower() + ("" if owner is None else f" of player {owner + 1}")

    def names(self, cards: int) -> list[str]:
        return [self.cards[index].name for index in paths(cards)]

    def find(self, name: str, cards: int, taken: int = 0) -> int:
        """The first card of this name among ``cards`` that is not ``taken``."""
        copies = [index for index in paths(cards) if fold(self.cards[index].name) == fold(name)]
        if not copies:
            way_on = f"`advisor cards --game {GAME}` lists the cards, and takes your own"
            way_on += "; `--catalog reference` has the stand-ins that yours displaced"
            way_on = worded(way_on, 'One that the catalog lacks is typed as "NAME = TEXT" when it is drawn')
            raise InputError(f"{unknown('card', name, self.names(cards))}. {way_on}")
        if not (free := [index for index in copies if not taken >> index & 1]):
            raise InputError(f'the catalog has only {len(copies)} of "{self.cards[copies[0]].name}", and none is left')
        return free[0]

    def engine(self, dealer: Callable[[bytes, int], int]) -> Engine:
        return Engine(*self._compiled, dealer)

    @cached_property
    def _compiled(self) -> tuple[dict[str, Any], list[dict[str, Any]], int, list[Any]]:
        def value(key: str) -> Text:
            return read_text(None, self.box.values.get(key, ("nothing",))[0])

        nights = [value(f"night.{key}") for key in ("always", "exposed", "overloaded")]
        terrains = [value(f"terrain.{name}") for name in NAMES]
        texts, always_leaps = list(enumerate(card.text for card in self.cards)), any(map(_leaps, nights + terrains))
        facts = self.facts(())
        setup = {
            "board": self.grid.board,
            "edge": self.grid.edge,
            "decks": self.decks,
            "perked": [mask_of(at for at, text in texts if text.perks[kind]) for kind in Perk],
            "triggers": [mask_of(at for at, text in texts if text.when == when) for when in When],
            "copies": mask_of(at for at, _ in texts if at and self.cards[at][:3] == self.cards[at - 1][:3]),
            "leaping": mask_of(at for at, text in texts if always_leaps or _leaps(text)),
            "anchors": anchors(self.grid),
            "days": self.number("limit.days"),
            "soft_limit": self.number("limit.soft"),
            "hard_limit": self.number("limit.hard"),
            "most_water": self.number("limit.water"),
            "terrains": mask_of(self.grid.terrains),
            "boat": mask_of(self.boat),
            "hills": any(rule.hills for rule in self.rules),
            "exploring": [_effects(text.then) for text in terrains],
        } | {key: _effects(text.then) for key, text in zip(("night", "exposed", "overloaded"), nights, strict=True)}
        cards = [
            vars(text) | {"lasting": text.lasting} | {part: _effects(getattr(text, part), at + 1) for part in _PARTS}
            for at, text in texts
        ]
        return setup, cards, facts.connected, facts.limits


def _leaps(text: Text) -> bool:
    """Whether it may bring the crew to a Path that no line of other Paths leads to."""
    ways = (Perk.DIAGONAL, Perk.FROM_ROCK, Perk.SHELTER_LINES)
    return bool(text.kinds & {Do.SCOUT, Do.CLEAR}) or any(text.perks[way] for way in ways)


def _effects(ops: list[int], card: int = 0) -> dict[str, Any]:
    named = [op | card << OP_BITS if op == Do.BY_HAND else op for op in ops]
    return {"count": len(ops), "ops": named + [0] * (MAX_EFFECTS - len(ops))}


load_catalog = CatalogLoader(SCHEMA, Catalog)
