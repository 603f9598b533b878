"""``advisor odds``."""

from typing import Annotated

import typer

import advisor
from advisor.cli import completion
from advisor.cli.options import CatalogOption, FileArgument
from advisor.games import get_game, needed
from advisor.text.console import JsonOption, print_json, print_rich


def odds(
    file: FileArgument,
    terrain: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Draw this terrain's chances. [default: the likeliest's]",
            autocompletion=completion.terrains,
        ),
    ] = None,
    rules: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help='"all", or "rulebook" for only its rules and your own.',
            autocompletion=completion.among("all", "rulebook"),
        ),
    ] = "all",
    seed: Annotated[int, typer.Option(metavar="K", help="Another seed gives an independent estimate.")] = 0,
    catalog: CatalogOption = None,
    as_json: JsonOption = False,
) -> None:
    """Draw what is certain and what is likely on an Insecta map."""
    position = advisor.load(file, catalog=catalog)
    hidden = get_game(position.game).capabilities.hidden_map
    lack = "map to deduce; `advisor advise` gives its odds of winning"
    data, picture = needed(hidden, position.game, lack).odds(position, rules, terrain, seed)
    if as_json:
        print_json(data)
    else:
        print_rich(picture)
