"""Alien Transmission, as the rest of the product sees it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from advisor.cards.box import Box
from advisor.coaching.coach import Coach
from advisor.gamekit.capabilities import Capabilities
from advisor.gamekit.game import Game
from advisor.gamekit.keys import Faults
from advisor.games.alien_transmission.catalog import GAME, load_catalog
from advisor.games.alien_transmission.coach import AlienTransmissionCoach
from advisor.games.alien_transmission.codes import SEATS
from advisor.games.alien_transmission.companion import AlienTransmissionCompanion, group, secrets
from advisor.games.alien_transmission.fields import DECK_SIZES, FEWEST_PLAYERS
from advisor.games.alien_transmission.file.reading import read_deck, read_document
from advisor.games.alien_transmission.file.writing import ALL_SECTORS, EACH, OPEN
from advisor.games.alien_transmission.phrases import COLOURS
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.scenario.rules import Rules
from advisor.games.alien_transmission.view.table import AlienTransmissionView


class AlienTransmission(Game[Position]):
    name = GAME
    title = "Alien Transmission"
    load_catalog = load_catalog
    view = AlienTransmissionView()
    companion = AlienTransmissionCompanion()

    def lay_out(self, document: Mapping[str, Any], catalog: Box) -> Position:
        return read_document(Rules.of(catalog), document)

    def deal(self, catalog: Box, seed: int, setup: bool, options: Mapping[str, Any]) -> Position:
        """``crew`` is the one seat to advise. With ``setup``, the first card is not yet drawn, and symbols are made."""
        faults, crew, players = Faults(), options.get("crew") or [OPEN], options.get("players", SEATS)
        if isinstance(crew, int) or len(crew) > 1:
            faults.add("seat", f'needs one colour, "{OPEN}" or "{EACH}"')
        if not FEWEST_PLAYERS <= players <= SEATS:
            faults.add("players", f"needs a number from {FEWEST_PLAYERS} to {SEATS}")
        with faults.at("difficulty"):
            deck = read_deck(options.get("difficulty") or "normal")
        faults.raise_any()
        keys = {"variants": list(options.get("variants", ())), "seat": crew[0], "deck": deck, "players": players}
        position = self.lay_out(keys | ({"sheet": seed % 1000} if setup else {}), catalog)
        return position if setup else position.with_state(position.engine.deal_all(position.state, seed))

    def options(self, catalog: Any = None) -> Mapping[str, Sequence[str]]:
        players = [*map(str, range(FEWEST_PLAYERS, SEATS + 1))]
        return {
            "crew": [*COLOURS, OPEN, EACH],
            "difficulty": [*DECK_SIZES],
            "variants": [ALL_SECTORS],
            "players": players,
        }

    def coach(self, position: Position) -> Coach[Position]:
        return AlienTransmissionCoach(position)

    @cached_property
    def capabilities(self) -> Capabilities[Position]:
        from advisor.games.alien_transmission.tables import TABLES

        return Capabilities(arena_tables=TABLES, seats=secrets.Secrets(), memory=group.GroupLanguage())
