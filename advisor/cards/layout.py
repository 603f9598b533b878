"""One pasted text as cards. Headings divide it into sections, in which each line is a table's row or a card's."""

import re
from collections.abc import Iterator
from itertools import groupby

from advisor.base.names import fold
from advisor.cards.cutting import PART, Cutter, Line
from advisor.cards.dress import MAX_LINE, Printed, cells, counted, is_labelled, is_title, split, unmarked
from advisor.cards.headings import Headings
from advisor.cards.legend import spelled_out
from advisor.cards.schema import Schema
from advisor.cards.tables import Table, column_kinds

_RULE = re.compile(r"(?i)[-=_*~#+|:.\u2013\u2014\u2500-\u257f ]{3,}|\W*(page|p\.) ?\d+( ?(of|/) ?\d+)?\W*|```\w*|sep=.")
_REMARK = "this heading is more than a deck's name; if it gives a rule, write that on each card"
_SIDES = re.compile(  # each under the card's name
    r"(?ims)^([^\n]{2,40}?)[ ,/-]{1,3}\(?(?:side a|front)\)?:?$(.{0,600}?)\n{1,3}\1[ ,/-]{1,3}\(?(?:side b|back)\)?:?$"
)
_CELL = r'"(?:[^"]|""){0,1000}+"'
_CELLS = re.compile(rf"(?:^|(?<=[\t,;])){_CELL}(?=[,;]\S|\t)|(?<=[\t,;]){_CELL}[,;]?$", re.MULTILINE)


def cut(schema: Schema, text: str) -> list[Printed]:
    """Every line is in one of the cards, unless it is a heading, a header, a rule or the title of the whole text."""
    reader, lines = _Reader(schema), list(_lines(text))
    for at, line in enumerate(lines):
        reader.read(line, lines[at + 1 : at + 4] or [""])
    reader.end_table()
    return [
        _of_kind(card, kind)
        for (section, kind), group in groupby(reader.found, lambda each: each[:2])
        for card in Cutter(schema, section, [line for *_, line in group]).cards()
    ]


def _of_kind(card: Printed, kind: str) -> Printed:
    if not kind or fold(kind) in fold(card.source):
        return card
    return card._replace(text=f"{card.text}\n{kind}", doubt=f'A heading says "{kind}" of each card under it.')


def _lines(text: str) -> Iterator[str]:
    """A quoted cell may have line breaks in it, which become ``\\r``."""
    text = re.sub(r"[^\S\t\n]|\ufeff", " ", "\n".join(text.splitlines()))
    text = _SIDES.sub(r"\1\nSide A:\2\nSide B:", spelled_out(text))
    text = re.sub(r"(?m)^(\d{1,3}[.)]|#\d{1,3}|[A-Z]\d\d?|[-\u2022]) *\n(?=\S)", r"\1 ", text)  # a list mark by itself
    for line in _CELLS.sub(lambda found: found[0].replace("\n", "\r"), text).split("\n"):
        yield line.rstrip(" ") if len(line) <= MAX_LINE else line[:MAX_LINE] + "\N{HORIZONTAL ELLIPSIS}"


class _Reader:
    def __init__(self, schema: Schema) -> None:
        self.schema, self.headings = schema, Headings(schema)
        self.found: list[tuple[str, str, Line]] = []  # with its section, and what a heading within that says of it
        self.kind = ""
        self.section, self.gap, self.begun = "", True, False
        self.spaced = False  # the last heading had a blank line between it and the cards before it
        self.dress: str | None = None  # of the last heading
        self.table = Table(self.headings)  # its header holds until another comes

    def read(self, line: str, ahead: list[str]) -> None:
        if not line.strip(" \t,;") or _RULE.fullmatch(line):
            self.gap = True
            return
        mark, words = unmarked(line)
        separator, row = self._cells(line, words)
        filled = [cell for cell in row if cell] or [""]
        lone = not filled[1:] or filled[1:] == [str(self.schema.decks.get(self.headings.section(filled[0]) or ""))]
        dress = re.sub(r"\w.*", "", line.strip()) + ahead[0][:1] * bool(_RULE.fullmatch(ahead[0]))
        opening, self.begun = not self.begun and lone, True
        if lone and self._heading(unmarked(filled[0])[1] if row[1:] else words, dress, opening, ahead):
            return
        if row[1:] and (kinds := column_kinds(self.headings, row, self.gap)):
            self.end_table()
            self.table = Table(self.headings, separator, row, kinds)
            if "name" in kinds and "deck" not in kinds:  # that column may be headed "Relic"
                self.section = self.headings.section(row[kinds.index("name")]) or self.section
        elif self.table.fits(separator, row) or (not lone and self._is_row(filled, separator)):
            if not self.table.fits(separator, row) and (self.table.header or separator != self.table.separator):
                self.end_table()
                self.table = Table(self.headings, separator)
            self.table.rows.append(row)
        else:
            self.end_table()
            self.section = self.section or next((key for key in self.schema.parts if self._is_titled(key, words)), "")
            text = re.sub(r":?\t+", ": " if len(filled) == 2 else "\n", words).replace("\r", "\n")
            number = (
                int(re.findall("[0-9]+", line)[0])
                if mark in ("0 -", "0:", "(0)", "[0]") and re.match(r"\W*[0-9]", line)
                else None
            )
            indent = len(line) - len(line.lstrip())
            self.found.append((self.section, self.kind, Line(text, mark, indent, self.gap, None, number)))
        self.gap = False

    def _cells(self, line: str, words: str) -> tuple[str, list[str]]:
        separator, row = cells(line.removesuffix(",") if line.count(",") == 1 else line, "\t|,;")
        for other in (self.table.separator, ",", " "):
            if other and not separator and (parts := split(words if other == " " else line, other))[1:]:
                listed = self.table.fits(other, parts) and (self.table.rows or not self.gap or len(parts) > 2)
                if listed or column_kinds(self.headings, parts) or (other == " " and self.section in self.schema.decks):
                    return other, parts
        after_mark = separator == "\t" and "\t" not in words and not self.table.fits(separator, row)
        return ("", [words]) if after_mark else (separator, row)

    def _is_row(self, filled: list[str], separator: str) -> bool:
        """Cells may also be the parts of a card that has begun, as its cost or a Role's numbers are."""
        if separator == " " and len(filled) == 2 and not all(counted(cell).text for cell in filled):
            return False  # a line with its count set off
        if self.section in self.schema.decks:
            return self.gap or len(filled) > 2 or not is_labelled(f"{filled[0].rstrip(':')}:")
        known = fold(filled[0]) in map(fold, self.schema.titles(self.section))
        return known or not self.section or bool(self.table.rows and self.headings.section(filled[0]))

    def _heading(self, text: str, dress: str, opening: bool, ahead: list[str]) -> bool:
        """Takes the line if it is a heading. One that we do not know, or a remark in one, is left to be listed."""
        dressed = dress == self.dress and bool(re.search(r"[#=\[~]|^--|^-$", dress))
        dressed = dressed or bool(re.match(r"(?i)(tab|sheet|section): ", text))
        dressed = dressed or self._leaves_titles(text, ahead)
        following = ahead[0]
        over_name = self.gap and following.isupper() and is_title(following)  # as a card's type is printed
        named, left = self.headings.read(
            text, self.section, dressed or (over_name and text.isupper() and self.headings.section(text) is not None)
        )
        if named is None and self.gap and self._is_note(text, following):
            named = self.headings.mentioned(text, 2) or self.headings.mentioned(text)
            left = "" if self.headings.says_no_more(text, named or "") else text
        within_card = self.section not in self.schema.decks and self.spaced and not self.gap and not dressed
        if named is None or within_card:  # a Role's card may say "Actions:"
            return opening and (fold(self.schema.game) in fold(text) or bool(re.match("[#=]", dress)))
        if opening and left and not named:
            return True
        self.spaced = self.gap and bool(self.found)
        self.end_table()
        is_between = bool(self.found) and self.found[-1][2].text.endswith((".", "!")) and not PART.match(following)
        self.gap, self.dress = self.gap or named != self.section or is_between, dress if named else self.dress
        self.section, self.kind = named, self.schema.kinds.get(fold(left).strip("#*=-:[] "), "")
        self.found += [(named, "", Line("", row=Printed(text=left, problem=_REMARK)))] * bool(left and not self.kind)
        return True

    def _leaves_titles(self, text: str, ahead: list[str]) -> bool:
        """Whether a deck's bare name opens it. After a Role's name, or before one, "Red" is that Role's colour."""
        if self.headings.section(text) not in self.schema.decks or self.section in self.schema.decks or not self.found:
            return False
        after = unmarked(next(filter(str.strip, ahead), ""))[1]
        goes_on = (
            self.schema.titled(self.section, after) or PART.match(after) or self.headings.section(after) is not None
        )
        return self.found[-1][2].text.endswith((".", "!", '"')) and bool(after) and not goes_on

    def _is_titled(self, section: str, text: str) -> bool:
        """A Role's or a System's name says by itself what follows."""
        known = None if section in self.schema.decks else self.schema.titled(section, text)
        return known is not None and not known[1]

    def _is_note(self, text: str, following: str) -> bool:
        """Whether it is the owner's own words: in brackets, or a line apart in small letters that is no card."""
        if re.fullmatch(r"\[[^][]*\]", text):
            return True
        reach = 20 if re.match(r"(and|the|this|these|here|now|next|my)\b", text) else 2
        is_apart = text[:1].islower() and not following.strip() and self.headings.mentioned(text, reach) is not None
        return is_apart and not (
            self.section in self.schema.decks and self.schema.printed(self.section, "", text).understood
        )

    def end_table(self) -> None:
        self.found += [(card.section, self.kind, Line("", row=card)) for card in self.table.take(self.section)]
