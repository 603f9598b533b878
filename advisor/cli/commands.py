"""The list of commands."""

from typing import Annotated

import typer

from advisor.cli.application import application

app = application("Best moves and honest odds for co-operative board games.")


def print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("advisor", version("advisor"))
        raise typer.Exit


@app.callback()
def options(
    _: Annotated[
        bool, typer.Option("--version", callback=print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass
