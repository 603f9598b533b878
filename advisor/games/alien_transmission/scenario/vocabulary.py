"""What a table's words can mean, and the ways in which it may say them: ``Vocabulary`` in ``model.pxd``."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from advisor.games.alien_transmission.codes import (
    ACTIONS,
    MAX_CARDS,
    MAX_MEANINGS,
    MAX_SORTS,
    MAX_STATED,
    MAX_WAYS,
    SEATS,
    Do,
    Form,
    Mark,
    Tag,
    Topic,
)
from advisor.games.alien_transmission.model import make_phrase
from advisor.games.alien_transmission.phrases import Action, Threat

FAMILIES = Tag.INNER  # their number. The meanings of WHAT are the families and then the actions
PLACES = Tag.FIRST_SEAT - Tag.INNER  # those of WHERE are the places and then the seats
MOST_STATED = MAX_STATED // len(Topic)
_PRIORS = {  # of a word's meanings; most actions would say no more than a family does
    Topic.WHAT: [1.0] * FAMILIES + [0.05] * ACTIONS,
    Topic.WHERE: [1.0] * PLACES + [0.1] * SEATS,
}
_EVERY_WORD, _SOME_WORDS = 0.05, 3.0  # the odds that a word is idle, in a way whose words are all on its topic, or not


class Way(NamedTuple):
    """``model.pxd`` says what the numbers are."""

    topic: Topic
    forms: Sequence[Form]
    prior: float
    idle: float
    hit: float = 0.95


class Statement(NamedTuple):
    """What the player believes that one symbol means, or several in this order. A topic may be left open."""

    symbols: tuple[int, ...]
    meanings: tuple[int | None, ...]  # by topic

    def gives_way_to(self, stated: "Statement") -> bool:
        """For an inference: whether it says something else of the stated symbols, or the same with others."""
        ours, theirs = set(self.symbols), set(stated.symbols)
        same = [
            one == other for one, other in zip(self.meanings, stated.meanings, strict=True) if None not in (one, other)
        ]
        if ours <= theirs or theirs <= ours:
            return self.symbols == stated.symbols or not all(same)
        return len(stated.symbols) == 1 and bool(same) and all(same)


# No symbol means anything beforehand. But a table is thought likelier to say what is coming before it says where.
# A way with a low `hit` is one in which several words share a meaning.
WAYS = (
    Way(Topic.WHAT, [Form.FIRST], 0.6, _EVERY_WORD),
    Way(Topic.WHAT, [Form.ANYWHERE], 0.3, _SOME_WORDS),
    Way(Topic.WHAT, [Form.ANYWHERE], 0.03, _SOME_WORDS, hit=0.5),
    Way(Topic.WHAT, [Form.LAST], 0.1, _EVERY_WORD),
    Way(Topic.WHAT, [Form.COPIES], 0.05, _SOME_WORDS),
    Way(Topic.WHAT, [Form.OPENING], 0.05, _EVERY_WORD),
    Way(Topic.WHAT, [Form.REPEATS], 0.02, _EVERY_WORD),
    Way(Topic.WHAT, [Form.WHOLE], 0.02, _EVERY_WORD, hit=0.4),
    Way(Topic.WHERE, [Form.SECOND], 0.6, _EVERY_WORD),
    Way(Topic.WHERE, [Form.ANYWHERE], 0.3, _SOME_WORDS),
    Way(Topic.WHERE, [Form.ANYWHERE], 0.02, _SOME_WORDS, hit=0.5),
    Way(Topic.WHERE, [Form.FIRST], 0.1, _EVERY_WORD),
    Way(Topic.WHERE, [Form.LAST], 0.05, 1.0),
    Way(Topic.WHERE, [Form.FIRST, Form.SECOND, Form.THIRD, Form.FOURTH], 0.05, _SOME_WORDS),
    Way(Topic.WHERE, [Form.COPIES], 0.02, _SOME_WORDS),
    Way(Topic.WHERE, [Form.REPEATS], 0.1, _EVERY_WORD),
    Way(Topic.WHERE, [Form.WHOLE], 0.03, _EVERY_WORD, hit=0.25),
)


def remedies(threat: Threat, actions: Sequence[Action]) -> frozenset[int]:
    """The actions that bring about what spares a planet, or take away what the threat needs."""
    helping = set()
    for effect, (number, action) in product(threat.effects, enumerate(actions)):
        fields = action.fields
        marks = fields["wards"] | Mark.FORTIFIED * fields["fortify"]
        purges = fields["purge"] and (effect.needs & Mark.INFILTRATED or effect.verb == Do.INFILTRATE)
        if marks & effect.unless or purges or (fields["build"] and effect.unless_ships):
            helping.add(number)
    return frozenset(helping)


def meanings(tags: frozenset[Tag], helping: frozenset[int], topic: Topic) -> frozenset[int]:
    """Those that are true of a threat."""
    if topic == Topic.WHERE:
        return frozenset(tag - Tag.INNER for tag in tags if tag >= Tag.INNER)
    return frozenset([min(tags), *(FAMILIES + action for action in helping)])


def compile_vocabulary(
    threats: Sequence[tuple[frozenset[Tag], frozenset[int]]], beliefs: Sequence[Statement], stated: Sequence[Statement]
) -> dict[str, Any]:
    """From each threat's tags and remedies, and the meanings that are believed at the start, stated or inferred."""
    kinds = list(dict.fromkeys(threats))
    sorts = [list(dict.fromkeys(meanings(*kind, topic) for kind in kinds))[:MAX_SORTS] for topic in Topic]

    def sort_of(kind: tuple[frozenset[Tag], frozenset[int]], topic: Topic) -> int:
        return [*sorts[topic][:-1], meanings(*kind, topic)].index(meanings(*kind, topic))

    def compiled(statement: Statement) -> Iterator[dict[str, Any]]:
        """One symbol with one meaning has it wherever it stands. Anything else is a lesson on each of its topics."""
        given = {topic: each for topic, each in zip(Topic, statement.meanings, strict=True) if each is not None}
        for topic, meaning in given.items():
            fields = {
                "phrase": make_phrase(statement.symbols),
                "meanings": [meaning if at == topic else -1 for at in Topic],
                "is_inferred": statement not in stated,
            }
            if len(statement.symbols) == len(given) == 1:
                yield fields | {"kind": -1}
            elif examples := [kind for kind in threats if meaning in meanings(*kind, topic)]:
                yield fields | {"kind": kinds.index(max(examples, key=examples.count))}

    lessons = [each for statement in beliefs for each in compiled(statement)]
    ways = [way._asdict() | {"forms": _bits(way.forms)} for way in WAYS]
    return {
        "meaning_count": [len(_PRIORS[topic]) for topic in Topic],
        "meaning_priors": [padded(_PRIORS[topic], 0, MAX_MEANINGS) for topic in Topic],
        "sort_count": list(map(len, sorts)),
        "sorts": [padded(list(map(_bits, each)), 0, MAX_SORTS) for each in sorts],
        "kind_count": len(kinds),
        "kind_of": padded(list(map(kinds.index, threats)), 0, MAX_CARDS),
        "sort_of": padded([[sort_of(kind, topic) for topic in Topic] for kind in kinds], [0, 0], MAX_CARDS),
        "tags": padded([_bits(tags) for tags, _ in kinds], 0, MAX_CARDS),
        "remedies": padded([_bits(helping) for _, helping in kinds], 0, MAX_CARDS),
        "way_count": len(ways),
        "ways": padded(ways, ways[0], MAX_WAYS),
        "stated_count": len(lessons),
        "stated": padded(lessons, {"phrase": 0, "meanings": [0, 0], "kind": 0, "is_inferred": False}, MAX_STATED),
    }


def _bits(numbers: Sequence[int] | frozenset[int]) -> int:
    return sum(1 << number for number in numbers)


def padded(items: list[Any], blank: Any, size: int) -> list[Any]:
    return items + [blank] * (size - len(items))
