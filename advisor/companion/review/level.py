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
        self._saved = self._blank  # what the card on the disk has of those

    @property
    def level(self) -> float | None:
        return scorecards.level([_plus(self._resumed, self._sums()), *self._earlier])

    def add(self, entry: int, turn: int, advice: Advice) -> None:
        """``advice`` has the entry as its own plan."""
        assert advice.own_plan
        with self._lock:
            self._costs[entry], self._unit = (turn, advice.own_plan), advice.unit
        self.save()

    def keep_first(self, entries: int) -> None:
        """What is taken back does not count."""
        with self._lock:
            self._costs = {entry: cost for entry, cost in self._costs.items() if entry < entries}
        self.save()

    def save(self) -> None:
        """At once, since a phone ends a page without warning. A review of the whole game is better, and stays."""
        history, sums = self._history, self._sums()

        def added(card: Scorecard | None) -> Scorecard | None:
            saved, self._saved = self._saved, sums
            if card and card.reviewed == history.recorded:
                return None
            return _plus(card or self._blank, sums, saved).model_copy(update={"result": history.now.entry.result})

        if (sums.turns or self._saved.turns) and history.timeline:
            scorecards.update(history.log.path, added)

    def _sums(self) -> Scorecard:
        with self._lock:
            costs = list(self._costs.values())
        sums = {
            "unit": self._unit,
            "turns": len({turn for turn, _ in costs}),
            "actions_lost": sum(plan.actions_lost for _, plan in costs),
            "weighted_loss": sum(plan.weighted_loss for _, plan in costs),
        }
        return self._blank.model_copy(update=sums)


def _plus(card: Scorecard, more: Scorecard, less: Scorecard | None = None) -> Scorecard:
    def figures(each: Scorecard | None) -> tuple[int, float, float]:
        if each is None:
            return 0, 0, 0
        return each.turns, each.actions_lost, each.actions_lost if each.weighted_loss is None else each.weighted_loss

    sums = (max(0, own + new - old) for own, new, old in zip(*map(figures, (card, more, less)), strict=True))
    return card.model_copy(
        update=dict(zip(("turns", "actions_lost", "weighted_loss"), sums, strict=True), unit=more.unit)
    )
