import tomllib

import advisor
from advisor.games.loading import read_position

from .. import samples
from ..checks import exercise
from ..mutation import Mutator, as_toml


class Positions:
    """A position file."""

    def __init__(self, game, chooser):
        self.seeds = samples.position_files(game) + samples.toml_examples(game)
        self.seeds += [position.text() for position in samples.positions(game)]
        self.mutator = Mutator(game, chooser, map(tomllib.loads, self.seeds))

    def mutate(self, text):
        return as_toml(self.mutator.document(tomllib.loads(text)))

    def run(self, path, chooser):
        position = advisor.load(path, catalog="reference")
        exercise(position, lambda document: read_position(document, "reference"), chooser)
