"""The games, by name. Each is imported only when it is asked for."""

from importlib import import_module

from advisor.errors import InputError
from advisor.names import look_up
from advisor.protocol import Game, LearningGame

DEFAULT_GAME = "dangerous-planet"

_CLASSES = {
    "alien-transmission": ("advisor.games.alien_transmission.game", "AlienTransmission"),
    "dangerous-planet": ("advisor.games.dangerous_planet.game", "DangerousPlanet"),
    "insecta": ("advisor.games.insecta.game", "Insecta"),
}
GAME_NAMES = tuple(_CLASSES)


def get_game(name: str | None = None) -> Game:
    """The game of this name, or the default one. Raises ``InputError`` for any other name."""
    module, class_name = look_up("game", DEFAULT_GAME if name is None else name, _CLASSES)
    game: Game = getattr(import_module(module), class_name)()
    return game


def get_learning_game(name: str | None = None) -> LearningGame:
    if not isinstance(game := get_game(name), LearningGame):
        raise InputError(f"{game.name} has no Roles to rank and no network to train")
    return game
