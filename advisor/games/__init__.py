"""The games, by name. Each is imported only when it is asked for."""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, TypeVar

from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.protocol import DEFAULT_GAME, Position

if TYPE_CHECKING:
    from advisor.coaching.coach import Coach
    from advisor.gamekit.capabilities import Training
    from advisor.gamekit.game import Game
    from advisor.gamekit.view import View

T = TypeVar("T")

GAMES = {
    "alien-transmission": "advisor.games.alien_transmission.game:AlienTransmission",
    "dangerous-planet": "advisor.games.dangerous_planet.game:DangerousPlanet",
    "insecta": "advisor.games.insecta.game:Insecta",
}
# The games' own commands, each with its examples. Every start of the command line imports them.
COMMANDS = {
    "advisor.games.alien_transmission.commands:symbols": [
        "advisor symbols",
        "advisor symbols --seed 7 --svg symbols.svg",
    ],
}


def game_name(typed: str | None) -> str:
    """The name that may be spelled so, or the default one. Raises ``InputError`` for any other."""
    return look_up("game", DEFAULT_GAME if typed is None else typed, {name: name for name in GAMES})


def get_game(name: str | None = None) -> "Game[Any]":
    return _made(GAMES[game_name(name)])


def coach_of(position: Position) -> "Coach[Any]":
    return get_game(position.game).coach(position)


def view_of(position: Position) -> "View[Any]":
    return get_game(position.game).view


def needed(capability: T | None, game: str, what: str) -> T:
    """Raises ``InputError`` if the game goes without it."""
    if not capability:
        raise InputError(f"{game_name(game)} has no {what}")
    return capability


def training_of(game: str) -> "Training[Any]":
    return needed(get_game(game).capabilities.training, game, "network to train")


@cache
def _made(path: str) -> "Game[Any]":
    game: Game[Any] = resolve_name(path)()
    return game
