"""A state as the keys of a position file, in the one canonical form."""

from collections import Counter
from typing import Any

from advisor.base.toml_text import unless_empty
from advisor.gamekit.keys import FORMAT
from advisor.games.alien_transmission.catalog import GAME
from advisor.games.alien_transmission.codes import (
    NO_PLAY,
    NOT_YET,
    OPEN_TABLE,
    SEATS,
    THREATS,
    WHOLE_TABLE,
    Mark,
    Outcome,
)
from advisor.games.alien_transmission.model import Board, Snapshot
from advisor.games.alien_transmission.steps.meanings import LEARNED, STATED, wordings_of, write_wordings
from advisor.games.alien_transmission.steps.notation import Notation, check_names

OPEN = "open"
EACH = "each"
TABLES = {OPEN: OPEN_TABLE, EACH: WHOLE_TABLE}  # in place of a colour, as the seat
ALL_SECTORS = "all-sectors-standing"
TOKENS = {"fortified": Mark.FORTIFIED, "infiltrated": Mark.INFILTRATED}


def planet_text(board: Board, planet: int) -> str:
    tokens = (word for word, mark in TOKENS.items() if board.marks[planet] & mark)
    return " ".join([str(board.population[planet] or "fallen"), *tokens])


def write_symbols(notation: Notation) -> dict[str, Any]:
    names = {} if notation.names == check_names(()) else {"symbols": list(notation.names)}
    return names | ({} if notation.sheet is None else {"sheet": notation.sheet})


def write_document(notation: Notation, now: Snapshot) -> dict[str, Any]:
    rules = notation.rules

    def actions(plays: list[int]) -> list[str]:
        return [notation.play_text(seat, play) for seat, play in enumerate(plays) if play not in (NOT_YET, NO_PLAY)]

    seen = Counter(rules.threat_name(card) for card in range(THREATS) if now.seen >> card & 1)
    seen -= Counter(rules.threat_name(past.threat) for past in now.history)
    this_round = {
        "threats": [rules.threat_name(card) for card in now.drawn],
        "sent": now.message != NOT_YET and notation.message_text(now.message),
        "actions": actions(now.plays),
    }
    history = [
        {
            "lookout": rules.colours[past.lookout],
            "sent": notation.message_text(past.message),
            "threat": rules.threat_name(past.threat),
            "actions": actions(past.plays),
        }
        for past in now.history
    ]
    game = {
        "game": GAME,
        "format": FORMAT,
        "seat": [*rules.colours, *TABLES][now.seat],
        "lookout": rules.colours[now.lookout],
        "deck": now.size,
        "left": now.left,
    }
    options = {
        "players": len(rules.seats) < SEATS and [rules.colours[seat] for seat in rules.seats],
        "variants": [ALL_SECTORS] * now.all_sectors,
        "lost": now.outcome == Outcome.SECTOR_FALLEN,
        "storm": now.storm,
        "group": notation.group,
    }
    table = {
        "seen": sorted(seen.elements()),
        "planets": {str(rules.orbits[planet]): planet_text(now.board, planet) for planet in rules.planets},
        "ships": {rules.colours[seat]: now.board.ships[seat] for seat in rules.seats},
        "round": unless_empty(this_round),
        "history": list(map(unless_empty, history)),
    }
    # A group's language is written even while it is empty, or reading would fetch what the group has kept since.
    stated, learned = (write_wordings(notation, wordings_of(rules, each)) for each in (rules.stated, rules.learned))
    language = ({STATED: stated} if stated or notation.group else {}) | unless_empty({LEARNED: learned})
    return game | unless_empty(options) | write_symbols(notation) | language | unless_empty(table)
