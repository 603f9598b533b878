"""A card's phrases from its sentences, each of which is translated, or else named with what is wrong."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from advisor.base.errors import InputError
from advisor.base.names import nearest
from advisor.games.dangerous_planet.phrases.abilities import ONCE, SINGLE_USE
from advisor.games.dangerous_planet.phrases.compounds import NOTHING
from advisor.games.dangerous_planet.phrases.english.drafts import (
    NO_PHRASE,
    changes,
    finish,
    modifier,
    one_by_one,
    opposite,
)
from advisor.games.dangerous_planet.phrases.english.grammar import conditions, translate, vocabulary
from advisor.games.dangerous_planet.phrases.english.words import CLASSES, read_words
from advisor.games.dangerous_planet.phrases.faces import NO_OVERRIDE
from advisor.games.dangerous_planet.phrases.modifiers import parse_modifier

MAX_WORDS = 40  # in one sentence, which bounds the time that it takes to read
NOT_UNDERSTOOD = "this wording is not understood"

_SENTENCE = re.compile(r"[^.!;|/\s](?:(?! / )[^.!;|])*")
_JOINT = re.compile(r",? +(?:and then|and|then|but) +|, +", re.IGNORECASE)
_SIDE = re.compile(
    r"(?:(?<=[.;,/|!)] )|(?<=[.;,/|!])|^)\s*\(?(?:(?P<both>(?:sides? )?a ?(?:and|&|/|\+) ?b"
    r"|(?:both|either|each) sides?)|(?:side )?(?P<one>[ab]))(?: ?[:)]+| -)"
    r"|(?<!to )\(?\bside (?P<named>[ab])\b(?: ?[:),]+| -|(?= \w))",
    re.IGNORECASE,
)
_ANOMALY = re.compile(r"(?:^|(?<=[.;!] ))\(?(?:anomaly|ongoing|permanent)(?:\)[:.]?|\s*[-:.,!])", re.IGNORECASE)

# The drafts that do nothing just when there is no such thing.
_NEEDING = {
    "device": r"destroy device (@any|@all|\(find device (nearest|farthest)( you| from you| nest)? ?\)@there)",
    "artifact": r"destroy artifact (@any|@all|\(find artifact (nearest|farthest)( you| from you| nest)? ?\)@there)",
    "deployed": r"destroy @\w+",
    "system": r"offline (@any|@all)",
    "any": r"(destroy (device |artifact )?|offline )(\(find [^)]*\))?@\w+",
}
_SINGLY = " singly"  # marks an event that a card counts for each Artifact or Bug

# Gives the spelling of a sentence that is phrases already, or raises ``InputError``, with no fault if it is prose.
AsPhrases = Callable[[Any, str], str]


class Sentence(NamedTuple):
    start: int  # in the text
    end: int
    problem: str | None = None


class Translation(NamedTuple):
    phrases: str  # of the sentences that were understood
    sentences: list[Sentence]
    problem: str | None  # with the card as a whole
    baffled: bool  # whether every problem is a wording that the grammar lacks


class _WordingError(InputError):
    """No line of the grammar reads the sentence."""


@dataclass
class _Clause:
    """A power, a trigger, a Tool's side, or what an Alert or a tile does."""

    head: str | None = None  # the cost or the event
    draft: str = ""
    once: bool = False

    def add(self, draft: str) -> None:
        self.draft = f"{self.draft}, {draft}" if self.draft else draft

    def supersede(self, draft: str) -> None:
        """Goes on from the last phrase with "If ..., do this instead"."""
        earlier, _, last = self.draft.rpartition(", ")
        test = draft[draft.rindex("if ") :]
        if first := re.fullmatch(r"bugs ([0-9]+) [^%]*", last):
            draft = draft.replace("bugs same", f"bugs {first[1]}")
        second = re.fullmatch(r"bugs ([0-9]+)( @that .*)", draft)
        if "already" in test:
            if not last.startswith("injure" if "injured" in test else "offline"):
                raise InputError(NO_PHRASE)
            self.add(draft)  # the last phrase does nothing in that case
        elif first and second and int(first[1]) < int(second[1]) and " or " not in last and " per " not in last:
            self.add(f"bugs {int(second[1]) - int(first[1])}{second[2]}")
        elif not last or earlier or re.search(" (or|if|per) ", last) or '"' in opposite(test):
            raise InputError(NO_PHRASE)
        else:
            self.draft = f"{last} {opposite(test)}"
            self.branch("otherwise", draft.removesuffix(f" {test}"))

    def fall_back(self, thing: str, draft: str) -> None:
        """Goes on from the last phrase with "If there is no such thing, ..."."""
        last = self.draft.rpartition(", ")[2].removesuffix(" *1")
        if not re.fullmatch(_NEEDING[thing], last):
            raise InputError(NO_PHRASE)
        self.draft += f" else {draft.replace(', ', ' plus ')}"

    def branch(self, how: str, draft: str) -> None:
        """Goes on from the last phrase with "if so", "otherwise" or "failing that"."""
        earlier, comma, last = self.draft.rpartition(", ")
        option = draft.replace(", ", " plus ")
        if how == "otherwise" and (test := re.search(r" (if .*)", last)) and "already" not in last:
            if ", " in draft or (changes(last, test[1]) and changes(draft, test[1])):
                raise InputError(NO_PHRASE)
            pair = [last, f"{draft} {opposite(test[1])}"]
            self.draft = earlier + comma + ", ".join(reversed(pair) if changes(last, test[1]) else pair)
            return
        if how == "failing" and re.match("destroy|offline", last):
            self.fall_back("any", draft)
            return
        first = re.sub(r"(?<=~)@[a-z ]+$", lambda who: one_by_one(who[0]), last.removesuffix(" or nothing"))
        offered = last.endswith(" or nothing")
        if re.search(" (or|else) ", first) or not (offered or first.startswith(("discard", "lose tool"))):
            raise InputError('only a payment or a "may" can be followed by this')
        if how == "if":
            last = f"{first} plus {option} {'or' if offered else 'else'} nothing"
        else:  # "Discard 1 Science. If you do not, ..." is an offer too
            last = f"{first} {'else' if how == 'failing' and not offered else 'or'} {option}"
        self.draft = earlier + comma + last

    def text(self, kind: str) -> str:
        head, draft = (self.head or "").replace(_SINGLY, ""), self.draft
        if head.endswith("^"):  # "Each player draws at the start of their turn" is about one player at a time.
            head, draft = head[:-1], re.sub(r"@everyone(?! here)|\(find each player\)@there", "@current", draft)
            draft = (
                re.sub(r"^([^,|]*)@(tunnels|shuttle)$", r"\1@current if in \2", draft) if " or " not in draft else draft
            )
            if re.search(r"@(tunnels|shuttle|others|path)|each player", draft):
                raise InputError(NO_PHRASE)
        actor = kind not in ("alert", "role") or (kind == "role" and " any " not in head)
        effect = (" then " if kind == "anomaly" else ", ").join(finish(draft, actor=actor))
        head = f"{head} {ONCE if self.once else ''}".strip()
        return f"{head}: {effect}" if head else effect


@dataclass
class _Card:
    """Gathers the items that the grammar writes for sentences."""

    kind: str
    clauses: list[_Clause] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    sides: dict[str, _Clause] = field(default_factory=dict)
    riders: dict[str, str] = field(default_factory=dict)
    now: _Clause = field(default_factory=_Clause)  # what an Alert or a tile does at once
    side: str = "both"

    def take(self, draft: str) -> None:
        if refusal := re.search(r'"(.*?)"', draft):
            raise InputError(refusal[1])
        for item in re.findall(r"[^; ][^;]*", draft):
            word, _, rest = item.partition(" ")
            match word:
                case "side":
                    if rest == "b" and "both" in self.sides:  # only the second side has a label
                        self.sides["a"] = self.sides.pop("both")
                    if rest in self.sides or "both" in self.sides:
                        raise InputError("this side is given twice")
                    self.side = rest
                case "do" if rest.startswith("instead "):
                    self._open().supersede(rest.removeprefix("instead "))
                case "do":
                    self._open().add(rest)
                case "first":
                    self.now.add(rest)
                case "if" | "otherwise" | "failing":
                    self._open().branch(word, re.sub("^(so|that) ", "", rest))
                case "lacking":
                    self._open().fall_back(*rest.split(" ", 1))
                case "use" | "on":
                    head, _, effect = rest.partition(":")
                    self._start(head.strip()).add(effect.strip())
                case "cost":
                    self._start(rest, trailing=True)
                case "once":
                    (self._start(None) if draft.startswith("once;") else self._open()).once = True
                case "same" if "a" in self.sides:
                    self.sides[self.side] = self.sides["a"]
                case "to":
                    activity, _, cost = rest.partition(" ")
                    if self.riders.setdefault(activity, cost) != cost:
                        raise InputError(f"the card has one {activity} cost")
                case "single" | "used" if word == "single" or self.side != "b":
                    self.riders[SINGLE_USE] = ""
                case "used" | "flipped" | "noted":
                    pass
                case "phrases":
                    self.rules.append(rest)
                case _:
                    self.rules.append(_modifier(item))

    def _open(self) -> _Clause:
        """The clause that a further sentence goes on with."""
        if self.kind == "tool":
            return self.sides.setdefault(self.side, _Clause())
        if self.kind in ("alert", "tile"):
            return self.now
        return self.clauses[-1] if self.clauses else self._start(None)

    def _start(self, head: str | None, trailing: bool = False) -> _Clause:
        """A new clause, unless the last still waits for its head."""
        last = self._open() if self.kind == "tool" else self.clauses[-1] if self.clauses else None
        if last is None or last.head is not None or (last.draft and not trailing):
            if self.kind == "tool":
                raise InputError('a side of a Tool has one cost; write "A:" and "B:" before two sides')
            self.clauses.append(last := _Clause())
        last.head = head
        return last

    def text(self) -> str:
        if self.kind == "tool":
            sides = [self.sides[side].text("tool") for side in sorted(self.sides)]
            return " / ".join(sides) + f", {SINGLE_USE}" * (SINGLE_USE in self.riders)
        if self.kind in ("relic", "role"):
            return "; ".join([*self.rules, *(clause.text(self.kind) for clause in self.clauses)])
        parts = [self.now.text(self.kind)] if self.now.draft else []
        if lasting := [*self.rules, *(clause.text("anomaly") for clause in self.clauses)]:
            parts.append("anomaly " * (self.kind == "alert") + " and ".join(lasting))
        parts = [part for part in parts if part] or [NOTHING] * len(parts)
        if "research" in self.riders:
            parts.append(f"research {self.riders['research']}")
        if override := self.riders.get("override"):
            parts.append(NO_OVERRIDE if override == "no" else f"override {override}")
        return ", ".join(parts)

    def lack(self) -> str | None:
        """What a further sentence would have to supply."""
        if any(clause.head is None and not clause.once for clause in self.clauses):
            return 'say what this costs or when it happens, as in "1 action: ..." or "Once per turn, ..."'
        if any(_SINGLY in (clause.head or "") and not clause.once for clause in self.clauses):
            return (
                'the advisor does this once an action, not for each Artifact or Bug; say "one or more" if that is meant'
            )
        if not all(clause.draft for clause in (*self.clauses, *self.sides.values())):
            return "the effect is missing"
        if set(self.sides) in ({"a"}, {"b"}) and SINGLE_USE not in self.riders:
            return f'one side is missing; give "A:" and "B:", or add "{SINGLE_USE}"'
        return None


def _modifier(draft: str) -> str:
    rule = modifier(draft)
    if rule.startswith('"') and NO_PHRASE not in rule:
        raise InputError(rule.strip('"'))
    if not rule.startswith("discount"):
        try:
            parse_modifier(rule)
        except InputError as error:
            raise InputError(
                "the advisor has no rule of that kind" if "unknown" in str(error) else error.faults
            ) from None
    return rule


def _gather(kind: str, drafts: Sequence[str]) -> _Card:
    card = _Card(kind)
    for draft in drafts:
        card.take(draft)
    return card


def _sections(kind: str, text: str) -> Iterator[tuple[str, str | None, int, int]]:
    """Stretches of the text, each with the kind of its sentences, and the item that its label stands for."""
    start, label = 0, None
    if kind == "tool":
        marks = list(_SIDE.finditer(text))
        if not marks and (slash := re.search(r" / ", text)):
            yield from (("tool", "side a", 0, slash.start()), ("tool", "side b", slash.end(), len(text)))
            return
        for mark in marks:
            yield kind, label, start, mark.start()
            start, label = mark.end(), "side " + (mark["one"] or mark["named"] or "both").lower()
    elif kind in ("alert", "anomaly") and (anomaly := _ANOMALY.search(text)):
        yield kind, None, 0, anomaly.start()
        kind, start = "anomaly", anomaly.end()
    elif kind == "alert" and re.search(r"\bresearch|\bthis anomaly\b", text, re.IGNORECASE):
        kind = "anomaly"
    yield kind, label, start, len(text)


def translate_card(kind: str, text: str, as_phrases: AsPhrases, sentences_of: str) -> Translation:
    """``sentences_of`` is the card's kind, or "anomaly" for an Alert whose heading says that it is one."""
    drafts: list[str] = []
    sentences: list[Sentence] = []
    baffled = True
    for own_kind, label, start, end in _sections(sentences_of, text):
        found_all = list(_SENTENCE.finditer(text, start, end))
        if (
            len(found_all) > 1
            and re.match(r"(?i)cost\b", found_all[-1][0])
            and "cost" not in text[: found_all[-1].start()].lower()
        ):
            found_all.insert(0, found_all.pop())  # it says that the rest is a power
        for found in found_all:
            sentence = found[0].rstrip(", /")
            span = found.start(), found.start() + len(sentence)
            try:
                earlier = [*drafts, label] if label else drafts
                drafts, label = [*earlier, _choose(kind, earlier, _drafts(own_kind, sentence, as_phrases))], None
                sentences.append(Sentence(*span))
            except InputError as error:
                baffled &= isinstance(error, _WordingError)
                sentences += _blame(own_kind, text, *span, error)
    card = _gather(kind, drafts)
    return Translation(card.text(), sorted(sentences, key=lambda each: each.start), card.lack(), baffled)


def _drafts(kind: str, sentence: str, as_phrases: AsPhrases) -> list[str]:
    words = tuple(read_words(sentence))
    if len(words) > MAX_WORDS:
        raise InputError(f"a sentence has at most {MAX_WORDS} words")
    if not words:
        return ["noted"]
    if not (unknown := unknown_words(sentence)) and (drafts := translate(kind, words)):
        return drafts
    try:
        return [f"{'do' if kind in ('alert', 'tile', 'tool') else 'phrases'} {as_phrases(kind, sentence)}"]
    except InputError as error:
        raise _WordingError(_unknown(unknown) if unknown or not error.faults else error.faults) from None


def is_condition(kind: str, heading: str, phrases: str) -> bool:
    """Whether the heading may say when or to whom these phrases apply, rather than name them."""
    return any(draft not in phrases for draft in conditions(kind, read_words(heading)))


def unknown_words(text: str) -> list[str]:
    known = vocabulary().union(CLASSES)
    return list(dict.fromkeys(word.text for word in read_words(text) if known.isdisjoint(word.forms)))


def _unknown(words: Sequence[str]) -> str:
    if len(words) != 1:
        return "these words are not known: " + ", ".join(words[:5]) if words else NOT_UNDERSTOOD
    from rapidfuzz.distance import OSA

    near = [
        word for word in nearest(words[0], sorted(vocabulary())) if len(word) > 3 and OSA.distance(word, words[0]) < 2
    ]
    return f'the word "{words[0]}" is not known' + "".join(f'; the nearest is "{word.rstrip("!")}"' for word in near)


def _choose(kind: str, earlier: Sequence[str], drafts: Sequence[str]) -> str:
    """The one draft that makes sense after the earlier sentences."""
    readings: dict[tuple[bool, str], str] = {}
    failures = []
    for draft in drafts:
        try:
            card = _gather(kind, [*earlier, draft])
            readings.setdefault((bool(card.lack()), card.text()), draft)
        except InputError as error:
            failures.append(error)
    if not readings:
        raise failures[0]
    best = [reading for reading in readings if reading[0] == min(readings)[0]]
    if len(best) > 1:
        raise InputError(
            "it could mean " + " or ".join(f'"{text}"' for _, text in best[:2]) + "; use shorter sentences"
        )
    return readings[best[0]]


def _blame(kind: str, text: str, start: int, end: int, error: InputError) -> list[Sentence]:
    """Spares the start of a sentence that is understood up to an "and", a "then" or a comma."""
    problem = str(error)
    if isinstance(error, _WordingError):
        for joint in list(_JOINT.finditer(text, start, end))[2::-1]:
            with suppress(InputError):
                _choose(kind, [], _drafts(kind, text[start : joint.start()], _no_phrases))
                return [Sentence(start, joint.start()), Sentence(joint.end(), end, problem)]
    return [Sentence(start, end, problem)]


def _no_phrases(kind: str, sentence: str) -> str:
    raise InputError(())
