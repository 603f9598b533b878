from advisor.base.toml_text import read_text
from advisor.games.dangerous_planet.phrases.english.grammar import productions, vocabulary
from advisor.games.dangerous_planet.phrases.english.words import CLASSES

from ..checks import accepted
from .catalogs import Effects

KEYS = {
    "alert": "orange",
    "anomaly": "yellow",
    "tile": "tiles",
    "tool": "tools",
    "relic": "relics",
    "role": "spy.ability",
}
TOKENS = dict(zip(CLASSES, ("1 2 3 1 2 3 1 2 3 9 0 41", "+1 +2", "-1 -2", "A B C F", "blue"), strict=True))
DEEPEST = 12


class English(Effects):
    """As ``Effects``, with sentences that the grammar of Dangerous Planet makes up, and slips in them."""

    def __init__(self, game, chooser):
        super().__init__(game, chooser)
        self.words = sorted(word.rstrip("!") for word in vocabulary())

    def mutate(self, text):
        chooser = self.chooser
        if self.game != "dangerous-planet":
            return super().mutate(text)
        kind = chooser.choice(list(KEYS))
        line = ". ".join(
            " ".join(self.derive(chooser.choice(productions()[chooser.choice(("sentence", "body", "order"))])))
            for _ in range(chooser.choice((1, 1, 1, 1, 2, 3)))
        )
        if chooser.random() < 0.3:
            line = self.mutator.text(line, self.words)
        return f"{KEYS[kind]}\n{'Anomaly - ' * (kind == 'anomaly')}Gizmo: {line}"

    def derive(self, pattern, depth=0):
        """Short sentences are the likelier, since long ones seldom make sense."""
        chooser = self.chooser
        for kind, value, _ in pattern if depth < DEEPEST else ():
            if kind == "words":
                word = chooser.choice(sorted(value))
                yield chooser.choice(TOKENS[word].split()) if word in TOKENS else word.rstrip("!")
            elif kind == "repeat" and chooser.random() < 0.2:
                yield from self.derive((value,), depth + 1)
            elif kind == "choice" and not (() in value and chooser.random() < 0.6):
                yield from self.derive(chooser.choice(value), depth)
            elif kind == "name":
                yield from self.derive(min(chooser.choices(productions()[value], k=1 + depth // 2), key=len), depth + 1)

    def run(self, path, chooser):
        typed, _, line = read_text(path).partition("\n")
        with accepted():  # a reading is never raised, and its parts lie within the line
            reading = self.box.reading(self.box.key(typed) or next(iter(self.box.decks)), line)
            assert all(0 <= part.start <= part.end <= len(reading.line) for part in reading.parts)
        super().run(path, chooser)
