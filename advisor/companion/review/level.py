"""The level of the table's own play, kept up while a game goes on."""

from itertools import islice
from threading import Lock

from advisor.companion.review import scorecards
from advisor.companion.review.scorecards import Scorecard
from advisor.companion.saved.history import History
from advisor.protocol.advice import Advice, Plan


class LevelTracker:
    def __init__(self, history: History) -> None:
        self._history, self._lock = history, Lock()
        header, path = history.log.header, history.log.path
        self._blank = Scorecard(game=header.game, began=header.began)
        self._resumed = scorecards.read(path) or self._blank
        self._unit = self._resumed.unit
        self._earlier = list(islice(scorecards.latest(header.game, besides=path), scorecards.TREND))
        self._costs: dict[int, tuple[int, Plan]] = {}  # by entry: its turn, and the plan that was played

    @property
    def level(self) -> float | None:
        return scorecards.level([self._with_costs(self._resumed), *self._earlier])

    def add(self, entry: int, turn: int, advice: Advice) -> None:
        """``advice`` has the entry as its own plan."""
        assert advice.own_plan
        with self._lock:
            self._costs[entry], self._unit = (turn, advice.own_plan), advice.unit

    def keep_first(self, entries: int) -> None:
        """What is taken back does not count."""
        with self._lock:
            self._costs = {entry: cost for entry, cost in self._costs.items() if entry < entries}

    def save(self) -> None:
        """A review of the game as it stands is the better measure, and stays."""
        history = self._history

        def added(card: Scorecard | None) -> Scorecard | None:
            if card and card.reviewed == history.recorded:
                return None
            return self._with_costs(card or self._blank).model_copy(update={"result": history.now.entry.result})

        if self._costs and history.timeline:
            scorecards.update(history.log.path, added)

    def _with_costs(self, before: Scorecard) -> Scorecard:
        with self._lock:
            costs = list(self._costs.values())
        sums = {
            "unit": self._unit,
            "turns": before.turns + len({turn for turn, _ in costs}),
            "actions_lost": before.actions_lost + sum(plan.actions_lost for _, plan in costs),
            "weighted_loss": (before.actions_lost if before.weighted_loss is None else before.weighted_loss)
            + sum(plan.weighted_loss for _, plan in costs),
        }
        return before.model_copy(update=sums)
