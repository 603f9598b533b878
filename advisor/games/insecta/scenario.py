"""A fresh game. Its map stays with the dealer, and comes to light Path by Path."""

from collections.abc import Sequence
from random import Random
from typing import Any

from advisor.base.errors import Fault, InputError
from advisor.base.names import fold
from advisor.games.insecta.catalog import Catalog
from advisor.games.insecta.codes import MAX_CREW, Deck
from advisor.games.insecta.file.reading import PEAK
from advisor.games.insecta.model.grid import name, paths

PLAYERS = 2


def opening(catalog: Catalog, seed: int, crew: Sequence[str] | int | None) -> dict[str, Any]:
    """A position file's keys. A member of ``crew`` is a Character, with a + before each Gear."""
    random = Random(seed)
    peak = random.choice(list(paths(catalog.grid.board & ~catalog.grid.edge or catalog.grid.board)))
    crew = PLAYERS if crew is None else crew
    if not 1 <= (crew if isinstance(crew, int) else len(crew)) <= MAX_CREW:
        raise InputError(Fault("crew", f"needs 1 to {MAX_CREW} players"))
    if isinstance(crew, int):
        decks = (catalog.names(catalog.decks[deck]) for deck in (Deck.CHARACTERS, Deck.GEAR))
        characters, gear = (random.sample(names, len(names)) for names in decks)
        members = [{"character": "".join(characters[at : at + 1]), "gear": gear[at : at + 1]} for at in range(crew)]
    else:
        members = [member(catalog, text) for text in crew]
    return {"explored": {name(peak): PEAK}, "crew": members}


def member(catalog: Catalog, text: str) -> dict[str, Any]:
    """A name may have a + of its own, so the longest run of parts that names a card is taken first."""
    known, parts, names = {fold(card.name) for card in catalog.cards}, text.split("+"), []
    while parts:
        length = next((end for end in range(len(parts), 1, -1) if fold("+".join(parts[:end])) in known), 1)
        names.append("+".join(parts[:length]).strip())
        del parts[:length]
    return {"character": names[0], "gear": list(filter(None, names[1:]))}
