"""The games, by name. Each is imported only when it is asked for."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.protocol import DEFAULT_GAME as DEFAULT_GAME
from advisor.protocol import Game, LearningGame
from advisor.protocol.companion import Companion
from advisor.protocol.learning import Trainable

# A game's folder is its name with _ for -, and the class is in that folder's game.py.
_CLASSES = {
    "alien-transmission": "AlienTransmission",
    "dangerous-planet": "DangerousPlanet",
    "insecta": "Insecta",
}
GAME_NAMES = tuple(_CLASSES)


def game_name(typed: str | None) -> str:
    """The name that may be spelled so, or the default one. Raises ``InputError`` for any other."""
    return look_up("game", DEFAULT_GAME if typed is None else typed, {name: name for name in _CLASSES})


def game_part(name: str | None, module: str) -> Any:
    """A module of the game's folder; None if the game goes without it."""
    path = f"{__name__}.{game_name(name).replace('-', '_')}.{module}"
    return import_module(path) if find_spec(path) else None


def get_game(name: str | None = None) -> Game:
    """The game of this name, or the default one. Raises ``InputError`` for any other name."""
    game: Game = getattr(game_part(name, "game"), _CLASSES[game_name(name)])()
    return game


def get_learning_game(name: str | None = None) -> LearningGame:
    if not isinstance(game := get_game(name), LearningGame):
        raise InputError(f"{game.name} has no Roles to rank and no network to train")
    return game


def get_trainable_game(name: str | None = None) -> Trainable:
    if not isinstance(game := get_game(name), Trainable):
        raise InputError(f"{game.name} has no network to train")
    return game


def get_companion(game: str) -> Companion:
    if (module := game_part(game, "companion")) is None:
        raise InputError(f"{game} has no companion; `advisor advise` takes its position files")
    companion: Companion = module.Companion()
    return companion
