"""Saved games of any length."""

import json
import random

import advisor
from advisor.companion import entries
from advisor.companion.saved.history import History, following
from advisor.games.owners_catalog import OwnersCatalog


def short_game(game, length):
    """The text of a saved practice game of random steps. Whenever it ends, a correction leads back to the start."""
    chooser, box = random.Random(0), OwnersCatalog(game, "reference").read()
    history = History.create(game, box, "practice", seed=1)
    history.start(start := entries.deal(history, advisor.new(game, seed=1, catalog="reference")).end, box)
    for left in reversed(range(length)):
        if left and history.position.result == "playing":
            played = entries.play(history, history.now, [chooser.choice(history.position.moves())])
            history.enter([entries.after_steps(history.now, played, followed=left % 10 > 0)])
        else:
            history.enter([following(history.now, "set", ["back to the start"], start)])
    return history.log.path.read_text(encoding="utf-8")


def repeated(text, times):
    """A ``short_game`` played again and again, with its turns counted on."""
    header, start, *lines = text.splitlines()
    turns, records = json.loads(lines[-1])["entries"][0]["turn"], []
    for number, line in enumerate(lines * times):
        records.append(json.loads(line) | {"keep": number + 1})
        records[-1]["entries"][0]["turn"] += turns * (number // len(lines))
    return "\n".join([header, start, *map(json.dumps, records)]) + "\n"
