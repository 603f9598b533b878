"""The options that a game's own commands share with the rest."""

from typing import Annotated

import typer

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


SeedOption = Annotated[int | None, typer.Option(metavar="K", help="Seeds the random numbers, to repeat a run.")]
