"""Working out what an entry leads to. Nothing is saved here, so a refusal changes nothing."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from advisor.base.errors import Fault, InputError
from advisor.base.faces import worded
from advisor.base.names import first_word, fold
from advisor.cards.box import Box
from advisor.cards.edits import with_cards
from advisor.cards.file import game_option
from advisor.cards.selection import split_key
from advisor.cards.values import Card
from advisor.companion.replies import Note
from advisor.companion.saved.history import History, Moment, following
from advisor.gamekit.capabilities import Seats
from advisor.gamekit.companion import Played, Question
from advisor.protocol import Position

DROP = "none"


def split_steps(line: str) -> list[str]:
    return [step.strip() for step in line.split(";") if step.strip()]


def play(history: History, before: Moment, texts: Sequence[str], question: Question | None = None) -> Played:
    """A practice game turns the cards that the later steps wait for, unless a step names its card in full."""
    position, companion = history.position_at(before), history.companion
    if history.log.header.seed is None:
        return companion.play(position, texts, question)
    played = Played(position, position, (), (), 0)
    for at, text in enumerate(texts or [""]):
        if at and not (played.end.is_deciding or companion.is_reveal(fold(text))):
            played = deal(history, position, played)
        try:
            played = companion.play(position, [*played.steps, *texts[at : at + 1]], None if at else question)
        except InputError as error:
            try:
                played = companion.play(position, [*_past_choices(history, position, played).steps, text])
            except InputError:
                raise error from None
    return deal(history, position, played)


def _past_choices(history: History, position: Position, played: Played) -> Played:
    """With the cards that come after the waiting choices. Raises ``InputError`` unless a step may skip those."""
    end, seed = played.end, history.log.header.seed or 0
    while end.pending == "choice":
        end = end.with_state(end.engine.apply(end.state, end.engine.legal(end.state)[0]))
    if end is played.end or not history.companion.awaited(end) or (card := end.engine.deal(end.state, seed)) is None:
        raise InputError("no card comes next")
    return deal(history, position, history.companion.play(position, [*played.steps, *end.spell([card])]))


def deal(history: History, position: Position, played: Played | None = None) -> Played:
    """In a practice game, goes on from what was played in this position until no card is awaited."""
    companion, seed = history.companion, history.log.header.seed
    if seed is not None:
        position = position.with_doubt(False)
    played = played or Played(position, position, (), (), 0)
    while seed is not None and companion.awaited(end := played.end):
        if (move := end.engine.deal(end.state, seed)) is None:
            break
        played = companion.play(position, [*played.steps, *end.spell([move])])
    return played


def after_steps(before: Moment, played: Played, followed: bool = False) -> Moment:
    return following(before, "steps", played.steps, played.end, turns_ended=played.turns_ended, followed=followed)


def after_set(history: History, before: Moment, text: str, document: dict[str, Any] | None = None) -> Moment:
    document = document or history.companion.edit(history.position_at(before), text)
    try:
        position = history.game.read(document, before.box)
    except InputError as error:
        names = {field.path: field.name for field in history.companion.fields.fields if field.path}
        raise InputError(Fault(names.get(each.key, each.key), each.message) for each in error.faults) from None
    return following(before, "set", [" ".join(text.split())], position)


def corrected(
    history: History, texts: Sequence[str], is_news: Callable[[str], bool]
) -> tuple[list[Moment], list[Card]]:
    """The moments of those corrections that change something, and the cards that they define."""
    moments, new = [history.now], list[Card]()
    for text in texts:
        field, rest = history.companion.fields.find(text, lambda each: each.example) or (None, "")
        if field and field.typed and field.subjects:
            subject, value = field.split(history.position_at(moments[-1]), rest)
            value, cards = history.companion.defined(field.name, value)
            if cards:
                text, new = f"{field.name} {subject} {value}", [*new, *cards]
                moments.append(after_cards(history, moments[-1], cards))
        moment = after_set(history, moments[-1], text)
        moments += [moment] * (has_effect(history, moments[-1], moment) or is_news(text))
    return moments[1:], new


def has_effect(history: History, before: Moment, corrected: Moment) -> bool:
    """A position file may hold a key that has no bearing just now, but a correction that has none is refused."""
    return bool(corrected.document != history.game.read(before.document, before.box).document())


def check_revival(history: History, number: int, corrected: Moment) -> None:
    """For a correction that would be entry ``number``. A finished table does not hold what was still to be resolved."""
    timeline = history.timeline
    ending = next((at for at in range(number - 1, 0, -1) if timeline[at - 1].entry.result == "playing"), None)
    over = history.position_at(timeline[number - 1])
    if ending and over.result != "playing" == corrected.entry.result and not history.companion.may_go_on(over):
        times = f" {number - ending}" * (number - ending > 1)
        undo = worded(f'"undo{times}"', "Undo" + f",{times} times," * bool(times))
        raise InputError(
            f'entry {ending}, "{timeline[ending].entry}", ended the game and cut its turn short. '
            f"{undo} brings back the table before it, which you can then correct"
        )


def side_effects(history: History) -> list[Note]:
    """Of the last entry, a correction, if the rules have made it change more than one thing."""
    before, after = map(history.position_at, history.timeline[-2:])
    changed = list(history.companion.fields.changed(before, after))
    return [Note(f"That changed: {'; '.join(changed)}.")] * (len(changed) > 1)


def after_cards(history: History, before: Moment, cards: Sequence[Card]) -> Moment:
    table, decks = fold(str(before.document)), {card.key for card in cards} & before.box.decks.keys()
    in_use = (card.name for deck in decks for card in before.box.deck(deck) if card.name and fold(card.name) in table)
    box = with_cards(before.box.with_overlay(before.box.overlay(), in_use), cards)
    position = history.game.read(before.document, box)
    return following(before, "card", [" ".join(card) for card in cards], position, box=box)


def read_card(box: Box, text: str) -> Card:
    """Reads ``KEY TEXT``, where the key may be several words."""
    key, rest = split_key(box, " ".join(text.split())) if text.split()[1:] else ("", "")
    if not rest:
        option = game_option(box.overlay()["game"])
        raise InputError(f'say what, and its text: "card KEY TEXT". `advisor cards{option}` lists the keys')
    return Card(key, re.sub(r'^"(.*)"$', r"\1", rest))


def amended(history: History, number: int, line: str) -> list[Moment]:
    """The entries from ``number`` on, with that one replaced by ``line`` and the later ones replayed."""
    timeline = history.timeline
    if not 1 <= number < len(timeline):
        raise InputError(f"there is no entry {number}" + worded('; "log" lists them'))
    before, (word, rest) = timeline[number - 1], first_word(line)
    moments = []
    if word == "set":
        moments.append(after_set(history, before, rest))
        if memory := history.game.capabilities.memory:
            memory.check_amendment(history.position_at(moments[0]), map(history.position_at, timeline[number:]), rest)
        if not has_effect(history, before, moments[0]):
            way_on = worded(f'"amend {number} {DROP}" drops it', "take it out instead")
            raise InputError(f"that would leave the table as it is without this entry; {way_on}")
        check_revival(history, number, moments[0])
    elif word == "card":
        moments.append(after_cards(history, before, [read_card(before.box, rest)]))
    elif (word, rest) != (DROP, ""):
        question = history.companion.awaited(history.position_at(before))
        moments.append(after_steps(before, play(history, before, split_steps(line), question)))
    for later in range(number + 1, len(timeline)):
        moments.append(_replayed(history, moments[-1] if moments else before, later))
    return moments


def handed_over(history: History, secrets: Seats[Any], seat: str) -> tuple[int, list[Moment]]:
    """The last entry to keep, which has no secret in it, and the entries that follow it for the other seat.

    The corrections since then are entered again.
    """
    setting, steps = secrets.handed_over(history.position, seat)
    timeline, kept = history.timeline, len(history.timeline) - 1
    while kept >= 0 and secrets.has_secrets(history.position_at(timeline[kept])):
        kept -= 1
    if kept < 0 or timeline[kept].entry.turn != history.now.entry.turn:
        raise InputError("this turn's secrets came with its start, so they cannot be hidden; pass in the next turn")
    moments = [timeline[kept]]
    for later in range(kept + 1, len(timeline)):
        if timeline[later].entry.kind != "steps":
            moments.append(_replayed(history, moments[-1], later))
    is_missing = steps != secrets.handed_over(history.position_at(moments[-1]), seat)[1]
    moments.append(after_set(history, moments[-1], setting))
    if is_missing:
        moments.append(after_steps(moments[-1], history.companion.play(history.position_at(moments[-1]), steps)))
    return kept, moments[1:]


def _replayed(history: History, before: Moment, number: int) -> Moment:
    """That entry of the game, made again after another moment."""
    earlier, moment = history.timeline[number - 1 : number + 1]
    entry, position, memory = moment.entry, history.position_at(before), history.game.capabilities.memory
    try:
        if entry.kind == "set":
            text, (was, became) = " ".join(entry.lines), map(history.position_at, (earlier, moment))
            return after_set(history, before, text, memory.replayed(was, became, position, text) if memory else None)
        if entry.kind == "card":
            return after_cards(history, before, [read_card(before.box, line) for line in entry.lines])
        return after_steps(before, history.companion.play(position, entry.lines), entry.followed)
    except InputError as error:
        misfit = Fault("", f'entry {number}, "{entry}", would no longer fit')
        way_on = worded(
            '"set" corrects the table as it is now, and "undo" goes back entry by entry',
            "Tap what is wrong on the table to correct it, or go back with Undo.",
        )
        raise InputError([misfit, *error.faults, Fault("", way_on)]) from None
