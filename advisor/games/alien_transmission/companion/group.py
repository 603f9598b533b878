"""Keeping a game's language and its group's in step.

Several games may share a group, and each has its own copy of the language. So a game never writes its copy over the
group's. It passes on only what an entry has changed, and only a player's new statement overrules another game's.
What a statement has replaced is kept beside the group's file, for the undo.
"""

import re
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.base.names import fold, look_up, split_first
from advisor.gamekit.capabilities import GroupMemory
from advisor.gamekit.fields import NONE
from advisor.games.alien_transmission.fields import FIELDS
from advisor.games.alien_transmission.file import groups
from advisor.games.alien_transmission.file.groups import UNNAMED, Language
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.scenario.rules import Rules
from advisor.games.alien_transmission.scenario.vocabulary import Statement
from advisor.games.alien_transmission.steps.meanings import (
    LEARNED,
    Wordings,
    read_meanings,
    read_symbols,
    symbols_text,
    wordings_of,
)
from advisor.games.alien_transmission.steps.notation import SILENCE, Notation
from advisor.games.alien_transmission.view.language import inferred, outweighed, sent_symbols
from advisor.text.sentences import listing

T = TypeVar("T")

OURS, SAVED = "keep this", "keep saved"  # the answers to a clash


def read_statement(notation: Notation, text: str) -> tuple[tuple[int, ...], str | None]:
    """From "SYMBOLS = MEANING", where one symbol needs no "=". The meaning "none" is None."""
    typed, meaning = text.split("=", 1) if "=" in text else split_first(text)
    symbols, meaning = read_symbols(notation, typed.strip(' "')), meaning.strip(' "')
    if fold(meaning) == SILENCE:
        return symbols, None
    if not meaning:
        raise InputError("the meaning is missing")
    return symbols, wordings_of(notation.rules, [Statement(symbols, read_meanings(notation.rules, meaning))])[symbols]


def _name_and_answer(text: str) -> tuple[str, str]:
    name, _, answer = re.sub(rf"(?i)(?<!,) ({OURS}|{SAVED})$", r", \1", " ".join(text.split())).partition(",")
    return name, answer


def joined(position: Position, text: str) -> tuple[str, Language]:
    """The group of ``set group TEXT``, and its language together with this game's. A clash is asked about.

    A game takes the group's inferences only as it enters the group, and none that may come from its own rounds.
    """
    name, answer = _name_and_answer(text)
    notation = replace(position.notation, group=groups.check_group(name))
    ours, theirs = Language.of(notation), groups.saved(notation)
    if not answer.strip() and (clashes := list(_clashes(notation, ours, theirs))):
        typed = f'Type "set group {notation.group}, {OURS}" or "set group {notation.group}, {SAVED}"'
        ways = worded(typed, 'Choose under "If meanings differ"')
        rest = "The other meaning goes, with the phrases that were built on it, and all else is kept from both"
        raise InputError(f"{'; '.join(clashes)}. Which holds? {ways}. {rest}")
    ours_hold = bool(answer.strip()) and look_up("answer", answer, {OURS: True, SAVED: False})
    first, second = (ours, theirs) if ours_hold else (theirs, ours)
    names = tuple(
        other if name == number and other not in first.names else name
        for name, other, number in zip(first.names, second.names, UNNAMED, strict=True)
    )
    sheet = second.sheet if first.sheet is None else first.sheet
    stated = _overruled(notation.rules, second, first.stated).stated
    stated = _lacking(stated, _denials(notation.rules, second, first)) | first.stated
    handed = _unlike(theirs.learned, _shown(position))
    learned = ours.learned if notation.group == position.notation.group else handed
    return notation.group, Language(names, sheet, stated, learned)


def with_language(position: Position, language: Language) -> dict[str, Any]:
    """The position's document with that language, in which the symbols go by number."""
    names = {} if language.names == UNNAMED else {"symbols": list(language.names)}
    meanings = replace(language, names=UNNAMED).keys(position.notation)
    return position.with_names(()).document() | {LEARNED: {}} | meanings | names


class GroupLanguage(GroupMemory[Position]):
    def subjects(self, before: Position, after: Position, setting: str) -> frozenset[Hashable]:
        """A statement also speaks of the other symbols of each phrase that it ends."""
        if not (named := _symbols_in(before, setting)):
            return frozenset([(after.notation.group, fold(split_first(setting)[0]))])
        old, new = Language.of(before.notation), Language.of(after.notation)
        ended = _lacking(old.stated | old.learned, new.stated | new.learned)
        return frozenset((after.notation.group, symbol) for phrase in (named, *ended) for symbol in phrase)

    def replayed(self, was: Position, became: Position, now: Position, setting: str) -> dict[str, Any] | None:
        if not _is_join(now, setting):
            return None
        old, new = (replace(Language.of(each.notation), learned={}) for each in (was, now))
        if old != new:
            raise InputError("it has passed this game's language on to the group")
        return with_language(now, Language.of(became.notation)) | {"group": became.notation.group}

    def check_amendment(self, amended: Position, later: Iterable[Position], setting: str) -> None:
        name = amended.notation.group
        if _is_join(amended, setting) and any(each.notation.group == name for each in later):
            raise InputError(f'this game has passed its language on to {name} since; "undo" that, and then join again')

    def follow(self, before: Position | None, after: Position, game: str) -> Iterator[str]:
        if not (notation := after.notation).group:
            return
        stays, new = before and before.notation.group == notation.group, _known(after)
        # What a game knows as it joins a group is for its `set group` to pass on, so that an undo takes it back.
        old = _known(before) if before and stays else Language(learned=new.learned if before else {})
        taken_over = groups.taken_over(notation.group, game, {each for at in _shown(after) for each in at})

        def change(saved: Language) -> Language:
            # A game infers from what it was told, so it has no say on a symbol that another has changed since.
            disputed = {*taken_over, *_disputed(saved.stated, old.stated, new.stated)}
            disputed |= {*_disputed(saved.learned, old.learned, new.learned)}
            stale = {at for at in old.learned | new.learned if disputed.intersection(at)}
            learned = _merged_words(saved.learned, _lacking(old.learned, stale), _lacking(new.learned, stale), False)
            return replace(saved if before else _merged(saved, old, new), learned=learned)

        now = groups.update(notation, change)
        changed = _unlike(new.stated, old.stated)
        clashes = "; ".join(_clashes(notation, replace(new, stated=changed), now))
        if clashes and replace(new, learned={}) != replace(old, learned={}):
            way_on = worded(f'"set group {notation.group}" asks which holds', "you correct the group in the menu")
            yield f"{clashes}. Both stay so, until {way_on}."

    def state(
        self, before: Position, after: Position, setting: str, entry: str, ahead_of: Container[str] = ()
    ) -> Iterator[str]:
        notation, field = after.notation, FIELDS.read(before, setting)[0]
        old, new = Language.of(before.notation), Language.of(notation)
        named = _symbols_in(before, setting)
        known = (old.learned if named else {}) | old.stated
        if (named or field.name == "group") and (gone := _lacking(known, {*new.stated, *new.learned, named})):
            yield f"Forgotten, since it no longer fits: {_entries(notation, gone)}."
        if field.name == "language" and not (new.stated.get(named) if named else new.stated):
            left = {at: text for at, text in _shown(after).items() if {*(named or ())} <= {*at}}
            if left:
                yield f"This game's rounds still suggest {_entries(notation, left)}, until you state another meaning."
        if named and len(named) > 1 and (denying := _denying(after.rules, new, named)):
            yield f"That goes against {_entries(notation, denying)}, which stays too, so the advisor weighs both."
        if named and (rival := outweighed(after, named)):
            yield f'That is noted, but all else that is known of the language makes "{rival}" likelier.'
        if field.name == "group" and (brought := _unlike(new.stated, old.stated)):
            yield f"From the saved language of {notation.group}: {_entries(notation, brought)}."
        if notation.group and field.name in ("language", "group", "symbols", "sheet"):
            said = [named] if named else old.stated.keys() & new.stated.keys() if field.name == "group" else []
            groups.update(notation, partial(_stated, before, after, setting), entry, said, ahead_of)

    def is_news(self, now: Position, setting: str) -> bool:
        return bool(now.notation.group) and _stated(now, now, setting, saved := groups.saved(now.notation)) != saved

    def take_back(self, after: Position, entry: str) -> None:
        if (notation := after.notation).group and (made := groups.take_change(notation.group, entry)):
            earlier, became = made

            def change(saved: Language) -> Language:
                was = _still_fitting(after.rules, earlier, became, saved)
                learned = _merged_words(saved.learned, became.learned, was.learned, overrules=False)
                undone = replace(_merged(saved, became, was), learned=learned)
                is_built_on = was.names == UNNAMED and undone.stated.items() - was.stated.items()  # by another game
                return replace(undone, names=saved.names) if is_built_on else undone

            groups.update(notation, change)

    def received(self, any_table: Position, name: str, text: str) -> tuple[str, Callable[[], object] | None]:
        return groups.received(any_table.notation, name, text)

    def watch(self, tables: Iterable[Position], undoing: bool) -> Callable[[], Iterable[str]]:
        notations = {table.notation.group: table.notation for table in tables if table.notation.group}
        were = [(each, groups.saved(each)) for each in notations.values()]
        gaining = "Back in the saved language of" if undoing else "Kept for the next game of"
        return lambda: [text for each, was in were for text in _told(each, was, groups.saved(each), gaining)]


def _stated(before: Position, after: Position, setting: str, saved: Language) -> Language:
    """The group's language once ``set SETTING`` has been passed on to it."""
    (field, _, value), rules = FIELDS.read(before, setting), after.rules
    old, new = Language.of(before.notation), Language.of(after.notation)
    if field.name == "group":
        answer = fold(_name_and_answer(value)[1])
        if before.notation.group != after.notation.group:
            handed = {} if answer == SAVED else new.learned
            saved = replace(saved, learned=_merged_words(saved.learned, handed, _known(after).learned, False))
        # A clash was asked about when the entry was typed, unless it has come up between an undo and a redo.
        holds = answer == OURS or not any(_clashes(after.notation, new, saved))
        return _merged(_overruled(rules, saved, new.stated) if holds else saved, Language(), new, holds)
    if named := _symbols_in(before, setting):
        restated = saved.restated(rules, named, new.stated.get(named))
        saved = replace(restated, learned=restated.learned | dict(saved.learned.items() & _shown(after).items()))
    return _merged(saved, old, new, overrules=True)


def _told(notation: Notation, was: Language, now: Language, gaining: str) -> Iterator[str]:
    """By the saved language's names for the symbols, which the next game will have; by number if those change."""
    renamed = bool(_named(was.names) - _named(now.names))
    notation = replace(notation, names=UNNAMED if renamed else now.names)
    saved = f"The saved language of {notation.group}"
    if gained := _unlike(now.stated, was.stated):
        yield f"{gaining} {notation.group}: {_entries(notation, gained)}."
    if renamed:
        yield f"{saved} had the symbols {_spelled(was)}, and now has {_spelled(now)}. Meanings go by their order."
    if was.sheet not in (None, now.sheet):
        yield f"{saved} no longer has sheet {was.sheet}."
    lost = _lacking(was.learned, {*now.learned, *now.stated})
    if lost := lost | _unlike(was.stated, now.stated):
        yield f"{saved} no longer has {_entries(notation, lost)}."
    if learned := _unlike(now.learned, was.learned):
        yield f"{saved} has {_entries(notation, learned)} as inferred."


def _is_join(position: Position, setting: str) -> bool:
    field, _, value = FIELDS.read(position, setting)
    return field.name == "group" and fold(value) != NONE


def _symbols_in(position: Position, setting: str) -> tuple[int, ...] | None:
    """Those whose meaning a ``set`` states, if it does. An entry of an older release may no longer be read."""
    with suppress(InputError):
        field, _, value = FIELDS.read(position, setting)
        if field.name == "language" and fold(value) != NONE:
            return read_statement(position.notation, value)[0]
    return None


def _overruled(rules: Rules, language: Language, stated: Wordings) -> Language:
    """With these meanings in place of its own, and without the phrases that were built on its own."""
    for symbols, text in stated.items():
        if language.stated.get(symbols) != text:
            language = language.restated(rules, symbols, text)
    return language


def _still_fitting(rules: Rules, was: Language, became: Language, saved: Language) -> Language:
    """``was`` without those phrases that its change ended, and that a later statement would have ended too."""
    fitting = was
    for at in became.stated | saved.stated:
        if saved.stated.get(at) != became.stated.get(at):
            fitting = fitting.restated(rules, at, saved.stated.get(at))
    return replace(was, stated={at: text for at, text in was.stated.items() if at in became.stated | fitting.stated})


def _disputed(saved: Wordings, old: Wordings, new: Wordings) -> Iterator[int]:
    """The symbols of the words that the group has neither as the game had them, nor as it has them now."""
    return (symbol for at in saved | old if saved.get(at) not in (old.get(at), new.get(at)) for symbol in at)


def _merged(saved: Language, old: Language, new: Language, overrules: bool = False) -> Language:
    """With the change from ``old`` to ``new`` in all that is stated. More names for the symbols only add to it."""
    blank = saved.names if _named(saved.names) <= _named(new.names) else UNNAMED
    return replace(
        saved,
        names=_merged_value(saved.names, old.names, new.names, blank, overrules and new.names != UNNAMED),
        sheet=_merged_value(saved.sheet, old.sheet, new.sheet, None, overrules),
        stated=_merged_words(saved.stated, old.stated, new.stated, overrules),
    )


def _merged_value(saved: T, old: T, new: T, blank: T, overrules: bool) -> T:
    """The game's change, unless another game has changed the same thing meanwhile."""
    return new if old != new and (saved in (old, blank) or overrules) else saved


def _merged_words(saved: Wordings, old: Wordings, new: Wordings, overrules: bool) -> Wordings:
    merged = {
        at: _merged_value(saved.get(at), old.get(at), new.get(at), None, overrules and at in new) for at in saved | new
    }
    return {at: text for at, text in merged.items() if text}


def _lacking(wordings: Wordings, kept: Container[object]) -> Wordings:
    return {at: text for at, text in wordings.items() if at not in kept}


def _unlike(wordings: Wordings, others: Wordings) -> Wordings:
    """Those that the others lack, or have with another meaning."""
    return {at: text for at, text in wordings.items() if others.get(at) != text}


def _spelled(language: Language) -> str:
    last = max((at for at, _ in _named(language.names)), default=-1)
    return " ".join(language.names[: last + 1]) or "none with a name"


def _known(position: Position) -> Language:
    """With what this game has shown in place of what was inferred before it."""
    return replace(Language.of(position.notation), learned=wordings_of(position.rules, inferred(position)))


def _shown(position: Position) -> Wordings:
    """What is inferred from this game's own rounds."""
    sent = sent_symbols(position)
    return {at: text for at, text in _known(position).learned.items() if sent.issuperset(at)}


def _clashes(notation: Notation, ours: Language, theirs: Language) -> Iterator[str]:
    def clash(what: str, here: object, there: object) -> str:
        return f"This game has {what} {here}, and the saved language of {notation.group} has {there}"

    mine, saved = _named(ours.names), _named(theirs.names)
    if not (mine <= saved or saved <= mine):
        yield clash("the symbols", _spelled(ours), f"{_spelled(theirs)} (meanings go by their order)")
        notation = replace(notation, names=UNNAMED)  # since a name would mean two symbols
    if None not in (ours.sheet, theirs.sheet) and ours.sheet != theirs.sheet:
        yield clash("sheet", ours.sheet, theirs.sheet)
    for symbols, text in ours.stated.items():
        if set(fold(theirs.stated.get(symbols, text)).split()) != set(text.split()):
            yield clash(f"{symbols_text(notation, symbols)} =", text, theirs.stated[symbols])
    for one, other in ((ours, theirs), (theirs, ours)):
        for symbols, denied in _denials(notation.rules, one, other).items():
            sides = _entries(notation, {symbols: one.stated[symbols]}), _entries(notation, denied)
            yield clash("the meaning", *(sides if one is ours else reversed(sides)))


def _denials(rules: Rules, one: Language, other: Language) -> dict[tuple[int, ...], Wordings]:
    """By each symbol that only the one has a meaning for, the other's own phrases which that meaning denies."""
    left = {at: other.restated(rules, at, text).stated for at, text in one.stated.items() if at not in other.stated}
    return {at: denied for at, kept in left.items() if (denied := _lacking(other.stated, {*kept, *one.stated}))}


def _denying(rules: Rules, language: Language, phrase: tuple[int, ...]) -> Wordings:
    """The stated meanings of a stated phrase's symbols that say something else than it does."""
    words = {(symbol,): text for symbol in phrase if (text := language.stated.get((symbol,)))}
    return {at: text for at, text in words.items() if groups.differ(rules, text, language.stated.get(phrase, text))}


def _named(names: tuple[str, ...]) -> set[tuple[int, str]]:
    return set(enumerate(names)) - set(enumerate(UNNAMED))


def _entries(notation: Notation, wordings: Wordings) -> str:
    return listing([f"{symbols_text(notation, symbols)} = {text}" for symbols, text in wordings.items()])
