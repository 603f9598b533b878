"""A game's table of fields. Each row is one thing that a player can state, and is its only description.

From the rows come the position file's plain keys, ``set``, the questions of the set-up, and the page's controls.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import pydantic

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.base.names import fitting, fold, split_first, split_list, take_name, unknown
from advisor.gamekit import keys
from advisor.gamekit.controls import Blank, BlankKind, Builder, Option, options
from advisor.gamekit.keys import Faults, Keys
from advisor.protocol import Position
from advisor.text.sentences import capital

P = TypeVar("P", bound=Position)

NONE = "none"  # as a value, it clears the field
UNKNOWN = "?"  # holds the place of a card in a list
TOP = "at the top of the file, above the first [heading]"


class Kind(NamedTuple):
    """What a value may be, in a file and in a control."""

    annotation: Any
    default: Any
    blank: BlankKind | Literal["text"]
    least: int = 0
    most: int | None = None  # of a number, or of a list's entries
    joiner: str = ", "

    @property
    def is_list(self) -> bool:
        return self.blank in ("some", "many", "places")

    def key(self) -> tuple[Any, Any]:
        """As pydantic declares it."""
        limits: dict[str, Any] = {"max_length": self.most} if self.is_list else {}
        if self.blank == "count" and self.annotation is not Any:
            limits = {"ge": self.least, "le": self.most}
        annotation = self.annotation | None if self.default is None else self.annotation
        return annotation, pydantic.Field(self.default, **limits)


FLAG = Kind(bool, False, "one")


def number(least: int = 0, most: int | None = None, default: int | None = 0) -> Kind:
    """With no default, the file's reader works one out."""
    return Kind(keys.Number, default, "count", least, most)


def text(default: str | None = None, blank: BlankKind | Literal["text"] = "one") -> Kind:
    return Kind(keys.Text, default, blank)


def names(blank: BlankKind = "some", most: int | None = None, default: Sequence[str] | None = ()) -> Kind:
    return Kind(keys.Names, default, blank, 0, most)


def phrases(blank: BlankKind = "many", most: int | None = None) -> Kind:
    """Texts that may have commas of their own."""
    return Kind(keys.Phrases, (), blank, 0, most, "; ")


@dataclass(frozen=True)
class Subjects(Generic[P]):
    """The things that each have their own value of a field, as each player has a hand."""

    noun: str
    of: Callable[[P], Sequence[str]]


@dataclass(frozen=True)
class Ask(Generic[P]):
    """How the set-up asks for a field. Its functions are given the table as the earlier answers have it."""

    default: str | Callable[[P], str] | None = NONE  # what not knowing comes to; None if an answer is needed
    hint: str | Callable[[P], str] = ""  # how to answer; without one, the field's example is shown
    _: KW_ONLY
    always: bool = False  # of a new game too, and not only of one in progress
    remembered: bool = False  # the next game's set-up offers the same answer
    rematch: bool = False  # a rematch has the same answer, as it has those that are remembered
    only_if: Callable[[P], bool] | None = None
    picture: Callable[[P], Any] | None = None  # for the terminal; the page has another way to ask
    screen: str = ""  # the title of the page's screen that it shares with others; a subject has one of its own


@dataclass(frozen=True)
class Edit(Generic[P]):
    """A position file's keys while a field is changed. The game's reader checks them afterwards."""

    position: P  # as it was
    document: dict[str, Any]

    def table(self, path: Sequence[str]) -> dict[str, Any]:
        return _table(self.document, path)

    def put(self, path: Sequence[str], value: object) -> None:
        """None takes the key out."""
        (table := self.table(path[:-1]))[path[-1]] = value
        if value is None:
            del table[path[-1]]


@dataclass(frozen=True)
class Field(Generic[P]):
    """With ``{}`` in its label, it is asked and set for one of its ``subjects`` at a time, which ``{}`` stands for."""

    name: str  # as `set` and the set-up call it
    path: str  # of its key in the position file; empty if `edit` spreads it over several
    kind: Kind
    label: str  # the question, and the name of its control
    example: str = ""  # of `set`; without one, it can be given only in the set-up
    _: KW_ONLY
    also: Sequence[str] = ()  # its other names
    ask: Ask[P] | None = None
    subjects: Subjects[P] | None = None
    options: Callable[[P], Iterable[str | Option]] | None = None  # for taps, and for Tab
    most: Callable[[P], int] | None = None  # at this table, where that is less than the kind allows
    held: Callable[[P, str], Sequence[str]] | None = None  # of a subject, if the file spells it unlike its options
    typed: str = ""  # the label of a box for a value that is not among the options
    clears: Sequence[str] = ()  # the paths of the keys that a change puts out of date
    # For a value that is not typed as the file has it, or not tapped in one blank. The strings are subject and text.
    edit: Callable[[Edit[P], str, str], None] | None = None
    builders: Callable[[P, str], Sequence[Builder]] | None = None  # each makes the value
    corrections: Callable[[P, str], Sequence[Builder]] | None = None  # each makes the whole text of a `set`

    def keys(self, subject: str) -> list[str]:
        return [subject if key == "{}" else key for key in self.path.split(".")]

    def value(self, document: dict[str, Any], subject: str) -> Any:
        *parents, last = self.keys(subject)
        return _table(document, parents).get(last, self.kind.default)

    def offered(self, position: P) -> list[Option]:
        return options(("yes", "no") if self.kind is FLAG else self.options(position) if self.options else ())

    def split(self, position: P, text: str) -> tuple[str, str]:
        """The subject that the text starts with, if the field is stated for one at a time, and the rest."""
        if not (self.subjects and "{}" in self.label):
            return "", text
        words = text.removeprefix("#").replace(",", " , ").split()
        subject = take_name(self.subjects.noun, words, self.subjects.of(position))
        return subject, " ".join(words).replace(" ,", ",").lstrip(", ")

    def change(self, edit: Edit[P], subject: str, typed: str) -> None:
        text = "" if fold(typed) in (NONE, "") else typed.strip()
        if self.kind.blank == "count" and text.startswith("+"):
            raise InputError(f'give the new number, and not "{text[:20]}"')
        if self.edit:
            self.edit(edit, subject, text)
        elif self.kind.is_list:
            edit.put(self.keys(subject), split_list(text.replace(";", self.kind.joiner), self.kind.joiner.strip()))
        elif len(meant := fitting(text, [option.text for option in self.offered(edit.position)])) == 1:
            edit.put(self.keys(subject), meant[0])
        else:
            edit.put(self.keys(subject), text or (0 if self.kind.blank == "count" else None))
        for path in self.clears:
            edit.put(path.split("."), None)

    def controls(self, position: P, subject: str = "") -> Sequence[Builder]:
        """For its value. Their blanks start with what the table has."""
        if self.builders:
            return self.builders(position, subject)
        kind, label, offered = self.kind, capital(self.label.format(subject)), self.offered(position)
        most = self.most(position) if self.most else kind.most or keys.MAX_ENTRIES
        held = [*filter(None, self._held(position, subject))]
        form: BlankKind = "one" if kind.blank == "text" else kind.blank
        blank = Blank(label, form, offered, held, kind.least, most, kind.joiner, typed=self.typed)
        return [Builder(label, "{}", [blank])] if most and (offered or self.typed or form == "count") else []

    def one_of_list(self, position: P, at: int) -> list[Builder]:
        """Corrects one card of a list whose order matters, and leaves the others in their places."""
        cards = [*self.value(position.document(), "")]
        cards += [UNKNOWN] * (at + 1 - len(cards))
        offered = options([*self.offered(position), Option(UNKNOWN, "Not known")])
        blank = Blank("In its place", "one", offered, [cards[at]], typed=self.typed)
        template = self.kind.joiner.join([*cards[:at], "{}", *cards[at + 1 :]])
        builder = Builder("This card", template, [blank], prefix=f"{self.name} ", field=self.name)
        return [builder] * (template.count("{") == 1)

    def _held(self, position: P, subject: str) -> Sequence[str]:
        if self.held or not self.path:
            return self.held(position, subject) if self.held else ()
        value = self.value(position.document(), subject)
        if self.kind is FLAG:
            return ["yes" if value else "no"]
        return list(value or ()) if self.kind.is_list else [] if value is None else [str(value)]


class FieldTable(Generic[P]):
    def __init__(self, sections: Mapping[str, type[Keys]], *fields: Field[P]) -> None:
        """``sections`` has the file's tables by their headings, each with the keys that no field stands for.

        The set-up asks in the order of the ``fields``.
        """
        self.fields, self._sections = fields, sections
        self._shapes: dict[str, type[Keys]] = {}

    # The position file

    def check(self, faults: Faults, heading: str, table: Mapping[str, Any], key: str | None = None) -> Any:
        """``Faults.check``, for the table under this heading. ``key`` names it in a fault, if the heading does not."""
        if heading not in self._shapes:
            plain: Any = {name: field.kind.key() for name, field in self._plain(heading).items()}
            self._shapes[heading] = pydantic.create_model("Keys", __base__=self._sections[heading], **plain)
        return faults.check(self._shapes[heading], table, heading.strip("[]") if key is None else key, self.homes)

    @cached_property
    def homes(self) -> dict[str, str]:
        """Where each key belongs."""
        return {
            name: f"under {heading}" if heading else TOP
            for heading, shape in reversed([*self._sections.items()])
            for name in (*shape.model_fields, *self._plain(heading))
        }

    def _plain(self, heading: str) -> dict[str, Field[P]]:
        paths = ((field.path.replace(".{}.", ".").rpartition("."), field) for field in self.fields if field.path)
        return {name: field for (parent, _, name), field in paths if parent == heading.strip("[]") and name != "{}"}

    # `set`

    @cached_property
    def examples(self) -> dict[str, str]:
        """By the name of each field that ``set`` takes."""
        return {field.name: field.example for field in self.fields if field.example}

    def find(self, text: str, among: Callable[[Field[P]], object]) -> tuple[Field[P], str] | None:
        """The field that the text starts with, by any of its names or by its path, and the rest of the text."""
        first, rest = split_first(re.sub(r"^([\w.]+) ?= ?", r"\1 ", text.strip()))
        words = [*re.split("[._]", first), *rest.split()]
        for length in (3, 2, 1):
            typed = fold(" ".join(words[:length]))
            for field in filter(among, self.fields):
                path = field.path.replace(".{}", "").replace(".", " ")
                if typed and len(words) >= length and typed in map(fold, (field.name, path, *field.also)):
                    return field, " ".join(words[length:])
        return None

    def read(self, position: P, text: str) -> tuple[Field[P], str, str]:
        """The field, the subject and the value of ``set TEXT``."""
        if not text.strip():
            raise InputError(f'"set" takes a key and its value. The keys are {", ".join(self.examples)}')
        if not (found := self.find(text, lambda field: field.example)):
            raise InputError(unknown("key", split_first(text)[0], self.examples) + worded('. Plain "set" lists them'))
        field, rest = found
        subject, value = field.split(position, rest) if rest else ("", "")
        if not value:
            raise InputError(f'the value is missing, as in "set {field.name} {field.example}"')
        return field, subject, value

    def changed(self, before: P, after: P) -> Iterator[str]:
        """The label of each field that differs, with its value if that is short."""
        old, new = before.document(), after.document()
        for field in (field for field in self.fields if field.path):
            subjects = field.subjects if "{}" in field.label else None
            for subject in [each for each in subjects.of(after) if each in subjects.of(before)] if subjects else [""]:
                if (value := field.value(new, subject)) != field.value(old, subject):
                    yield capital(field.label.format(subject)) + f" ({value})" * (type(value) in (int, str))

    def corrections(self, position: P, setting: str) -> list[Builder]:
        """For the thing with this ``setting``: its own field first, then the other fields of its subject.

        A subject such as "#0" is a place in the field's list.
        """
        name, _, subject = setting.partition(" ")
        own = [field for field in self.fields if field.name == name]
        peers = self.fields if all(field.subjects for field in own) else ()  # symbol 7 is not planet 7
        others = [each for each in peers if each not in own and each.subjects and subject in each.subjects.of(position)]
        if own and own[0].kind.is_list and own[0].path and not own[0].subjects and re.fullmatch("#[0-9]", subject):
            return [*own[0].one_of_list(position, int(subject[1:])), *self.corrections(position, name)]
        builders: list[Builder] = []
        for field in (*own, *others):
            start = f"{field.name} {subject}" if "{}" in field.label else field.name
            values = () if field.corrections else field.controls(position, subject)
            whole = field.corrections(position, subject) if field.corrections else ()
            builders += (replace(each, field=field.name) for each in whole)
            builders += (replace(each, prefix=f"{start} ", field=field.name) for each in values)
        return builders

    def out_of_sight(self, position: P, settings: Iterable[str]) -> dict[str, str]:
        """The labels, by name, of the fields that can be corrected and that none of these ``settings`` leads to."""
        shown = {setting.partition(" ")[0] for setting in settings}
        fields = (each for each in self.fields if each.example and each.name not in shown and not each.subjects)
        return {each.name: capital(each.label) for each in fields if self.corrections(position, each.name)}


def _table(document: dict[str, Any], path: Sequence[str]) -> dict[str, Any]:
    """It is made if it is missing. In a list of tables, a key is one of the wanted table's values."""
    table: Any = document
    for key in path:
        if isinstance(table, list):
            table = next((each for each in table if isinstance(each, dict) and key in each.values()), None)
        elif isinstance(table, dict):
            table = table.setdefault(key, {})
    if not isinstance(table, dict):
        raise InputError(f'"{".".join(path)}" has no keys under it. Plain "set" lists what can be set')
    return table
