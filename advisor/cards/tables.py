"""The rows of a spreadsheet or of a Markdown table, as cards."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from advisor.base.names import fold
from advisor.cards.dress import Printed, counted, from_cells, is_labelled, unmarked
from advisor.cards.headings import Headings

_COLUMNS = {
    "deck": r"deck|section|pile",
    "type": r"category|group|(card )?type|kind|colou?r|level",
    "name": r"(card )?(name|title)|card",
    "text": r"((card|rules?|printed|effect) )?text|effects?|rules?|description|what it does|family",
    "count": r"qty|quantity|count|copies|amount|how many|x|(no|number|#) (of \w+|in \w+)",
    "number": r"(card )?(#|no|nr|n|number|id|ref|code)",
    "flavour": r"flavou?r( text)?|quote|story",
}
_ASIDE = re.compile(r"\(.*\)|\banomaly\b", re.IGNORECASE)
_EMPTY = re.compile(r"[-\u2013\u2014]*|n/a|\((blank|empty)\)", re.IGNORECASE)


def column_kinds(headings: Headings, row: Sequence[str], is_first: bool = False) -> list[str] | None:
    """If the row is a header, the kind of each column. One that only labels its cells has none.

    ``is_first`` is for a row under a heading or a gap.
    """
    names = [fold(cell).strip(".:*") for cell in row]
    if any(len(name) > 30 or re.match(r"\d", name) for name in names):
        return None
    kinds = [next((kind for kind, form in _COLUMNS.items() if re.fullmatch(form, name)), "") for name in names]
    needed = 1 if len(row) > 2 and {"name", "text"} & set(kinds) else 2
    own = [
        at
        for at in range(min(len(row), 4 if is_first else 2))
        if not kinds[at] and headings.section(row[at]) is not None
    ]
    if own and "name" not in kinds and not any(cell.endswith(".") or fold(cell) in ("yes", "no") for cell in row[2:]):
        kinds[own[0]] = "name"  # it is headed "Tool" or "Role"
        needed = 1 if is_first and len(row) > 3 and not re.search(r"[\d.]", "".join(row)) else needed
    plain = (is_labelled(f"{name}:") and len(name.split()) < 3 and not re.search(r":|\d$", name) for name in names)
    known = sum(bool(kind or label) for kind, label in zip(kinds, plain, strict=True))
    return kinds if known >= needed and {"name", "text", "count"} & set(kinds) else None


@dataclass
class Table:
    headings: Headings
    separator: str = ""
    header: Sequence[str] = ()
    kinds: Sequence[str] = ()
    rows: list[list[str]] = field(default_factory=list)

    def fits(self, separator: str, row: Sequence[str]) -> bool:
        """Whether the header is this row's. A spreadsheet may leave off its last cells if they are empty."""
        under_way = len(row) > 2 and (bool(self.rows) or len(row) < len(self.header))
        under_way = under_way or (separator == "\t" and bool(row[0]))
        return bool(self.header) and separator == self.separator and (len(row) == len(self.header) or under_way)

    def take(self, section: str) -> Iterator[Printed]:
        """The cards of the rows so far, under this heading."""
        rows, self.rows, kinds, last = self.rows, [], list(self.kinds), section
        if rows and not self.header:
            decks = sum(bool(self.headings.section(row[0])) for row in rows)
            kinds = ["deck"] * (2 * decks > len(rows) or bool(decks and not section))
            kinds += ["number"] * all("".join(row[len(kinds) :][:1]).isdecimal() for row in rows)
        for at in (at for at, kind in enumerate(kinds) if not (kind or section or "deck" in kinds)):
            if 2 * sum(bool(row[at:] and self.headings.section(row[at])) for row in rows) > len(rows):
                kinds[at] = "deck"  # whatever it is headed
        for at in (at for at, kind in enumerate(kinds) if kind == "number" and "count" not in kinds):
            numbers = [int(row[at]) for row in rows if row[at:] and re.fullmatch("[0-9]{1,4}", row[at])]
            steps = [after - before for before, after in pairwise(numbers) if after > 1]
            numbering = steps and set(steps) == {1} and numbers.count(1) * 2 <= len(numbers)
            if not numbering and (not self.header or self.header[at] == "#") and len(numbers) == len(rows):
                kinds[at] = "count"
        for row in rows:
            for kind, cell in zip(kinds, row, strict=False):
                if cell and kind == "deck":
                    last = self.headings.section(cell) or self.headings.section(_ASIDE.sub("", cell)) or ""
            labelled = zip(kinds, self.header, row, strict=False)
            types = (
                f"{label} {cell}" if cell.isdecimal() else cell for kind, label, cell in labelled if kind == "type"
            )
            yield self._card(kinds, row, last or next(filter(None, map(self.headings.section, types)), ""))

    def _card(self, kinds: Sequence[str], row: Sequence[str], section: str) -> Printed:
        card = (Printed() if self.header else from_cells(row[len(kinds) :]))._replace(section=section)
        if self.header and any(row[len(kinds) :]):
            card = card._replace(problem="it has more cells than the header; a cell with a comma needs quotes")
        for kind, label, cell in zip_longest(
            kinds, self.header, row if self.header else row[: len(kinds)], fillvalue=""
        ):
            repeats = kind in ("deck", "type") and self.headings.says_no_more(cell, section)
            if kind == "deck" and section and not repeats:
                kind, cell = "text", " ".join(_ASIDE.findall(cell)).strip("()")
            if _EMPTY.fullmatch(cell) or kind == "number" or repeats:
                continue
            if kind == "count":
                count = counted(re.sub(r"^(\d+)(\.0+)?$", r"x\1", cell))
                card = card.plus(count._replace(problem=f'"{cell}" is no count of copies' if count.text else None))
            elif kind == "name" and not card.title:
                name = counted(unmarked(cell)[1])
                card = card.plus(name._replace(text=""))._replace(title=name.text)
            elif kind == "flavour":
                card = card.plus(Printed(text='Flavour: "{}"'.format(cell.strip('"\u201c\u201d*_'))))
            else:
                bare = (
                    kind in ("text", "name")
                    or re.search("type|kind|^$", fold(label))
                    or fold(cell).startswith(f"{fold(label)}:")
                    or ("cost" in fold(label) and is_labelled(cell))
                )
                label = re.sub(r"(?i) (box|field|line|icons?)$", "", label)
                if side := re.fullmatch(r"(?i)(side [ab]) \((.*)\)", label):  # "Side A (then flip)"
                    label, cell = side[1], f"{cell}\n{side[2]}"
                card = card.plus(Printed(text=cell if bare else f"{label.rstrip(':')}: {cell}"))
        return card
