"""The advice in plain words: the plan, the odds of its Path, and what it rests on."""

from collections.abc import Iterator
from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

from advisor.gamekit.explanation import stand_in_commands
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.position import Position
from advisor.games.insecta.report.instructions import instruction, stand_ins_used
from advisor.protocol.advice import Advice
from advisor.protocol.box import count_confirmed
from advisor.search.budget import MAX_TOP
from advisor.text.layout import columns, page
from advisor.text.plans import INDENT, STEP, alarm, plan_heading, reasons, rivals
from advisor.text.sentences import count


def explain(position: Position, advice: Advice) -> RenderableType:
    confirmed, total = count_confirmed(position.catalog.sheet.listing)
    resting = f"The odds rest on {count(total - confirmed, 'unconfirmed value')}: see advisor cards --game insecta."
    return page(
        [
            *alarm(advice),
            *brief(position, advice, prompting=True),
            "",
            *[Text(resting, "dim")] * (confirmed < total),
            *stand_in_commands(stand_ins_used(position, advice.best)),
        ]
    )


def in_short(position: Position, advice: Advice) -> RenderableType:
    return page(brief(position, advice, most_rivals=1))


def brief(
    position: Position, advice: Advice, most_rivals: int = MAX_TOP, prompting: bool = False
) -> Iterator[RenderableType]:
    """``prompting`` says what to enter after the plan. The companion asks for that itself, or deals it."""
    yield plan_heading(advice)
    rows, here = [], position
    for number, move in enumerate(advice.best.moves, 1):
        rows.append((f"{number:2}.", Text(here.step(move), STEP), instruction(here, Move.unpack(move))))
        here = here.after(move)
    yield columns(rows, INDENT, max(len(row[1]) for row in rows) + 1, None)
    if prompting and here.pending not in ("action", "choice", "none"):
        yield columns([("", f"Then {here.waiting_for}.")], INDENT, None)
    yield from reasons(advice)
    yield from rivals(replace(advice, plans=advice.plans[: 1 + most_rivals]))
    yield from (Text(f"Note: {note}", "yellow") for note in position.notes)
