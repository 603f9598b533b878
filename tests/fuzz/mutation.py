"""Changes that keep an input's syntax, so that it reaches the code behind the TOML or JSON parser."""

import json
import re
from collections import defaultdict
from copy import deepcopy

from .samples import phrases, words

NUMBERS = (-129, -1, 0, 8, 9, 15, 16, 17, 31, 32, 33, 40, 41, 63, 64, 65, 99, 127, 128, 255, 256, 2**15, 2**31, 2**64)
ODD_TEXTS = (
    *("", " ", "?", "none", ",", ";", ":", "=", ".", "-", "+", '"', "\\", "[/b]", "{0}", "%s", "\0", "\n", "\x1b[2J"),
    *("\xa0", "\xb2", "\xdf", "\u0130", "\u0663", "\u2028", "\u2460", "\U0001f41b", "x0", "x99", "9" * 30, "a" * 70),
)
ODD_VALUES = (True, False, 1.5, float("inf"), float("nan"), "", "?", [], {}, [[]], [{}], [1], {"a": 1}, 0, -1)


class Mutator:
    """For one game. It learns from ``documents`` which values go under which keys."""

    def __init__(self, game, chooser, documents=()):
        self.chooser = chooser
        self.phrases, self.words = phrases(game), words(game)
        self.values, self.tables = defaultdict(list), defaultdict(list)
        for document in documents:
            for holder, key, path in places(document):
                if holder[key] not in self.values[path]:
                    self.values[path].append(holder[key])
                    if isinstance(holder, dict):
                        self.tables[path[:-1]].append((key, holder[key]))

    def number(self, old):
        choice = self.chooser.choice
        return choice((old + 1, old - 1, 2 * old, choice(range(7)), choice(range(20)), choice(NUMBERS)))

    def phrase(self, among=()):
        """One from the docs or the catalog, with numbers and letters in place of its N and X."""
        text = self.chooser.choice(among or self.phrases)
        text = re.sub(r"\b[NR]\b", lambda _: str(self.number(2)), text)
        return re.sub(r"\bX\b", lambda _: self.chooser.choice("ABCDEF"), text)

    def text(self, old, among=()):
        choice, parts = self.chooser.choice, re.findall(r"[0-9]{1,30}|[^\W\d]+|.", old, re.DOTALL) or [""]
        at = choice([at for at, part in enumerate(parts) if part != " "] or [0])
        numbers = [at for at, part in enumerate(parts) if part.isascii() and part.isdigit()]
        match choice(range(14)):
            case 0 | 1 | 2 if numbers:
                at = choice(numbers)
                parts[at] = str(self.number(int(parts[at])))
            case 3:
                parts[at] = choice("ABCDEFGnf") if len(parts[at]) == 1 else parts[at][: choice((1, 2, 3))]
            case 4:
                parts[at] = choice(self.words)
            case 5:
                parts.insert(choice((at, len(parts))), f" {choice(self.words)} ")
            case 6:
                del parts[at]
            case 7:
                parts[at] = choice(("", parts[at])) + choice(ODD_TEXTS)
            case 8:
                return choice((old.upper(), f" {old} ", old.replace(" ", "_"), old.replace(" ", "")))
            case 9:
                return choice((", ", " ", "; ")).join([old] * choice((2, 3, 9)))
            case 10 | 11:
                return f"{old}{choice((', ', ', ', ' ', ': '))}{self.phrase(among)}"
            case _:
                return self.phrase(among)
        return "".join(parts)

    def document(self, document):
        document = deepcopy(document)
        for _ in range(self.chooser.choice((1, 1, 1, 2, 3))):
            self._change(document)
        return document

    def _change(self, document):
        choice, by_path = self.chooser.choice, defaultdict(list)
        for holder, key, path in places(document):  # a long list is chosen no more often than a lone number
            by_path[path].append((holder, key))
        if not by_path:
            return
        holder, key = choice(by_path[path := choice(list(by_path))])
        old, known = holder[key], self.values.get(path)
        match choice(range(16)):
            case 0:
                del holder[key]
            case 1:
                holder[key] = deepcopy(choice(ODD_VALUES))
            case 2 | 3 if isinstance(holder, dict):
                holder[self.text(key)] = holder.pop(key) if choice((0, 1)) else deepcopy(old)
            case 2 | 3:
                holder[key:key] = [deepcopy(old) for _ in range(choice((1, 1, 2, 5, 12, 40)))]
            case 4 | 5 | 6 if isinstance(holder, dict) and self.tables.get(path[:-1]):
                name, value = choice(self.tables[path[:-1]])
                holder[name] = deepcopy(value)
            case 4 | 5 | 6 if isinstance(holder, list) and known:
                holder.insert(key, deepcopy(choice(known)))
            case 7 | 8 | 9 if known:
                holder[key] = deepcopy(choice(known))
            case _ if isinstance(old, bool):
                holder[key] = not old
            case _ if isinstance(old, int):
                holder[key] = self.number(old)
            case _ if isinstance(old, str):
                holder[key] = self.text(old, [each for each in known or () if isinstance(each, str)])
            case _ if isinstance(old, list) and self.values.get((*path, "")):
                old += [deepcopy(choice(self.values[*path, ""])) for _ in range(choice((1, 1, 3, 10)))]
            case _ if known:
                holder[key] = deepcopy(choice(known))


def places(holder, path=()):
    """Every value's list or table, its key there, and its path without the indexes."""
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        below = (*path, key if isinstance(holder, dict) else "")
        yield holder, key, below
        if isinstance(holder[key], dict | list):
            yield from places(holder[key], below)


def as_toml(document):
    """Any keys and values, which the product's own writer is not made for."""
    return "".join(f"{_toml(key)} = {_toml(value)}\n" for key, value in document.items())


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else str(value).lower()
