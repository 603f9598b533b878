"""Two plans side by side: the search's figures, what each leaves at stake, and how quick games after it are lost."""

from collections import Counter
from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from advisor.protocol import Position
from advisor.protocol.advice import Plan
from advisor.protocol.companion import Companion
from advisor.text.layout import columns, page
from advisor.text.odds import margin, odds

QUICK_GAMES = 40  # for each plan, on the same decks; about a second in all, or four where maps must be dealt


def compare(companion: Companion, position: Position, best: Plan, other: Plan | None, label: str) -> RenderableType:
    plans = {"Best": best} | ({label: other} if other else {})
    figures = Table(box=None, pad_edge=False)
    figures.add_column()
    for name in plans:
        figures.add_column(name, justify="right")
    for row in _rows(companion, position, list(plans.values())):
        figures.add_row(*map(Text, row))
    steps = [(Text(f"{name}:", "bold"), Text("; ".join(plan.steps), "cyan")) for name, plan in plans.items()]
    verdict = f"{label} against the best: {margin(other, best)}." if other else "There is no other plan."
    note = Text("Quick games are played without search, so more of them are lost.", "dim")
    return page([columns(steps, None, None), figures, note, Text(verdict, "bold")])


def _rows(companion: Companion, position: Position, plans: list[Plan]) -> Iterator[tuple[str, ...]]:
    yield "Chance to win", *map(odds, plans)
    yield "Progress expected by the end", *(f"{plan.progress:.0%}" for plan in plans)
    stakes = [companion.stakes(position, plan) for plan in plans]
    for label in stakes[0]:
        if len({each[label] for each in stakes}) > 1 or "risk" in label:
            yield label, *(str(each[label]) for each in stakes)
    losses = [_losses(position, plan) for plan in plans]
    yield f"Lost, of {QUICK_GAMES} quick games", *(str(each.total()) for each in losses)
    for cause, _ in sum(losses, Counter[str]()).most_common():
        yield f"  {cause}", *(str(each[cause]) for each in losses)


def _losses(position: Position, plan: Plan) -> Counter[str]:
    engine, state = position.engine, position.state
    for move in plan.moves:
        state = engine.apply(state, move)
    ends = (position.with_state(engine.play_greedily(state, seed)) for seed in range(QUICK_GAMES))
    return Counter(end.ending or "" for end in ends if end.result == "lost")
