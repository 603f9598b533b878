"""What the table's symbols seem to mean. Only the others' messages and answers count, and what has been stated."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from advisor.games.alien_transmission.codes import FORM_SHIFT, SYMBOLS, THREATS, Form, Tag, Topic
from advisor.games.alien_transmission.model import split_message, split_phrase
from advisor.games.alien_transmission.position import Position
from advisor.games.alien_transmission.scenario.vocabulary import FAMILIES, PLACES, Statement, meanings
from advisor.games.alien_transmission.steps.meanings import meaning_names

WORTH_NAMING = 0.15  # a second meaning with less chance than this is left out
STEADY = 0.5  # a word that is more than a symbol is listed from this chance on
WORTH_KEEPING = 0.7
NO_MEANING = "nothing steady"
_TIMES = ("", "once", "twice", "three times", "four times")

Meaning = tuple[Topic, int]


class Word(NamedTuple):
    symbol: str  # or more, such as "fish twice"
    sent: int  # rounds
    meanings: list[tuple[str, float]]  # the likeliest first
    symbols: tuple[int, ...]  # those that it is made of


def language(position: Position) -> list[Word]:
    """The symbols that have been sent or stated, and the words of order or number that the table seems to use."""
    chances, rounds = _chances(position)
    sent = Counter(
        each for past in position.snapshot.history for each in {s.symbol for s in split_message(past.message)}
    )
    steady = [word for word in sorted(chances) if not _is_symbol(word) and max(chances[word].values()) >= STEADY]
    if steady and position.rules.beliefs:  # whose lessons have been counted as rounds
        rounds = _chances(position.with_rules(replace(position.rules, stated=(), learned=())))[1]
    covered = {symbol for word in steady for symbol in _symbols(word)}
    words = []
    for symbol in range(SYMBOLS):
        own = chances.get(_word(symbol))
        if (own or sent[symbol]) and (symbol not in covered or max((own or {}).values(), default=0) >= STEADY):
            words.append(Word(position.notation.names[symbol], sent[symbol], _ranked(position, own or {}), (symbol,)))
    return words + [
        Word(_name(position, word), rounds[word], _ranked(position, chances[word]), _symbols(word)) for word in steady
    ]


def inferred(position: Position) -> list[Statement]:
    """For the group's next game. Of symbols that this game has not sent, it knows only what it was handed."""
    rules, sent = position.rules, sent_symbols(position)
    shown = [each for each in _clear_words(position) if sent.issuperset(each.symbols)] if sent else []
    handed = [each for each in rules.learned if not sent.issuperset(each.symbols)]
    return [each for each in (*handed, *shown) if not any(map(each.gives_way_to, rules.stated))]


def sent_symbols(position: Position) -> set[int]:
    return {sign.symbol for past in position.snapshot.history for sign in split_message(past.message)}


def outweighed(position: Position, symbols: tuple[int, ...]) -> str | None:
    """The meaning that is likelier than the one which has been stated for this symbol, if there is one."""
    stated = next((each.meanings for each in position.rules.stated if each.symbols == symbols), ())
    chances = _chances(position)[0].get(_word(symbols[0]), {}) if len(symbols) == 1 else {}
    for (topic, meaning), chance in sorted(chances.items(), key=lambda item: -item[1]) if stated else ():
        if (own := stated[topic]) is not None and chance > max(WORTH_NAMING, chances.get((topic, own), 0)):
            return meaning_name(position, topic, meaning)
    return None


def _clear_words(position: Position) -> list[Statement]:
    """The phrase for each family and place that has a clear one, and each clear symbol."""
    kept: dict[tuple[int, ...], Statement] = {}
    for tags, (phrase, chance) in zip(position.rules.tags, position.engine.phrases(position.state), strict=True):
        place = next((tag - Tag.INNER for tag in tags if Tag.INNER <= tag < Tag.FIRST_SEAT), None)
        if chance >= WORTH_KEEPING:
            kept.setdefault(split_phrase(phrase), Statement(split_phrase(phrase), (int(min(tags)), place)))
    for word, chances in _chances(position)[0].items():
        (topic, meaning), chance = max(chances.items(), key=lambda item: item[1])
        if _is_symbol(word) and chance >= WORTH_KEEPING:
            kept.setdefault(
                _symbols(word), Statement(_symbols(word), tuple(meaning if at == topic else None for at in Topic))
            )
    return list(kept.values())


def meaning_name(position: Position, topic: Topic, meaning: int) -> str:
    name = meaning_names(position.rules, topic)[meaning]
    if topic == Topic.WHAT:
        return name if meaning < FAMILIES else f"play {position.rules.action_cards[meaning - FAMILIES].name}"
    return f"{name} planets" if meaning < PLACES else f"{name.title()}'s sector"


def _chances(position: Position) -> tuple[dict[int, dict[Meaning, float]], Counter[int]]:
    """Of each word's meanings, over all ways of saying things; and the rounds in which others have sent it.

    A word such as "fish first" is counted as the plain symbol for as long as the symbol has come in no other way.
    """
    glossaries, same = position.engine.glossaries(position.state), dict(_synonyms(position))
    chances: dict[int, dict[Meaning, float]] = defaultdict(lambda: defaultdict(float))
    rounds = Counter[int]()
    for _, _, entries in glossaries:
        rounds |= Counter({word: round(sent) for word, sent, _ in entries})
    for topic, weight, entries in glossaries:
        for word, _, each in entries:
            if len(symbols := _symbols(word)) == 1 and rounds[word] == rounds[_word(symbols[0])]:
                word = _word(symbols[0])
            for meaning, chance in enumerate(each):
                chances[word][same.get((topic, meaning), (Topic(topic), meaning))] += weight * chance
    return chances, rounds


def _synonyms(position: Position) -> Iterator[tuple[tuple[int, int], Meaning]]:
    """An action that helps against one whole family and no other is that family, unless the player has stated it."""
    rules, cards = position.rules, defaultdict(set)
    for card in range(THREATS):
        for meaning in meanings(rules.tags[card], rules.remedies[card], Topic.WHAT):
            cards[meaning].add(card)
    stated = {statement.meanings[Topic.WHAT] for statement in rules.beliefs}
    for action in cards.keys() - stated - set(range(FAMILIES)):
        yield from (
            ((Topic.WHAT, action), (Topic.WHAT, at)) for at in range(FAMILIES) if cards.get(at) == cards[action]
        )


def _ranked(position: Position, chances: dict[Meaning, float]) -> list[tuple[str, float]]:
    named = {meaning_name(position, *meaning): min(1, chance) for meaning, chance in chances.items()}
    meant = max(sum(chance for (about, _), chance in chances.items() if about == topic) for topic in Topic)
    best, *others = sorted([*named.items(), (NO_MEANING, max(0, 1 - meant))], key=lambda item: -item[1])
    return [best, *(second for second in others[:1] if second[1] >= WORTH_NAMING)]


def _word(symbol: int) -> int:
    return Form.ANYWHERE << FORM_SHIFT | 1 + symbol


def _is_symbol(word: int) -> bool:
    return word >> FORM_SHIFT == Form.ANYWHERE


def _symbols(word: int) -> tuple[int, ...]:
    form, content = divmod(word, 1 << FORM_SHIFT)
    return () if form == Form.REPEATS else split_phrase(content)


def _name(position: Position, word: int) -> str:
    form, content = divmod(word, 1 << FORM_SHIFT)
    names = [position.notation.names[symbol] for symbol in _symbols(word)]
    if form == Form.REPEATS:
        return f"a symbol {_TIMES[content]}" if content > 1 else "no symbol twice"
    if form == Form.COPIES:
        return f"{names[0]} {_TIMES[len(names)]}"
    if form == Form.OPENING and len(names) > 1:
        return " then ".join(names)
    return " ".join([*names, "alone" if form in (Form.OPENING, Form.WHOLE) else Form(form).name.lower()])
