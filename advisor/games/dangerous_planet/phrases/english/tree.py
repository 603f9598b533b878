"""The typed tree of a sentence.

Every word of the sentence went into some field, and a node notes which of its fields are read. A reading stands only
if none is left unread, so a word that the advisor cannot follow refuses the card, and is never passed over.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.phrases.english.words import Word

T = TypeVar("T")

Flag = Literal[
    # How many of a thing, and which.
    "plural", "each", "any", "some", "none", "up_to", "more", "fewer", "chosen", "random", "other", "either", "alike",
    "different", "first", "top", "next", "remaining", "with_self", "adjacent", "anywhere", "collective", "wild",
    # Its state.
    "injured", "uninjured", "revealed", "hidden", "online", "offline", "destroyed", "collected", "present", "empty",
    "drawn", "unused",
    # How a deed is done.
    "may", "not", "passive", "only", "instead", "if_able", "again", "unseen", "by_hand", "out_of_turn", "hauling",
    "no_actions", "no_skills", "free", "usual_price", "this_turn", "per_action", "to_the_top", "gone",
    "resolved", "in_place", "already", "would", "at_once", "lasting", "when_injured", "without_discounts",
    # What a card says of itself, and how a sentence goes on from the last.
    "adding", "tied", "redeploy", "dying", "handed", "by_path", "gratis", "article", "typed", "replaced", "where_only",
    "if", "each_turn", "buried", "whatever", "priced", "immune", "useless", "on_turn", "exists", "among_bugs",
    "costless", "twice", "often", "no_discounts", "anomaly", "no_override", "single", "used_up", "same", "done",
    "failed", "least", "most", "must", "together", "by_bugs", "by_teleport", "as_many", "vacant", "replacing",
    "overridable", "manual", "always", "then", "killing", "advancing",
]  # fmt: skip


class Field(NamedTuple):
    name: str
    value: Any  # a number, a word, True for a flag, or the fields of a node
    start: int  # the words that it came from
    end: int


Fields = tuple[Field, ...]


class UnreadError(InputError):
    """The sentence has a tree, but the advisor has no use for some part of it."""


class Node:
    def __init__(self, fields: Fields, words: Sequence[Word]) -> None:
        self._fields, self._words = fields, words
        self._values: dict[str, list[Any]] = {}
        self._dropped: list[Any] = []
        self._read = {"plural", "passive", "article"}  # these are only grammar
        for name, value, _, _ in fields:
            node = Deed if name in _DEEDS else Thing
            self._values.setdefault(name, []).append(node(value, words) if isinstance(value, tuple) else value)

    def take(self, name: str) -> list[Any]:
        self._read.add(name)
        return self._values.get(name, [])

    def has(self, *flags: Flag) -> bool:
        """Whether it has any of them. Asking is a promise to honour them all."""
        self.allow(*flags)
        return self.says(*flags)

    def allow(self, *flags: Flag) -> None:
        """For those that hold here whether or not they are said."""
        self._read.update(flags)

    def says(self, *names: str) -> bool:
        """The same for any field, with no promise."""
        return any(name in self._values for name in names)

    def adopt(self, name: str, *values: Any) -> None:
        """Takes on a field that the sentence gives once for two nodes."""
        self._values[name] = list(values)
        self._fields += (Field(name, values[0], 0, len(self._words)),)

    def peek(self, name: str) -> Any:
        """Its value, with no promise."""
        return next(iter(self._values.get(name, ())), None)

    def nodes(self) -> Iterator["Node"]:
        yield self
        for values in (*self._values.values(), self._dropped):
            yield from (node for value in values if isinstance(value, Node) for node in value.nodes())

    def saved(self) -> Callable[[], None]:
        """Gives the function that brings back what is read of this node now."""
        state = {**vars(self), "_read": set(self._read), "_values": dict(self._values), "_dropped": [*self._dropped]}
        return lambda: vars(self).update({name: copy(value) for name, value in state.items()})

    def drop(self, *names: str) -> None:
        """For fields that have been dealt with."""
        self._read.update(names)
        for name in names:
            self._dropped += self._values.pop(name, [])

    def was_read(self, name: str) -> bool:
        return name in self._read

    @property
    def unread(self) -> int:
        return sum(field.name not in self._read for field in self._fields)

    def check_read(self) -> None:
        for node in self.nodes():
            for name, _, start, end in node._fields:
                if name not in node._read:
                    text = " ".join(word.text for word in node._words[start:end])
                    raise UnreadError(f'the advisor cannot follow "{text}" here')


class One(Generic[T]):
    def __set_name__(self, _: type, name: str) -> None:
        self.name = name

    def __get__(self, node: Node, _: type) -> T | None:
        return next(iter(node.take(self.name)), None)


class Many(Generic[T]):
    def __set_name__(self, _: type, name: str) -> None:
        self.name = name
        LISTS.add(name)

    def __get__(self, node: Node, _: type) -> list[T]:
        return node.take(self.name)


LISTS: set[str] = set()
_DEEDS = {"steps", "options", "purpose", "occasion", "test", "unless", "deed"}


class Thing(Node):
    """A noun with all that describes it, or several joined by "and" or "or"."""

    parts: "Many[Thing]" = Many()
    kind = One[str]()  # such as bug, nest or player; none for a bare amount, and "it" for a pronoun
    count = One[int]()
    usual = One[int]()  # "... instead of 2"
    ref = One[str]()  # this, that, your, their, you, current
    letters = Many[int]()  # of Nests and paths
    name = One[str]()  # of a Skill, a System, a Device, a Role or an activity
    end = One[str]()  # near or far
    rank = One[str]()  # nearest, farthest, largest or smallest
    reach = One[int]()  # within so many spaces of you
    origin: "One[Thing]" = One()  # from which the rank is measured
    measure: "One[Thing]" = One()  # of which it has the most or the fewest
    where: "One[Thing]" = One()
    of: "One[Thing]" = One()  # "the path to Nest A", "a player's location"
    beside: "One[Thing]" = One()
    holding: "One[Thing]" = One()
    without: "One[Thing]" = One()  # "except Nest F"
    per: "One[Thing]" = One()  # "1 Bug per player"
    deed: "One[Deed]" = One()  # of an activity such as "repairing a System"


class Deed(Node):
    """A clause, or several that share a subject, a cost or a condition. A whole sentence is one too."""

    steps: "Many[Deed]" = Many()  # one after another
    options: "Many[Deed]" = Many()  # one or the other
    verb = One[str]()
    who = One[Thing]()  # the subject
    what = One[Thing]()
    to = One[Thing]()
    source = One[Thing]()
    where = One[Thing]()
    by = One[Thing]()  # the doer of a passive verb
    means = One[Thing]()  # "with any Skills", "by the Comm System"
    worth = One[Thing]()  # "as 1 Command"
    distance = One[Thing]()
    way = One[str]()  # back, forward, up, down, or any
    bearing = One[str]()  # toward, away or through
    goal = One[Thing]()  # of the bearing
    beneficiary = One[Thing]()  # "for all players"
    end = One[str]()
    state = One[str]()  # that something is brought into
    times = One[int]()
    per = One[Thing]()
    waived = One[Thing]()  # the Skill that is not paid
    despite = One[Thing]()  # a System that may be Offline
    purpose: "One[Deed]" = One()  # "spend 1 action to ..."
    occasion: "One[Deed]" = One()
    test: "One[Deed]" = One()
    unless: "One[Deed]" = One()
    cost = Many[Thing]()
    limit = One[int]()  # so many times in a period
    period = One[str]()  # turn or game
    floor = One[int]()  # "to a minimum of 1"
    level = One[int]()  # that a test asks for
    artifacts = One[int]()  # that a tile has in all
    either_cost = Many[Thing]()  # the cost of its research if it is an Anomaly, and else of its override
    override = Many[Thing]()
    research = Many[Thing]()
    repair = Many[Thing]()
    # The numbers on a Role card or a Device.
    rank = One[int]()
    hand = One[int]()
    actions = One[int]()
    colour = One[str]()
    discounts = Many[Thing]()
    range = One[int]()
    strength = One[int]()
