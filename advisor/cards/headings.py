"""Which section of a box a heading names."""

import re
from collections import Counter

from advisor.base.names import fold
from advisor.cards.dress import is_title
from advisor.cards.schema import Schema

_FILLER = {
    "a",
    "all",
    "card",
    "deck",
    "each",
    "every",
    "in",
    "list",
    "my",
    "of",
    "part",
    "pile",
    "section",
    "the",
    "total",
}
_NUMERALS = {"one": "1", "two": "2", "three": "3", "i": "1", "ii": "2", "iii": "3"}
_DRESS = re.compile(r"^(\W*(\d+|[A-Z]|[IVX]+)[.):] |\W*(?i:part|section|deck|tab|sheet) ?\w?:|\W)+|(?<=[\w)])[^\w)]+$")
_REMARK = re.compile(r" ?\(| [-\u2013\u2014] |[,:] ")


def _words(text: str) -> set[str]:
    words = (_NUMERALS.get(word, word) for word in re.findall(r"[^\W_]+", fold(text)))
    return {re.sub("ies$", "y", word).removesuffix("s") for word in words} - _FILLER - {""}


class Headings:
    def __init__(self, schema: Schema) -> None:
        self._names = {key: [_words(name) for name in (key, *names)] for key, names in schema.parts.items()}
        self._sizes = {key: schema.decks.get(key) or len(schema.titles(key)) for key in self._names}
        self._vocabulary = {key: set[str]().union(*names) for key, names in self._names.items()}
        uses = Counter(word for words in self._vocabulary.values() for word in words)
        self._shared = {word for word, count in uses.most_common(1) if count > 1}  # "Level 1" is "Level 1 Alerts"
        self._decks, self._kinds = schema.decks, schema.kinds
        self._game = _words(schema.game)

    def section(self, text: str) -> str | None:
        """Its key. It is empty for a heading over several sections, as "Alerts" is, and None for any other text."""
        words = _words(re.sub(r"[(\[]x?\d+x?[)\]]|\d+ (?=(cards|tiles|total|in)\b)", " ", fold(text))) - self._game
        fitting = [key for key, known in self._vocabulary.items() if words - {str(self._sizes[key])} <= known]
        for key in fitting:
            if any(name <= words or words == name - self._shared > set() for name in self._names[key]):
                return key
        return "" if words and fitting[1:] and not any(map(str.isdecimal, words)) else None

    def mentioned(self, note: str, within: int = 20) -> str | None:
        """The section that an owner's note speaks of within its first words. It is empty if there are several."""
        words = _words(" ".join(re.split(r"[.,;:]", note)[0].split()[:within]))
        keys = [key for key, names in self._names.items() if any(name <= words for name in names)]
        keys = [key for key in keys if not self._sizes[key] and "of" in note.split()] or keys  # "back of a Role"
        return None if not keys else "" if keys[1:] else keys[0]

    def says_no_more(self, text: str, section: str) -> bool:
        """Whether it only repeats what the section's heading says."""
        return (
            _words(re.sub(r"(?i)\d+|\b(ones|same|on|both|sides|fronts|altogether|identical)\b", "", text))
            <= self._vocabulary.get(section, set()) | self._shared
        )

    def read(self, line: str, section: str, dressed: bool) -> tuple[str | None, str]:
        """The section that a line opens, and the line again if it says more, which might be a rule.

        ``dressed`` says that it is marked out as the heading before it was.
        """
        whole = _DRESS.sub("", line)
        if not dressed and (line.endswith((".", "!")) or re.match(r"\d+ \w+(:| -) ", line)):
            return None, ""
        name, *remark = [whole] if self.section(whole) is not None else _REMARK.split(whole, maxsplit=1)
        named, last = self.section(name), fold(name).rpartition(" ")[2]
        plural = re.search(r"(?i)s\b|card|deck", name) or any(map(str.isdecimal, _words(name)))
        if named is None and remark and (aside := self.section(remark[0])) and len(_words(remark[0])) > 1:
            return (None, "") if aside in self._decks else (aside, "")  # "Reference (back of a Role card)"
        if named is None and is_title(name, capitals=not line.endswith((":", ")"))) and not re.search(r"\d|\.", name):
            if last == section or last in self._kinds:  # a part of this deck
                return section, line
            if dressed or last == "cards" or (plural and set() < _words(last) <= self._shared):
                within = [key for key, names in self._names.items() if any(each <= _words(name) for each in names)]
                return within[0] if len(within) == 1 else "", line
        if named is None or (remark and (remark[0].isdecimal() or not (dressed or (plural and named in self._decks)))):
            return None, ""
        is_part = named in self._decks and len(_words(name)) == 1 and _words(name) != _words(named)  # "Tunnel"
        if (is_part if section == named else section) and not (
            plural or dressed or (fold(name) == fold(named) and section in self._decks)
        ):
            return None, ""  # a card may be called "Red Alert", and a Role may be red
        return named, "" if self.says_no_more("".join(remark), named) else line
