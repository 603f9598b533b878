"""Keeping a game's language and its group's in step.

Several games may share a group, and each has its own copy of the language. So a game never writes its copy over the
group's. It passes on only what an entry has changed, and only a player's new statement overrules another game's.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from advisor.base.errors import InputError
from advisor.base.names import fold, look_up, split_first
from advisor.games.alien_transmission.file import groups
from advisor.games.alien_transmission.file.groups import UNNAMED, Language
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.scenario.vocabulary import MOST_STATED, Statement
from advisor.games.alien_transmission.steps.meanings import (
    Wordings,
    read_meanings,
    read_symbols,
    symbols_text,
    wordings_of,
)
from advisor.games.alien_transmission.steps.notation import SILENCE, Notation
from advisor.games.alien_transmission.view.language import inferred, outweighed
from advisor.text.sentences import listing

T = TypeVar("T")

OURS, SAVED = "keep this", "keep saved"  # the answers to a clash


def read_statement(notation: Notation, text: str) -> tuple[tuple[int, ...], str | None]:
    """From "SYMBOLS = MEANING", where one symbol needs no "=". The meaning "none" is None."""
    typed, meaning = text.split("=", 1) if "=" in text else split_first(text)
    symbols, meaning = read_symbols(notation, typed.strip(' "')), meaning.strip(' "')
    if fold(meaning) == SILENCE:
        return symbols, None
    return symbols, wordings_of(notation.rules, [Statement(symbols, read_meanings(notation.rules, meaning))])[symbols]


def joined(notation: Notation, text: str) -> tuple[str, Language]:
    """The group of ``set group TEXT``, and its language together with this game's. A clash is asked about."""
    name, _, answer = text.partition(",")
    notation = replace(notation, group=groups.check_group(name))
    ours, theirs = Language.of(notation), groups.saved(notation)
    if not answer.strip() and (clashes := list(_clashes(notation, ours, theirs))):
        ways = f'"set group {notation.group}, {OURS}" or "set group {notation.group}, {SAVED}"'
        raise InputError(f"{'; '.join(clashes)}. Which holds? Type {ways}. All else is kept from both")
    ours_hold = bool(answer.strip()) and look_up("answer", answer, {OURS: True, SAVED: False})
    first, second = (ours, theirs) if ours_hold else (theirs, ours)
    names = tuple(
        other if name == number and other not in first.names else name
        for name, other, number in zip(first.names, second.names, UNNAMED, strict=True)
    )
    sheet = second.sheet if first.sheet is None else first.sheet
    return notation.group, Language(names, sheet, second.stated | first.stated, theirs.learned)


def remember(before: Position | None, after: Position, setting: str | None) -> Iterator[str]:
    """For ``Capabilities.remember``."""
    notation, (key, value) = after.notation, split_first(setting or "")
    states = fold(key) == "language" and fold(value) != SILENCE
    statement = read_statement(notation, value) if states else None
    if before and statement:
        kept = Language.of(notation).stated
        if gone := {
            at: text for at, text in Language.of(before.notation).stated.items() if at not in (*kept, statement[0])
        }:
            yield f"Forgotten with its former meaning: {_entries(notation, gone)}."
        if rival := outweighed(after, statement[0]):
            yield f'That is noted, but what the table has shown so far makes "{rival}" likelier.'
    if not notation.group:
        return
    stays = before and before.notation.group == notation.group and fold(key) != "group"
    old = _known(before) if before and stays else Language()
    new, overrules = _known(after), setting is not None

    def change(saved: Language) -> Language:
        saved = saved.restated(*statement) if statement else saved
        return Language(
            _merged(saved.names, old.names, new.names, UNNAMED, overrules and new.names != UNNAMED),
            _merged(saved.sheet, old.sheet, new.sheet, None, overrules),
            _merged_words(saved.stated, old.stated, new.stated, overrules),
            dict(
                [*_merged_words(saved.learned, old.learned, new.learned, _went_on(before, after)).items()][
                    -MOST_STATED:
                ]
            ),
        )

    was, now = groups.update(notation, change)
    if setting and (gained := {at: text for at, text in now.stated.items() if was.stated.get(at) != text}):
        yield f"Kept for the next game of {notation.group}: {_entries(notation, gained)}."
    if renamed := sorted(_named(was.names) - _named(now.names)):
        yield f"The saved language of {notation.group} no longer has the name {listing([name for _, name in renamed])}."
    if lost := {at: text for at, text in was.stated.items() if now.stated.get(at) != text}:
        yield f"The saved language of {notation.group} no longer has {_entries(notation, lost)}."
    changed = replace(new, stated={at: text for at, text in new.stated.items() if old.stated.get(at) != text})
    if new != old and (clashes := list(_clashes(notation, changed, now))):
        yield f'{"; ".join(clashes)}. Both stay so, until "set group {notation.group}" asks which holds.'


def _known(position: Position) -> Language:
    """With what this game has shown in place of what was inferred before it."""
    return replace(Language.of(position.notation), learned=wordings_of(position.rules, inferred(position)))


def _went_on(before: Position | None, after: Position) -> bool:
    return before is not None and len(before.snapshot.history) < len(after.snapshot.history)


def _merged(saved: T, old: T, new: T, blank: T, overrules: bool) -> T:
    """The game's change, unless another game has changed the same thing meanwhile."""
    return new if old != new and (saved in (old, blank) or overrules) else saved


def _merged_words(saved: Wordings, old: Wordings, new: Wordings, overrules: bool) -> Wordings:
    merged = {at: _merged(saved.get(at), old.get(at), new.get(at), None, overrules and at in new) for at in saved | new}
    return {at: text for at, text in merged.items() if text}


def _clashes(notation: Notation, ours: Language, theirs: Language) -> Iterator[str]:
    def clash(what: str, here: object, there: object) -> str:
        return f"This game has {what} {here}, and the saved language of {notation.group} has {there}"

    mine, saved = _named(ours.names), _named(theirs.names)
    if not (mine <= saved or saved <= mine):
        yield clash("the symbols", *(" ".join(name for _, name in sorted(each)) for each in (mine, saved)))
    if None not in (ours.sheet, theirs.sheet) and ours.sheet != theirs.sheet:
        yield clash("sheet", ours.sheet, theirs.sheet)
    for symbols, text in ours.stated.items():
        if set(fold(theirs.stated.get(symbols, text)).split()) != set(text.split()):
            yield clash(f"{symbols_text(notation, symbols)} =", text, theirs.stated[symbols])


def _named(names: tuple[str, ...]) -> set[tuple[int, str]]:
    return set(enumerate(names)) - set(enumerate(UNNAMED))


def _entries(notation: Notation, wordings: Wordings) -> str:
    return listing([f"{symbols_text(notation, symbols)} = {text}" for symbols, text in wordings.items()])
