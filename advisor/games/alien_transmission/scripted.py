"""Scripted players who keep a code of their own, as a yardstick for an advisor that sits down among them.

They never learn, they play by rules of thumb, and they slip one time in ten, both as senders and as receivers. They
read the cards' texts and type steps as a player would. So they share nothing with the advisor's model of a language.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import permutations, product
from random import Random
from typing import Any, NamedTuple

from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.view.table import AlienTransmissionView

SLIP = 0.1
FAMILIES = ("pandemic", "dissent", "infiltration", "sabotage", "invasion", "lull")
PLACES = ("inner", "outer", "both")
SYMBOLS = range(1, 13)
COUNTERS = {"quarantined": "quarantine", "calmed": "calm", "guarded": "guard", "patrolled": "patrol"}
COUNTERS |= {"fortified": "fortify"}

Meaning = tuple[str, str]  # a family and a place; a card that strikes nothing has no place
MEANINGS = [*product(FAMILIES[:-1], PLACES), ("lull", "")]
Spelling = Callable[[list[int], int, int | None], list[int]]  # from the symbols, a family's number and a place's


def _what_and_where(symbols: list[int], family: int, place: int | None) -> list[int]:
    return [symbols[family]] + ([] if place is None else [symbols[6 + place]])


def _where_and_what(symbols: list[int], family: int, place: int | None) -> list[int]:
    return _what_and_where(symbols, family, place)[::-1]


def _by_slot(symbols: list[int], family: int, place: int | None) -> list[int]:
    """A symbol is a family when it comes first, and a place when it comes second."""
    return [symbols[family]] + ([] if place is None else [symbols[place]])


def _by_marker(symbols: list[int], family: int, place: int | None) -> list[int]:
    """One marker gives the place: before the family's symbol, after it, or left out."""
    return [symbols[6]] * (place == 0) + [symbols[family]] + [symbols[6]] * (place == 1)


def _by_pair(symbols: list[int], family: int, place: int | None) -> list[int]:
    """Two of three symbols, in their order, are a family."""
    return [*list(permutations(symbols[:3], 2))[family], *([] if place is None else [symbols[3 + place]])]


def _by_count(symbols: list[int], family: int, place: int | None) -> list[int]:
    """The family's symbol, once, twice or three times for the place."""
    return [symbols[family]] * (1 + (place or 0))


def _by_doubling(symbols: list[int], family: int, place: int | None) -> list[int]:
    """Each of three symbols is one family alone, and another when it is doubled."""
    return [symbols[family // 2]] * (1 + family % 2) + ([] if place is None else [symbols[3 + place]])


KINDS: dict[str, Sequence[tuple[Spelling, bool]]] = {  # each spelling with whether its symbols are put in any order
    "plain": [(_what_and_where, False), (_where_and_what, False), (_what_and_where, True)],
    "ordered": [(_by_slot, False), (_by_marker, False), (_by_pair, False)],
    "repeated": [(_by_count, False), (_by_doubling, False)],
}


def meaning(text: str) -> Meaning:
    """Of a threat card's text."""
    places = {"both" if word == "planet" else word for word in re.findall("inner|outer|planet", text)}
    return text.partition(":")[0], "both" if len(places) > 1 else "".join(places)


class Code:
    """One table's, drawn at random among those of its kind. Half of the tables address a threat to its sector."""

    def __init__(self, kind: str, random: Random) -> None:
        spelling, self.any_order = random.choice(KINDS[kind])
        self.name = spelling.__name__.strip("_").replace("_", " ") + ", in any order" * self.any_order
        self.addresses, self._plain = random.random() < 0.5, kind == "plain"
        symbols = random.sample(SYMBOLS, len(SYMBOLS))
        families, places = (random.sample(each, len(each)) for each in (FAMILIES, PLACES))
        self.messages = {
            (family, place): spelling(symbols, families.index(family), places.index(place) if place else None)
            for family, place in MEANINGS
        }

    def say(self, text: str, random: Random) -> list[int]:
        right = self.messages.get(meaning(text), [])
        right = random.sample(right, len(right)) if self.any_order else right
        return _slipped(right, random) if right and random.random() < SLIP else right

    def hear(self, symbols: list[int], random: Random) -> list[Meaning]:
        """The meanings whose messages are most like this one."""
        if random.random() < SLIP:
            return [random.choice(MEANINGS)]
        likeness = {each: self._likeness(symbols, message) for each, message in self.messages.items()}
        return [each for each in MEANINGS if likeness[each] == max(likeness.values())]

    def _likeness(self, one: list[int], other: list[int]) -> float:
        if self._plain:
            return len(set(one) & set(other))
        return SequenceMatcher(None, one, other).ratio()


def _slipped(symbols: list[int], random: Random) -> list[int]:
    """With one symbol wrong, lost, doubled or out of its place."""
    while True:
        before, (symbol, *after) = symbols[: (at := random.randrange(len(symbols)))], symbols[at:]
        slips = ([random.choice(SYMBOLS), *after], after, [symbol, symbol, *after], [*after, symbol])
        if (wrong := before + random.choice(slips)) != symbols:
            return wrong


def _answers(texts: Sequence[str], colour: str, planets: dict[str, str]) -> Iterator[tuple[str, str]]:
    """An effect and a planet for each of these threats that the sector should meet."""
    standing = sorted((place for place in planets if planets[place][0].isdigit()), key=lambda place: planets[place][0])
    for text in texts:
        if standing and colour == (_singled_out(text) or colour):
            place = meaning(text)[1] if meaning(text)[1] in standing else standing[-1]
            counters = [effect for word, effect in COUNTERS.items() if word in text]
            if "infiltrate" in text:
                counters = ["purge"] * ("infiltrated" in planets[place])
            yield counters[0] if counters else "", place


def _singled_out(text: str) -> str:
    return "".join(re.findall(r"\b(yellow|red|blue|green)\b", text)[:1])


def _wishes(texts: Sequence[str], colour: str, planets: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Effects and their places, the most wanted first: the likeliest counter, and then the sector's upkeep."""
    answers = list(_answers(texts, colour, planets))
    if answers and answers.count(likeliest := max(answers, key=answers.count)) >= len(texts) / 4:
        yield likeliest
    yield from (("reclaim", place) for place in planets)
    yield from (("grow", place) for place, planet in planets.items() if planet[0] == "1")
    yield from (("purge", place) for place, planet in planets.items() if "infiltrated" in planet)
    yield from (("grow", place) for place, planet in planets.items() if planet[0] == "2")
    if any(planet.startswith("fallen") for planet in planets.values()):
        yield from product(["build", "reclaim"], [*planets, "left", "right"])
    yield from (("grow", place) for place, planet in planets.items() if planet == "3")
    yield from product(["reclaim", "build"], ["left", "right", *planets])


class Guess(NamedTuple):
    round: int  # from 1
    chance: float  # that the advisor gave to the threat's family and place, having seen the symbols


class Table:
    """Plays one game from the advisor's seat. The deck and the players' slips do not depend on what it does."""

    def __init__(self, position: Position, kind: str, seed: int) -> None:
        self._seed, random = seed, Random(seed)
        self.position, self.code = position, Code(kind, random)
        self.guesses: list[Guess] = []
        self._unseen = random.sample(position.rules.threat_cards, len(position.rules.threat_cards))
        self._actions = {card.name.casefold(): card.text for card in position.rules.action_cards}

    def play(self, choose: Callable[[Position], Sequence[int]]) -> None:
        """``choose`` gives the first moves of the advisor's plan."""
        while self.position.result == "playing":
            self._play_round(choose, self.position.document())

    def _play_round(self, choose: Callable[[Position], Sequence[int]], keys: dict[str, Any]) -> None:
        number, card, cards = len(keys.get("history", ())) + 1, self._unseen[0], list(self._unseen)
        random, looks_out = Random(f"{self._seed} {number}"), keys["seat"] == keys["lookout"]
        if looks_out:
            self._draw()
        else:
            sector = _singled_out(card.text) if self.code.addresses else ""
            to = f" to {sector}" * (sector in keys["ships"] and sector != keys["lookout"])
            said = " ".join(map(str, self.code.say(card.text, random)))
            self.position = self.position.apply(f"receive {said}{to}" if said else "receive none")
            threats = AlienTransmissionView().forecast(self.position).keys
            truth = sum(each["chance"] for each in threats if meaning(each["text"]) == meaning(card.text))
            self.guesses.append(Guess(number, truth))
        while self._is_round(number) and self.position.pending == "action":
            for move in choose(self.position):
                self.position = self.position.after(move)
        sent = self.position.document().get("round", {}).get("sent", "none")
        while self._is_round(number):
            if self.position.pending == "threat":
                self._draw()
                continue
            legal = self.position.moves()
            colour = legal[0].split()[1]
            texts = [card.text] if colour == keys["lookout"] else self._feared(sent, colour, number, cards)
            self.position = self.position.apply(self._step(legal, texts, colour, keys))

    def _is_round(self, number: int) -> bool:
        return self.position.result == "playing" and len(self.position.snapshot.history) < number

    def _draw(self) -> None:
        self.position = self.position.apply(f"threat {self._unseen.pop(0).name}")

    def _feared(self, sent: str, colour: str, number: int, cards: Sequence[Any]) -> list[str]:
        """A receiver reads the symbols on the board and those before it. Any others say that it is safe."""
        signs = [sign.partition(" to ") for sign in sent.split(", ") if sent != "none"]
        symbols = [int(symbol) for symbol, _, to in signs if to in ("", colour)]
        if signs and not symbols:
            return []
        meanings = self.code.hear(symbols, Random(f"{self._seed} {number} {colour}"))
        return sorted(card.text for card in cards if meaning(card.text) in meanings)

    def _step(self, legal: Sequence[str], texts: Sequence[str], colour: str, keys: dict[str, Any]) -> str:
        rules = self.position.rules
        numbers = rules.orbits[2 * rules.colours.index(colour) :][:2]
        planets = {place: keys["planets"][str(number)] for place, number in zip(PLACES, numbers, strict=False)}
        plays = [(self._actions[" ".join(step.split()[2:-1])], step.split()[-1], step) for step in legal]
        for effect, place in _wishes(texts, colour, planets):
            for text, where, step in plays:
                suicide = "population" in text and planets.get(where, "")[:1] == "1"
                if effect and effect in text and where == place and not suicide:
                    return step
        return legal[0]
