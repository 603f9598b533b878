"""What people put around a card's words: a list mark, emphasis, a count of copies, or the cells of a row."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

MAX_LINE = 2000

_DASH = r"[-\u2013\u2014]"
_MARK = re.compile(
    rf"(?:#{{1,6}} |[*+>] |{_DASH} |[\u2022\u00b7\u25a0-\u25ff\u2610]|\[[ x]\] |[a-z]\) |\[\d+\]"
    rf"|0\d+ |\(?\d{{1,3}}(?:[.):\]](?!\d)| {_DASH} )"
    rf"|(?:#\d+|No\. ?\d+(?!.* = )|Card #?\d+|\[?[A-Z]{{1,3}}-?\d{{1,3}})[.):\]]?(?: {_DASH})?(?=\s))\s*"
)
_EMPHASIS = re.compile(r"\*\*|__|`|(?<= )[*_](?=\()|(?<=\))[*_]")
_NUMBER = r"(?:\d{1,4}|one|two|three|four|five|six|seven|eight|nine|ten)"
_TIMES = r"(?:[x\u00d7] ?\d{1,4}|\d{1,4} ?[x\u00d7])"
_COPIES = (
    rf"(?:{_TIMES}(?: cop(?:y|ies))?|(?:(?:I )?have |there are )?{_NUMBER}"
    rf" (?:cop(?:y|ies)|of th(?:ese|is|em)(?: card| one)?|pcs)(?: in (?:the )?(?:deck|box))?"
    rf"|(?:qty|quantity|copies|count)\.?[ :=]*x?{_NUMBER})"
)
_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf" ?[(\[]{_COPIES}[)\]]|(?<=[(\[]){_COPIES}, ",
        rf"^(?:{_COPIES}(?: of)?(?:[:.,]| {_DASH})?|\d\d? tiles?(?::| {_DASH}))(?: |$)",
        rf"(?:(?:[,;:]| {_DASH})? {_COPIES}|(?:,| {_DASH}) \d\d? (?:tiles?|cards?))(?:\.?$|(?=:| {_DASH} | = | \())",
    )
]
# A bare number in brackets is a count after a name, or after a text that has its own numbers.
_BARE = re.compile(rf"(?i)(?<!override)(?<!research)(?<!:) [(\[](\d\d?)( cards?| tiles?)?[)\]](?=\.?$|:| {_DASH} | = )")
_UNCLEAR = re.compile(rf"(?i:override|research|cost|repair):? [A-Z][a-z]+ {_TIMES}$")
_LABEL = re.compile(
    r"(?i)\(?(?:(?:cannot|can't|may not) be overrid|no override|(?:single|one)[ -]use\b|side [ab12]\b"
    r"|(?:override|research|repair)(?: cost)?\b(?! (?:an?|the|any)\b)"
    r"|(?:[ab]|front|back|flavou?r(?: text)?|cost|effect|text|rules?|ability|type|when revealed|o(?:n|ff)line side) ?:)"
)
_SMALL = {"a", "an", "and", "at", "by", "for", "from", "in", "into", "of", "on", "or", "the", "to", "up", "with"}
_TWICE = "it has two counts; keep one for its copies, and write any other number into the sentence"


class Printed(NamedTuple):
    """A card, or one line of it, out of its dress."""

    title: str = ""
    text: str = ""
    copies: int | None = None  # None if it does not say
    problem: str | None = None
    section: str = ""  # empty if no heading says
    doubt: str = ""  # how the layout was taken, if it could mean something else

    @property
    def source(self) -> str:
        """As it could be typed again."""
        count = f"{self.copies}x " * (self.copies not in (None, 1))
        return count + (f"{self.title}:\n{self.text}" if self.title else self.text).strip()

    def plus(self, more: "Printed") -> "Printed":
        twice = _TWICE if None not in (self.copies, more.copies) else None
        copies = more.copies if self.copies is None else self.copies
        text = "\n".join(filter(None, (self.text, more.title, more.text)))
        return self._replace(text=text, copies=copies, problem=self.problem or more.problem or twice)


def unmarked(line: str) -> tuple[str, str]:
    """The kind of list mark that a line starts with, and the rest without emphasis."""
    kind, line = (
        "",
        _EMPHASIS.sub("", re.sub(r"(?<=\w)(?:\*\*|__) (?=[A-Z])", ": ", line)).replace(" -- ", " - ").strip(),
    )
    while (mark := _MARK.match(line)) and mark.end() < len(line):
        kind, line = kind or re.sub(r"\w+", "0", mark[0].strip()), line[mark.end() :]
    kind = "0." if kind == "0)" else kind or "0x" * bool(_COUNTS[1].match(line) and not _COUNTS[1].fullmatch(line))
    return kind, re.sub(rf'^((?:{_TIMES} )?)["\u201c]([^".!?]{{2,40}})["\u201d](?=:| {_DASH} .*\.| \()', r"\1\2", line)


def counted(text: str) -> Printed:
    """Takes the count of copies out of a line."""
    text, counts = " ".join(text.split()), []
    if _UNCLEAR.search(text):
        return Printed(text=text, problem='its "x" may count Skills or copies; write "3 Command", or "(x3)" for copies')
    if (bare := _BARE.search(text)) and (before := text[: bare.start()]):
        whole = before.endswith((".", "!", '"')) or (not bare[2] and re.search(rf"(?i)\b({_NUMBER}|an?) ", before))
        if whole or is_title(before, capitals="card" in bare[0] or len(before.split()) > 3):
            text = f"{before} (x{bare[1]}){text[bare.end() :]}"
    for pattern in _COUNTS:
        counts += pattern.findall(text)
        text = pattern.sub("", text)
    numbers = [re.findall(rf"\d+|\b{_NUMBER}", count.lower())[0] for count in counts]
    copies = [int(number) if number.isdecimal() else _NUMBER[:-1].split("|").index(number) for number in numbers]
    return Printed("", text.strip(), copies[0] if copies else None, _TWICE if copies[1:] else None)


def is_labelled(text: str) -> bool:
    """Whether it starts like a later part of a card, such as its cost or its second side."""
    return bool(_LABEL.match(text))


def is_flavour(text: str) -> bool:
    return bool(
        re.fullmatch(r"""(?is)(flavou?r: ?)?["\u201c\u2018*_].*["\u201d\u2019*_]\.?( ?[-\u2013\u2014].{1,40})?""", text)
    )


def is_title(text: str, capitals: bool = True) -> bool:
    """Whether it has the form of a name. It may be a short rule too."""
    words = (text := re.sub(rf"(?i)^anomaly(:| {_DASH}) | [(\[].*[)\]]$", "", text).removesuffix(":")).split()
    if not 0 < len(words) < 8 or len(text) > 48 or not re.fullmatch(r"[^\W\d][^:;=]*(?:[^.,:;=]|\.\.\.)", text):
        return False
    small = [word for word in words if word.islower()]
    return not capitals or (
        not {words[0], words[-1]} & set(small) and set(small) <= _SMALL and not re.search(r"\d ", text)
    )


def cells(line: str, separators: str = "\t|") -> tuple[str, list[str]]:
    """The separator of a row, and its cells. A comma or a semicolon with a space after it is punctuation."""
    bare = re.sub(r'"[^"]*"', '""', line)
    for separator in separators:
        if separator in bare.strip() and (separator in "\t|" or f"{separator} " not in bare.replace(' ""', '""')):
            return separator, split(line, separator)
    return "", [line]


def split(line: str, separator: str) -> list[str]:
    if separator == "|":
        line = re.sub(r"^\|(.*?)\|?$", r"\1", line.strip())
    if separator == " ":
        return re.split(r"(?<![:,])(?: {3,}| ?\.{4,} ?)", line.strip())
    if separator == "|" or line.count('"') % 2:
        rows: Iterator[list[str]] = iter([line.split(separator)])
    else:
        rows = csv.reader([line.replace("\r", "\n")], delimiter=separator, skipinitialspace=True)
    try:
        return [re.sub(r"\*\*|`", "", cell).replace("<br>", "\n").strip() for cell in next(rows)]
    except csv.Error:
        return [line]


def from_cells(row: Sequence[str], named: bool = True) -> Printed:
    """A row whose columns have no header: perhaps a name, then texts, and a number for its copies."""
    card, row = Printed(), [unmarked(cell)[1] for cell in row if cell and not _MARK.fullmatch(f"{cell} ")]
    for cell in row:
        card = card.plus(counted(f"x{cell}" if re.fullmatch("[0-9]{1,4}", cell) else cell))
    first, *rest = card.text.split("\n")
    rules = [each for each in rest if not (is_flavour(each) or re.match(r"(?i)\(?(cannot|no )?.{0,4}overrid", each))]
    titled = rules and is_title(first, capitals=False) and (named or first.isupper() or first.endswith(":"))
    return card._replace(title=first.removesuffix(":"), text="\n".join(rest)) if titled else card


def undressed(typed: str) -> Printed:
    """One card, as it is typed after a command or stands in a catalog's file."""
    if len(typed) > MAX_LINE:
        return Printed(text=typed[:MAX_LINE], problem=f"it is longer than {MAX_LINE} characters")
    row = cells(typed.strip(), "\t|," if re.search(r'", ?[\d"]|,"', typed) else "\t|")[1]
    if len(row) < 2:
        return unquoted(
            from_cells(typed.strip().splitlines(), named=False) if "\n" in typed else counted(unmarked(typed)[1])
        )
    if row[0].isdecimal() and row[0] != "1" and not row[-1].isdecimal():
        return Printed(text=typed, problem=f'"{row[0]}" may number the card or count it; write x{row[0]} for copies')
    return from_cells(row[row[0].isdecimal() :])


def unquoted(card: Printed) -> Printed:
    """Quotes around a whole card are a cell's, and mark no flavour."""
    inside = re.fullmatch(r'["\u201c]((?:[^"\u201c\u201d]|"")*)["\u201d]', card.text)
    if not inside or card.title:
        return card
    return card._replace(text="").plus(counted(inside[1].replace('""', '"')))
