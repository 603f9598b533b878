"""A box in which no Alert and no tile is one of the catalog's. Each is written as a player would type it."""

from advisor.games.dangerous_planet.catalog import load_catalog
from advisor.games.dangerous_planet.phrases.reading import spelled_out

TYPED = {
    "yellow": [
        *("2a", "2d", "1b", "1c", "1e", "1f", "3c", "3e", "1a 1d", "1b 1e", "off comp, 1a", "off tel, 1b", "inj, 1c"),
        *("discard 1", "anom hand -1"),
    ],
    "orange": [
        *("5a", "4b", "5c", "4d", "5e", "4f", "4a", "2a 2d", "2b 2c", "2e 2f", "3b 1f", "inj, 2a", "off sens, 2b"),
        *("off comm, 2f", "adv, 1a", "off scan, 2e", "anom override +2"),
    ],
    "red": ["4a 4d", "4b 4e", "4c 4f", "adv, 1 each", "hull -1, 3a", "swarm +1, 2c"],
    "tiles": [
        *["1an 1af"] * 4,
        *["2an 1af"] * 2,
        *["1an 1bf"] * 4,
        *["1bn"] * 2,
        *["draw 1"] * 6,
        *("1a", "1b", "1c", "1d", "1e", "1f", "discard 1", "off comm", "heal all"),
    ],
}


def invented_box():
    """The catalog, and what is typed for each of its steps."""
    reference, overlay, typing = load_catalog({}), {}, {}
    for deck, cards in TYPED.items():
        read, verb = (reference.tile, "tile") if deck == "tiles" else (reference.alert, "alert")
        listed = {card.face.text for card in (reference.tiles if deck == "tiles" else reference.alerts())}
        for card in cards:
            text = read(spelled_out(card)).text
            assert text not in listed, text
            overlay.setdefault(deck, []).append(text)
            typing[f"{verb} {text}" + ", no override" * (deck == "red")] = card + ", no over" * (deck == "red")
    return load_catalog(overlay), typing
