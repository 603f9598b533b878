"""What the shell offers on Tab. Only a value that depends on the game imports it, so the rest come at once."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import typer

from advisor.base.errors import InputError
from advisor.games import GAMES, get_game, needed
from advisor.protocol import DEFAULT_GAME

Completer = Callable[[typer.Context, str], list[str]]
Names = Callable[[str, str | None], Iterable[str]]  # from the game and the catalog on the command line


def completer(names: Names) -> Completer:
    """Completes the last of a list such as ``admiral,sol``, in any letter case and with no need for quotes."""

    def complete(context: typer.Context, incomplete: str) -> list[str]:
        start = re.split("[,/]", incomplete)[-1].lower()
        with suppress(InputError):  # a broken catalog or an unknown game: the command itself will say so
            found = names(_given(context, "game") or DEFAULT_GAME, _given(context, "catalog"))
            words = dict.fromkeys(name.lower().replace(" ", "-") for name in found)
            return [incomplete + word[len(start) :] for word in words if word.startswith(start)]
        return []

    return complete


def _given(context: typer.Context, option: str) -> Any:
    """``advisor cards`` takes its options before the command too."""
    levels = [context.params, context.parent.params if context.parent else {}]
    return next((level[option] for level in levels if level.get(option) not in (None, DEFAULT_GAME)), None)


def among(*words: str) -> Completer:
    return completer(lambda *_: words)


def choices(option: str) -> Completer:
    return completer(lambda game, catalog: get_game(game).options(catalog).get(option, ()))


@completer
def terrains(_: str, catalog: str | None) -> Iterable[str]:
    """Of any game, since the command reads that from a file."""
    maps = filter(None, (get_game(name).capabilities.hidden_map for name in GAMES))
    return [terrain for hidden in maps for terrain in hidden.terrains(catalog)]


@completer
def agents(game: str, _: str | None) -> Iterable[str]:
    from advisor.arena.agents import AGENTS

    return get_game(game).capabilities.arena_tables or AGENTS


@completer
def colours_and_roles(game: str, catalog: str | None) -> Iterable[str]:
    colours = needed(get_game(game).capabilities.roles, game, "Roles").colours(catalog)
    return [*colours.values(), *colours]


def catalog_keys(*, topics: bool) -> Completer:
    def names(game: str, catalog: str | None) -> Iterable[str]:
        from advisor.games.owners_catalog import OwnersCatalog

        listing = OwnersCatalog(game, catalog).read().listing
        return [value.topic for value in listing if topics] + [value.key for value in listing]

    def first_word(context: typer.Context, incomplete: str) -> list[str]:
        return [] if context.params.get("words") else completer(names)(context, incomplete)

    return first_word


def catalogs(incomplete: str) -> list[str]:
    """The shell offers files only where we offer nothing, so the one name waits until it is clearly meant."""
    return ["reference"] if incomplete.startswith("ref") else []
