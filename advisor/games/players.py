"""A game for a given number of players."""

from advisor.base.errors import Fault, InputError
from advisor.games import get_game
from advisor.protocol import Game, PlayerCount


def game_for(name: str | None, players: int | None) -> Game:
    """``get_game``, whose ``new`` deals for this many players if a number is given."""
    game = get_game(name)
    if players is None:
        return game
    if not isinstance(game, PlayerCount):
        raise InputError(Fault("players", f"{game.name} has no such option; --crew says who plays"))
    return game.with_players(players)
