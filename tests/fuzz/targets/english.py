from advisor.base.toml_text import read_text
from advisor.games.dangerous_planet.phrases.english.grammar import START, productions, vocabulary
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
TOKENS = dict(zip(CLASSES, ("1 2 3 1 2 3 1 2 3 9 0 41", "+1 +2", "-1 -2", "A B C F"), strict=True))
JOINING = ("<effects>", "<effect>", "<clauses>", "<deeds>", "<riders>", "<body>")  # their first line is the simple one
DEEPEST = 30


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
            " ".join(self.derive(kind, (chooser.choice((START, "<body>", "<body>")),)))
            for _ in range(chooser.choice((1, 1, 1, 1, 2, 3)))
        )
        if chooser.random() < 0.3:
            line = self.mutator.text(line, self.words)
        return f"{KEYS[kind]}\n{'Anomaly - ' * (kind == 'anomaly')}Gizmo: {line}"

    def derive(self, kind, pattern, depth=0):
        for part in pattern if depth < DEEPEST else ():
            if isinstance(part, list):
                yield from self.derive(kind, self.chooser.choice(part), depth)
            elif (name := part.replace("2>", ">")) in TOKENS:
                yield self.chooser.choice(TOKENS[name].split())
            elif name.startswith("<"):
                if lines := [line for line in productions()[name] if (kind in line.kinds) != line.excluded]:
                    plain = name in JOINING and self.chooser.random() < 0.75
                    yield from self.derive(kind, (lines[0] if plain else self.chooser.choice(lines)).pattern, depth + 1)
            else:
                yield self.chooser.choice(name.split("|")).rstrip("!")

    def run(self, path, chooser):
        typed, _, line = read_text(path).partition("\n")
        with accepted():  # a reading is never raised, and its parts lie within the line
            reading = self.box.reading(self.box.key(typed) or next(iter(self.box.decks)), line)
            assert all(0 <= part.start <= part.end <= len(reading.line) for part in reading.parts)
        super().run(path, chooser)
