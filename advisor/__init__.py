"""Best moves and honest odds for co-operative board games.

Each function imports what it needs when it is called, so that the command line starts quickly.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

from advisor.base.errors import AmbiguousStepError, Fault, IllegalStepError, InputError, MalformedStepError
from advisor.base.names import split_list
from advisor.base.options import expect, expect_texts, refuse
from advisor.protocol import CatalogChoice, Position
from advisor.protocol.advice import Advice, Plan

__version__ = "0.2.0"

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


def load(path: str | os.PathLike[str], *, catalog: CatalogChoice = None) -> Position:
    """Reads a position file, or standard input for ``"-"``. Raises ``InputError`` with all of its faults.

    ``catalog`` is a catalog file, ``"reference"`` for the shipped one alone, or None for the owner's.
    """
    from advisor.games.loading import load_position

    expect("path", path, str | os.PathLike, "the path of a file")
    _expect_catalog(catalog)
    return load_position(os.fspath(path), catalog)


def loads(text: str, *, catalog: CatalogChoice = None) -> Position:
    """``load`` for the text of a position file."""
    from advisor.games.loading import parse_position

    expect("text", text, str, "a string")
    _expect_catalog(catalog)
    return parse_position(text, catalog)


def new(
    game: str | None = None,
    *,
    crew: Sequence[str] | str | int | None = None,
    difficulty: str | None = None,
    variants: Sequence[str] | str = (),
    layout: str | None = None,
    hull: int | None = None,
    players: int | None = None,
    setup: bool = False,
    seed: int | None = None,
    catalog: CatalogChoice = None,
) -> Position:
    """Deals a game for the named Roles, or for a number of random ones. Names may be one string, with commas.

    With ``setup``, the opening choices are left to be made. The same ``seed`` deals the same game.
    """
    from advisor.base.options import seed_or_random
    from advisor.games import get_game

    for name, value in {"game": game, "difficulty": difficulty, "layout": layout}.items():
        expect(name, value, str | None, "a name")
    for name, number in {"hull": hull, "players": players}.items():
        expect(name, number, int | None, "a whole number")
    if not isinstance(crew, int | None):
        expect_texts("crew", crew, "a number, or names")
    expect_texts("variants", variants)
    _expect_catalog(catalog)
    position: Position = get_game(game).new(
        seed=seed_or_random(seed),
        crew=split_list(crew, ",") if isinstance(crew, str) else crew,
        difficulty=difficulty,
        variants=split_list(variants, ","),
        layout=layout,
        hull=hull,
        players=players,
        setup=setup,
        catalog=catalog,
    )
    return position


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
    level: float | None = None,
) -> Advice:
    """Searches the pending decision for ``seconds`` (2 by default) or for ``simulations``, by default on all cores.

    ``plan`` is an idea of your own to rate as well: its steps, or one string with semicolons between them.
    ``on_progress`` is called with the fraction done. Ctrl-C returns the best plans so far.
    ``level`` is the actions that this table loses in a turn without advice; it gives ``Advice.win_alone``.
    """
    from advisor import coaching
    from advisor.games import coach_of

    _expect_position(position)
    expect_texts("plan", plan or ())
    expect("top", top, int, "a whole number")
    if on_progress is not None and not callable(on_progress):
        refuse("on_progress", on_progress, "a function")
    return coaching.advise(
        coach_of(position),
        seconds=seconds,
        simulations=simulations,
        threads=threads,
        seed=seed,
        top=top,
        plan=None if plan is None else split_list(plan, ";"),
        on_progress=on_progress,
        level=level,
    )


def apply(position: Position, *steps: str) -> Position:
    """The position after these steps. One string may hold several, with semicolons between them."""
    _expect_position(position)
    for step in steps:
        expect("steps", step, str, "a string for each step, as in apply(position, *steps)")
    return position.apply(*split_list(steps, ";"))


def moves(position: Position) -> list[str]:
    """Every legal next step."""
    _expect_position(position)
    return position.moves()


def show(position: Position, advice: Advice | None = None) -> str:
    """The table as plain text in 80 columns, then the advice for it or else what happens if nobody acts."""
    from advisor.terminal import board, explanation
    from advisor.text.layout import plain_text

    _expect_position(position)
    expect("advice", advice, Advice | None, "what `advise` returned")
    return plain_text(
        board.draw(position), explanation.explain(position, advice) if advice else board.threats(position)
    )


def _expect_position(position: object) -> None:
    if not isinstance(position, Position):
        refuse("position", position, "a position, as `load` or `new` returns one")


def _expect_catalog(catalog: object) -> None:
    """A game also takes a catalog of its own that is in memory."""
    if isinstance(catalog, int | float | bytes | list | tuple | set):
        refuse("catalog", catalog, 'the path of a file, "reference" or None')
