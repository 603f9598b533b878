"""This game's own command, ``advisor symbols``. Every start of the command line imports this module."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from advisor.base.options import seed_or_random
from advisor.search.budget import Budget
from advisor.text.console import JsonOption, SeedOption, print_json


def symbols(
    seed: SeedOption = None,
    svg: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a sheet to print and cut up.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Make a fresh deck of 12 symbols for Alien Transmission."""
    from advisor.games.alien_transmission.symbols import SHEET_FILE, as_svg, as_text, make_deck

    Budget(seed=seed).checked()
    seed = seed_or_random(seed)
    deck = make_deck(seed)
    if svg:
        SHEET_FILE.write(svg, as_svg(deck, seed))
    if as_json:
        print_json({"seed": seed, "symbols": deck, "svg": svg and str(svg)})
        return
    print(as_text(deck, blocks=sys.stdout.encoding.lower().startswith("utf")))
    print(f"Wrote {svg} (--seed {seed})" if svg else f"To print them: advisor symbols --seed {seed} --svg symbols.svg")
