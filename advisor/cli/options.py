"""The arguments and options that several commands share."""

from typing import Annotated

import typer

from advisor.cli import completion
from advisor.games import GAMES

File = Annotated[str, typer.Argument(metavar="FILE", help="A position file, or - for standard input.")]
Start = Annotated[
    str | None, typer.Argument(metavar="FILE", help="A position file to start from, or a saved game to resume.")
]
Catalog = Annotated[
    str | None,
    typer.Option(
        metavar="FILE",
        help='A catalog to use in place of your own; "reference" for the shipped one alone.',
        autocompletion=completion.catalogs,
    ),
]
Game = Annotated[
    str,
    typer.Option(metavar="NAME", help=f"One of {', '.join(GAMES)}.", autocompletion=completion.among(*GAMES)),
]
Difficulty = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="novice, normal, veteran or insane; in Alien Transmission, very-easy to very-hard.",
        autocompletion=completion.choices("difficulty"),
    ),
]
Seconds = Annotated[float | None, typer.Option(metavar="S", help="How long to think. [default: 2]")]
TurnSeconds = Annotated[float | None, typer.Option(metavar="S", help="How long to think at a turn. [default: 2]")]
Simulations = Annotated[
    int | None, typer.Option(metavar="N", help="Think for this many simulations, in place of --seconds.")
]
Threads = Annotated[int | None, typer.Option(metavar="T", help="Threads to think on. [default: all cores]")]
Crew = Annotated[
    str | None,
    typer.Option(
        "--crew",
        "--seat",
        metavar="ROLES",
        help="Roles with commas between them, or how many to deal at random; or the seat to advise.",
        autocompletion=completion.choices("crew"),
    ),
]
Variant = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="A variant; may be repeated.", autocompletion=completion.choices("variants")),
]
Layout = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The shape of the tunnels.", autocompletion=completion.choices("layout")),
]
Hull = Annotated[int | None, typer.Option(metavar="N", help="Hull markers, for fragile-shuttle.")]
Players = Annotated[int | None, typer.Option(metavar="N", help="In Alien Transmission, 2 to 4. [default: 4]")]
ReferenceCatalog = Annotated[
    str,
    typer.Option(metavar="FILE", help="A catalog file, or the shipped one alone.", autocompletion=completion.catalogs),
]
Workers = Annotated[int | None, typer.Option(metavar="N", help="Processes to play on. [default: all cores]")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]


def read_crew(text: str | None) -> str | int | None:
    """The value of ``Crew``: names, or a number."""
    try:
        return int(text or "")
    except ValueError:
        return text
