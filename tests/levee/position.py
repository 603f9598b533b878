"""One table of Levee: the engine's state, with its file's keys and its steps."""

from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.ext.game import CHANCE, OVER
from advisor.gamekit.steps import StepPosition
from tests.levee.catalog import DIKES
from tests.levee.engine import BAIL, BREACH, END, STORM, WALK


class Position(StepPosition):
    game = "levee"

    def __init__(self, catalog, state):
        self.catalog, self.state = catalog, state
        *self.water, self.warden, self.actions, passed = state
        self.passed = [storm for card, storm in enumerate(catalog.storms) if passed >> card & 1]

    def with_state(self, state):
        return Position(self.catalog, state).with_doubt(self.doubted)

    @property
    def engine(self):
        return self.catalog.engine

    @property
    def pending(self):
        return {CHANCE: "storm", OVER: "none"}.get(self.engine.actor(self.state), "action")

    @property
    def waiting_for(self):
        return {"action": "the warden acts", "storm": "a Storm is drawn", "none": "the game is over"}[self.pending]

    @property
    def result(self):
        return "playing" if self.pending != "none" else "lost" if max(self.water) >= BREACH else "won"

    @property
    def ending(self):
        return {"won": "The dikes held", "lost": "A dike broke"}.get(self.result)

    def document(self):
        return {
            "game": self.game,
            "format": 1,
            "warden": DIKES[self.warden],
            "actions": self.actions,
            "water": [name for name, water in zip(DIKES, self.water, strict=True) for _ in range(water)],
            "passed": [storm.name for storm in self.passed],
        }

    def step(self, move):
        if move >= STORM:
            return f"storm {self.catalog.storms[move - STORM].name}"
        return {END: "end", BAIL: "bail"}.get(move) or f"walk {DIKES[move - WALK]}"

    def read_step(self, text, *, reveals=True):
        moves = self.engine.legal(self.state) or [move for move, _ in self.engine.outcomes(self.state) if reveals]
        if not moves:
            raise InputError(f"not now; {self.waiting_for}")
        return self, look_up("step", text, {self.step(move): move for move in moves})
