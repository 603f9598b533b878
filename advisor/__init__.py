"""Best moves and honest odds for co-operative board games.

Each function imports what it needs when it is called, so that the command line starts quickly.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

from advisor import former_paths
from advisor.base.errors import AmbiguousStepError, Fault, IllegalStepError, InputError, MalformedStepError
from advisor.base.names import split_list
from advisor.protocol import Advice, CatalogChoice, Plan, Position

__version__ = "0.1.0"

__all__ = [
    "Advice",
    "AmbiguousStepError",
    "Fault",
    "IllegalStepError",
    "InputError",
    "MalformedStepError",
    "Plan",
    "Position",
    "advise",
    "apply",
    "load",
    "loads",
    "moves",
    "new",
    "show",
]

former_paths.install()


def load(path: str | os.PathLike[str], *, catalog: CatalogChoice = None) -> Position:
    """Reads a position file, or standard input for ``"-"``. Raises ``InputError`` with all of its faults.

    ``catalog`` is a catalog file, ``"reference"`` for the shipped one alone, or None for the owner's.
    """
    from advisor.games.loading import load_position

    return load_position(os.fspath(path), catalog)


def loads(text: str, *, catalog: CatalogChoice = None) -> Position:
    """``load`` for the text of a position file."""
    from advisor.games.loading import parse_position

    return parse_position(text, catalog)


def new(
    game: str | None = None,
    *,
    crew: Sequence[str] | str | int | None = None,
    difficulty: str | None = None,
    variants: Sequence[str] | str = (),
    layout: str | None = None,
    hull: int | None = None,
    setup: bool = False,
    seed: int | None = None,
    catalog: CatalogChoice = None,
) -> Position:
    """Deals a game for the named Roles, or for a number of random ones. Names may be one string, with commas.

    With ``setup``, the opening choices are left to be made. The same ``seed`` deals the same game.
    """
    from advisor.base.seeds import seed_or_random
    from advisor.games import get_game

    return get_game(game).new(
        seed=seed_or_random(seed),
        crew=split_list(crew, ",") if isinstance(crew, str) else crew,
        difficulty=difficulty,
        variants=split_list(variants, ","),
        layout=layout,
        hull=hull,
        setup=setup,
        catalog=catalog,
    )


def advise(
    position: Position,
    *,
    seconds: float | None = None,
    simulations: int | None = None,
    threads: int | None = None,
    seed: int | None = None,
    top: int = 3,
    plan: Sequence[str] | str | None = None,
    on_progress: Callable[[float], None] | None = None,
) -> Advice:
    """Searches the pending decision for ``seconds`` (2 by default) or for ``simulations``, by default on all cores.

    ``plan`` is an idea of your own to rate as well: its steps, or one string with semicolons between them.
    ``on_progress`` is called with the fraction done. Ctrl-C returns the best plans so far.
    """

    from advisor import search

    return search.advise(
        position,
        seconds=seconds,
        simulations=simulations,
        threads=threads,
        seed=seed,
        top=top,
        plan=None if plan is None else split_list(plan, ";"),
        on_progress=on_progress,
    )


def apply(position: Position, *steps: str) -> Position:
    """The position after these steps. One string may hold several, with semicolons between them."""
    return position.apply(*split_list(steps, ";"))


def moves(position: Position) -> list[str]:
    """Every legal next step."""
    return position.moves()


def show(position: Position, advice: Advice | None = None) -> str:
    """The table as plain text in 80 columns, then the advice for it or else what happens if nobody acts."""
    from advisor.text.layout import plain_text

    game = position.game
    return plain_text(game.draw(position), game.explain(position, advice) if advice else game.threats(position))
