"""One target for each parser, made for one game and a random generator.

``seeds`` are texts to start from, and ``mutate`` gives a text's neighbour. ``run`` reads a file, and raises
``InputError`` to refuse it. Any other exception is a finding.
"""

from .catalogs import Catalogs, Effects
from .english import English
from .positions import Positions
from .requests import Requests
from .saved_games import SavedGames
from .steps import Steps

TARGETS = {
    "positions": Positions,
    "catalogs": Catalogs,
    "effects": Effects,
    "english": English,
    "steps": Steps,
    "saved-games": SavedGames,
    "requests": Requests,
}
