"""Cutting the lines of one section into cards.

They are joined where a scanner broke them, and then cut by the clearest sign that the section has: a list mark, a
title, a "Name:" or a blank line. Where the layout cannot tell a title from a rule, the game's reader is asked whether
the line is a card by itself.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from advisor.base.names import fold
from advisor.cards.dress import MAX_LINE, Printed, counted, is_flavour, is_labelled, is_title, unquoted
from advisor.cards.schema import Schema

NO_SECTION = "no heading says which deck it is in"
_UNCUT = "it may be a card of its own, or part of the line next to it; put a blank line between cards"
_JOINED = "Lines with no blank line between them are taken as one card."
_ENDED = re.compile(r"""[.!?]["\u201d\u2019'*_)\]]*$""")
_OPEN = re.compile(
    r"(?:[,+&]|\b(?:an?|the|to|of|and|or|at|from|with|for|on|by|is|are|your|their|that|then|if|Alien)"
    r"|\b(?i:side|(?:add|place|put) \d+))$"
)
_TYPE = re.compile(r"(?i)(?:level \w+ )?(?:alert\W*)?(alert|anomaly)")
PART = re.compile(  # words in the label of a part of a card
    r"(?i)\b(rank|colou?r|hand|actions?|discounts?|ability|passive|o(n|ff)line|cost|repair|use|icons?|range|affects"
    r"|flavou?r|text|effect|command|engineering|science|tactical|alien language)\b(?! (officer|chief))"
)
_SKILL = re.compile(r"(?i)(command|engineering|science|tactical|alien language)\b(?! ?[:a-z])")
_TEXT = re.compile(r"(?i)^(text|effect): ")
_NAMED = re.compile(r"(.{2,48}?)(?::| [-\u2013\u2014=]|\u2014) ?\S")


class Line(NamedTuple):
    text: str
    mark: str = ""  # the kind of its list mark
    indent: int = 0
    gap: bool = True  # a blank line or a rule stands before it
    row: Printed | None = None  # if it is a table's
    number: int | None = None  # of a mark such as "(4)", which may be a count


@dataclass
class _Card:
    first: Line
    printed: Printed
    headed: bool  # its first line is a title, and no rule
    rules: list[str] = field(default_factory=list)  # its lines, but for the title and flavour
    spaced: bool = False  # blank lines stand within it


@lru_cache(maxsize=2048)
def _meaning(schema: Schema, section: str, text: str) -> set[str]:
    """The phrases of a text that is a card by itself, and none for any other."""
    reading = schema.printed(section, "", counted(text).text) if section in schema.decks else None
    return set(reading.text.split(", ")) if reading and reading.understood else set()


class Cutter:
    """Of one section's lines."""

    def __init__(self, schema: Schema, section: str, lines: Sequence[Line]) -> None:
        self.section, self.is_deck = section, section in schema.decks
        self.titles = schema.titles(section) if section and not self.is_deck else ()
        self._known = partial(schema.titled, section)
        self.reads = partial(_meaning, schema, section)
        self.width = max(len(line.text) for line in lines)
        self.stops = 5 * sum(bool(_ENDED.search(counted(line.text).text)) for line in lines) >= len(lines)
        numbers = [line.number for line in lines if line.number is not None]
        self.counts = any(after != before + 1 for before, after in pairwise(numbers))  # so they are no numbering
        self.capitals = 8 * sum(line.text.isupper() for line in lines) > len(lines)  # so its titles are in them
        self.lines = self._unwrapped(lines)
        self.wrapped = len(self.lines) < 0.9 * len(lines)
        blocks, size = sum(line.gap and not line.row for line in self.lines), schema.decks.get(section, 0)
        self.blocks = blocks > 1 and (3 * blocks >= len(self.lines) or 2 * blocks >= size or not self.is_deck)
        heads = [
            is_title(counted(line.text).text, not self.stops) and not is_labelled(line.text) for line in self.lines
        ]
        titles = sum(head and not after for head, after in pairwise(heads))
        self.headed = titles > max(1, blocks / 2 if self.blocks else len(heads) / 6) and (self.stops or self.blocks)

    def _unwrapped(self, lines: Sequence[Line]) -> list[Line]:
        whole = [lines[0]]
        for last, line in pairwise(lines):
            if (
                line.gap
                or line.row
                or last.row
                or len(whole[-1].text) > MAX_LINE
                or not self._runs_on(whole[-1].text, last, line)
            ):
                whole.append(line)
            else:
                broken = re.search(r"\w[-\xad]$", last.text) and (line.text[0].islower() or last.text.isupper())
                kept = re.search(r"(?i)\b(face|single|one|double|non)-$", last.text)
                start = whole[-1].text if kept else whole[-1].text[:-1] if broken else f"{whole[-1].text} "
                whole[-1] = whole[-1]._replace(text=start + line.text)
        return whole

    def _runs_on(self, so_far: str, last: Line, line: Line) -> bool:
        """Whether the line goes on with a sentence."""
        if line.mark == "0x" and _OPEN.search(last.text):
            return True
        if line.mark not in ("", "0.") or last.mark.endswith("#"):
            return False
        if (so_far.count('"') + so_far.count("\u201c") - so_far.count("\u201d")) % 2:
            return '"' in line.text or "\u201d" in line.text or not _ENDED.search(last.text)
        if line.mark or _ENDED.search(last.text) or not last.text.endswith(counted(last.text).text[-4:] or "\n"):
            return False  # a sentence or a count has ended it
        if last.text[-1].isdecimal() and is_labelled(so_far.rpartition(". ")[2]) and _SKILL.match(line.text):
            return True
        if re.search(r"\w[-\xad]$", last.text) or (_OPEN.search(last.text) and not is_title(so_far)):
            return True
        text, named = counted(line.text).text, _NAMED.match(counted(line.text).text)
        if text[:1].islower():
            phrases = (
                so_far.islower() or " = " in so_far or (not (self.stops or _ENDED.search(text)) and self.reads(text))
            )
            return not (phrases or named or (is_title(so_far) and not re.match(r"(is|are|goes|go) ", text)))
        titled = is_title(counted(so_far).text) and (
            so_far.isupper() or not self.capitals or last.gap or not self.is_deck
        )
        if not text or is_labelled(text) or is_flavour(text) or self._known(text) or titled:
            return False
        listed = (is_labelled(so_far) or not self.is_deck) and is_title(so_far.partition(":")[2].strip())
        if not self.is_deck and re.search(r"(?i)\b(rank|hand|size|actions):? \d|discounts?(:|$)", last.text):
            return False
        if (
            named or text.endswith(":") or (" " in text and (listed or text.isupper()))
        ):  # a list is "Discounts: Command Science"
            return False
        full = self.stops and len(last.text) + len(line.text.split()[0]) >= 0.7 * self.width > 15
        if not self.is_deck:
            return full or (bool(_ENDED.search(text)) and len(so_far.split()) > 7)
        if is_title(text) and not is_title(so_far, capitals=False):
            return full and len(text.split()) < 3 and bool(self.reads(f"{so_far} {text}"))
        if self.reads(f"{so_far} {text}"):
            return self.stops or not (self.reads(so_far) or is_title(so_far, capitals=False))
        return (
            full
            and not is_title(text)
            and (not self.reads(text) or bool(_ENDED.search(text) and not self.reads(so_far)))
        )

    def cards(self) -> Iterator[Printed]:
        cards: list[_Card] = []
        lines = list(self._under_titles()) if self.titles else self.lines
        for line, after in zip(lines, [*lines[1:], None], strict=False):
            part = line.row or (counted(_TEXT.sub("", line.text)) if self.is_deck else Printed(text=line.text))
            part = part.plus(Printed(copies=line.number)) if self.counts and self.is_deck else part
            title = not line.row and self._is_title(line, part.text, after)
            card = cards[-1] if cards else None
            if line.row and self.section and not (self.is_deck or self.titles):  # the rows of one card
                part = part._replace(title="", text=part.source.replace(".\n", "\n").replace("\n", ". "))
            starts = not card or self._starts(card, line, part, title)
            if card and not starts:
                card.spaced |= line.gap
                card.printed = card.printed.plus(
                    part._replace(problem=part.problem or (_UNCUT if starts is None else None))
                )
            else:
                cards.append(card := _Card(line, self._opened(part, title), title))
            card.rules += [part.text] * bool(part.text and not is_flavour(part.text) and not (starts and title))
        names = [_NAMED.match(card.printed.text) for card in cards if not card.printed.title]
        is_usual = 3 * sum(bool(name and is_title(name[1])) for name in names) >= 2 * len(cards) > 2
        return (self._finished(self._doubted(card), is_usual) for card in cards)

    def _doubted(self, card: _Card) -> Printed:
        """Blank lines may stand between groups of cards, and not between cards."""
        rules = [rule for rule in card.rules if not is_labelled(rule)]
        is_plain = not (card.printed.title or card.first.mark or card.first.row or _NAMED.match(card.first.text))
        return card.printed._replace(doubt=_JOINED * (is_plain and len(rules) > 1 and all(map(self.reads, rules))))

    def _finished(self, card: Printed, names_are_usual: bool) -> Printed:
        """``names_are_usual`` if most of the section's cards start with "Name:"."""
        start = _NAMED.match(card.text) if names_are_usual and not card.title else None
        if start and is_title(start[1]) and not self.reads(card.text):  # its name may look like a rule
            rest = card.text[start.end() - 1 :]
            card = card._replace(title=start[1], text=rest) if self.reads(rest) else card
        name, _, rest = card.text.partition("\n")
        if (typed := _TYPE.fullmatch(card.title)) and rest and is_title(name):  # its type is printed above its name
            card = card._replace(title=name, text=f"{typed[1]}\n{rest}")
        card = card if card.text else card._replace(title="", text=card.title)
        return unquoted(card)._replace(section=self.section, problem=card.problem if self.section else NO_SECTION)

    def _under_titles(self) -> Iterator[Line]:
        """What stands over a known title, as "Rank 2" or "-- Blue --" does, goes under it.

        It holds for the further cards too, until another such line comes.
        """
        over: list[Line] = []
        for line, after in zip(self.lines, [*self.lines[1:], None], strict=True):
            label = line.text.strip("-=~*[]: ")
            is_label = len(label) < 25 and (is_title(label) or line.text.startswith(("--", "==")))
            if self._known(line.text) and not line.row:
                yield from (line, *over)
            elif after and self._known(after.text) and line.gap and not line.row and (is_label or label.isdecimal()):
                over = [Line(label, gap=False)] * is_label  # a bare number is a list's
            else:
                yield line

    def _opened(self, part: Printed, title: bool) -> Printed:
        if known := self._known(part.title or part.text):
            return part._replace(title=known[0], text="\n".join(filter(None, (known[1], part.title and part.text))))
        if not title:
            return part
        name, remark = re.findall(r"(?i)(?:(?:name|title): )?(.*?)(?: ([(\[].*[)\]]))?:?$", part.text)[0]
        return part._replace(title=name, text=remark)

    def _is_title(self, line: Line, text: str, after: Line | None) -> bool:
        if not self.is_deck:
            return bool(self.titles and (line.mark.endswith("#") or (line.gap and text.isupper() and self.headed)))
        if re.match("(?i)(name|title): ", text) or (line.mark.endswith("#") and len(text) < 60):
            return True
        if not after or after.row or (line.mark and (after.mark, after.indent) == (line.mark, line.indent)):
            return False
        if is_labelled(text) or not is_title(text, capitals=not self.stops):
            return False
        if text.endswith(":") or (text.isupper() and not after.text.isupper()):
            return True
        if not self.reads(text):
            return is_title(text) or self.headed or (len(self.lines) < 5 and bool(_ENDED.search(after.text)))
        if after.gap or is_labelled(after.text):
            return False
        return (self.headed and is_title(text)) or (
            bool(_ENDED.search(after.text)) and self.reads(text) <= self.reads(after.text)
        )

    def _starts(self, card: _Card, line: Line, part: Printed, title: bool) -> bool | None:
        """Whether the line starts another card. None if that cannot be told."""
        first, text = card.first, line.text if _TEXT.match(line.text) else part.text
        if first.row and first.row.problem:
            return True
        if not self.is_deck:
            is_new = self._known(text) or title or line.row or (self.titles and self._is_stranger(card, line))
            return bool(is_new) if self.titles else not self.section and line.gap
        if line.row:
            return True
        if line.mark and line.mark == first.mark and line.indent <= first.indent:
            return not is_labelled(text) or self._repeats(card, text)
        if not text or (is_labelled(text) and not self._repeats(card, text)):
            return False
        if first.row:
            return line.gap or (line.indent == 0 and not self.blocks)
        if card.headed and not card.rules:
            return title and (line.gap or None not in (part.copies, card.printed.copies))
        if first.mark.endswith("#") and card.headed:
            return title and line.mark.endswith("#")
        if (line.indent > first.indent or first.mark not in ("", "0x")) and not (
            line.gap and line.indent <= first.indent and not card.spaced
        ):
            return False
        if title and (line.gap or not self.blocks):
            return True
        if is_flavour(text) and (card.headed or not self.reads(text.strip('"\u201c\u201d'))):
            return line.gap and not card.spaced
        named = (name := _NAMED.match(text)) and is_title(name[1], capitals=False)
        if line.gap:
            return not card.spaced or bool(named) or not card.headed
        if named and card.headed and first.text.endswith(":"):
            return True
        if card.headed or not card.rules or (self.blocks and not (named and _NAMED.match(card.rules[0]))):
            return bool(line.mark and not card.headed and not first.text.endswith(":"))
        if named or line.mark or card.printed.copies is not None or is_labelled(card.rules[-1]):
            return True
        if self.wrapped and _ENDED.search(card.rules[-1]):  # so a sentence may have ended just where its line did
            return False if _NAMED.match(card.rules[0]) else len(card.rules[-1]) % self.width < 0.6 * self.width or None
        return True

    def _is_stranger(self, card: _Card, line: Line) -> bool:
        """Whether it starts with a name that is none of the known titles, as a misspelt one is."""
        named = _NAMED.match(line.text)
        name = named[1] if named else line.text
        if not is_title(name) or PART.search(name):
            return False
        is_alike = bool(get_close_matches(fold(name), list(map(fold, self.titles)), cutoff=0.75))
        return is_alike or (line.gap and not card.spaced) or bool(named and _NAMED.match(card.first.text))

    def _repeats(self, card: _Card, text: str) -> bool:
        return any(fold(rule)[:6] == fold(text)[:6] for rule in card.rules[:20])
