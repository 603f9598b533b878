"""The foot of the advice: the stand-ins that a plan uses, each with the command that corrects it."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from advisor.protocol.box import Value
from advisor.text.layout import WIDTH
from advisor.text.plans import STEP


def stand_in_commands(used: Sequence[Value], *, labelled: bool = False) -> Iterator[Text]:
    """A command that merely wrapped could not be pasted, so a long one is broken where a shell allows it."""
    if used:
        yield Text("This plan uses these stand-ins. If your copy differs, edit and run:", "yellow")
    for value in used:
        lead, command = f"  {value.label}: " if labelled else "  ", value.command
        if labelled and len(lead + command) > WIDTH:
            lead = f"{lead.rstrip()}\n  "
        if len(command) >= WIDTH - 2:
            command = command.replace(" --game", " \\\n    --game")
        yield Text.assemble(lead, (command, STEP))
