"""Plays a practice game of the kind named, with two callers racing on every version. Prints what came of it."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from threading import Barrier

from advisor.companion.opening import Request, open_game
from advisor.companion.replies import StaleError
from advisor.companion.saved.history import History
from advisor.companion.session import Session
from advisor.search.budget import Budget

TERMINAL = ("rich", "prompt_toolkit", "typer", "advisor.terminal")


def play(game, callers):
    history, _ = open_game(Request(mode="practice", game=game, catalog="reference"), 3)
    together, races, events = Barrier(2), [], 0

    def call(entry, version):
        together.wait()
        try:
            return session.submit(entry, version)
        except StaleError:
            return None

    with Session(history, Budget(simulations=4, threads=1, seed=1), "reference") as session:
        while (view := session.view()).position.result == "playing":
            board, steps = session.game.view.board(view.position), session.game.view.steps(view.position)
            assert asdict(board)["places"] and {step.text for step in steps} == set(view.position.moves())
            entry = "; ".join(session.adviser().advise().result().best.steps)
            replies = [reply for reply in callers.map(call, [entry] * 2, [view.version] * 2) if reply]
            races.append(len(replies))
            events += len(replies[0].events)
    saved = History.open(history.log.path)
    return {"taken": races, "events": events, "entries": len(saved.timeline) - 1, "result": saved.position.result}


if __name__ == "__main__":
    with ThreadPoolExecutor(2) as pool:
        outcome = play(sys.argv[1], pool)
    print(json.dumps(outcome | {"loaded": [name for name in TERMINAL if name in sys.modules]}))
