"""The words for symbols, messages and plays, both ways."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from advisor.base.errors import AmbiguousStepError, IllegalStepError, InputError, MalformedStepError
from advisor.base.names import fold, unknown
from advisor.games.alien_transmission.codes import EVERYONE, MESSAGE_LENGTH, SYMBOLS, Place
from advisor.games.alien_transmission.model import Sign, make_message, split_message
from advisor.games.alien_transmission.phrases import COLOURS
from advisor.games.alien_transmission.scenario.rules import Rules

T = TypeVar("T")

SILENCE = "none"
MAX_NAME = 16
_RESERVED = (*COLOURS, SILENCE, "to", "all")


def check_names(names: Sequence[str]) -> tuple[str, ...]:
    """All the symbols' names. One that has none goes by its number."""
    if len(names) > SYMBOLS:
        raise InputError(f"names {len(names)} symbols, and a deck has {SYMBOLS}")
    folded = [*map(fold, names), *map(str, range(len(names) + 1, SYMBOLS + 1))]
    for number, name in enumerate(folded, 1):
        if name != str(number) and (not re.fullmatch(rf"[^\W\d]\w{{,{MAX_NAME - 1}}}", name) or name in _RESERVED):
            rule = f'one word of up to {MAX_NAME} letters, other than a colour, "to", "all" and "{SILENCE}"'
            raise InputError(f'"{name[:60]}" cannot name symbol {number}: a name is {rule}')
        if folded.count(name) > 1:
            raise InputError(f'two symbols are named "{name}"')
    return tuple(folded)


@dataclass(frozen=True)
class Notation:
    rules: Rules
    names: tuple[str, ...] = check_names(())
    short: bool = False  # whether the start of a word will do
    sheet: int | None = None  # the seed that the table's symbols were printed with
    group: str = ""  # the name under which the table's language is kept from game to game

    def pick(self, kind: str, typed: str, choices: Mapping[str, T]) -> T:
        wanted = fold(typed)
        found = [name for name in choices if fold(name) == wanted]
        if self.short and wanted and not found:
            found = [name for name in choices if starts_like(wanted, name) and not name.isdecimal()]
        if len(found) > 1:
            raise AmbiguousStepError(f'"{typed}" could be {" or ".join(found)}')
        if not found:
            raise MalformedStepError(unknown(kind, typed, choices))
        return choices[found[0]]

    def seat(self, typed: str) -> int:
        seat = self.pick("colour", typed, {colour: seat for seat, colour in enumerate(self.rules.colours)})
        if seat not in self.rules.seats:
            raise IllegalStepError(f"nobody plays {self.colour(seat)} in this game")
        return seat

    def message(self, text: str, lookout: int) -> int:
        """Such as "fish crown to red, star": a receiver holds for the symbols since the last comma or receiver."""
        if fold(text) == SILENCE:
            return 0
        symbols = {str(at + 1): at for at in range(SYMBOLS)} | {name: at for at, name in enumerate(self.names)}
        signs = []
        for group in re.sub(r"\bto (\w+)", r"to \1,", fold(text)).split(","):
            words, _, whom = group.partition(" to ")
            receiver = EVERYONE if whom in ("", "all") else self.seat(whom)
            signs += [Sign(self.pick("symbol", word, symbols), receiver) for word in words.split()]
        if not signs:
            raise MalformedStepError(f'give the symbols, as in "1, 5 to red", or "{SILENCE}"')
        if len(signs) > MESSAGE_LENGTH:
            raise IllegalStepError(f"that is {len(signs)} symbols, and a lookout sends at most {MESSAGE_LENGTH}")
        if any(sign.receiver == lookout for sign in signs):
            raise IllegalStepError(f"{self.colour(lookout)} is the lookout, and sends to the others")
        return make_message(signs)

    def message_text(self, message: int) -> str:
        signs = split_message(message)
        words = (
            self.names[symbol] + ("" if to == EVERYONE else f" to {self.rules.colours[to]}") for symbol, to in signs
        )
        return ", ".join(words) or SILENCE

    def play(self, text: str, seat: int | None = None) -> tuple[int, int]:
        """The seat and the play of ``[COLOUR] ACTION PLACE``. A planet's number is a place too."""
        words = fold(text).split()
        actions = {card.name: at for at, card in enumerate(self.rules.action_cards)}
        if len(words) > 2 and (seat is None or _starts_with_colour(words[:-1], actions)):
            seat = self.seat(words.pop(0))
        if seat is None or len(words) < 2:
            raise MalformedStepError(
                f'"{text[:60]}" is not a step. An action is a colour, a card and a place, as in '
                f'"red {fold(self.rules.action_cards[0].name)} inner"'
            )
        action = self.pick("action", " ".join(words[:-1]), actions)
        places = {place.name.lower(): place for place in Place}
        places |= {str(self.rules.orbits[2 * seat + place]): place for place in (Place.INNER, Place.OUTER)}
        if words[-1].isdecimal() and words[-1] not in places:
            raise IllegalStepError(f"planet {words[-1][:9]} is not {self.colour(seat)}'s")
        return seat, 4 * action + self.pick("place", words[-1], places)

    def play_text(self, seat: int, play: int) -> str:
        card = self.rules.action_cards[play // 4]
        return f"{self.rules.colours[seat]} {fold(card.name)} {Place(play % 4).name.lower()}"

    def colour(self, seat: int) -> str:
        return self.rules.colours[seat].title()


def _starts_with_colour(words: Sequence[str], actions: Collection[str]) -> bool:
    """A step in full always does, even where a card's name starts with a colour too."""
    if words[0] in COLOURS and " ".join(words[1:]) in map(fold, actions):
        return True
    all_action = any(starts_like(" ".join(words), name) for name in actions)
    return not all_action and any(colour.startswith(words[0]) for colour in COLOURS)


def starts_like(typed: str, name: str) -> bool:
    """Whether each typed word starts the name's word in the same place: "se p" fits "Send Population"."""
    parts, words = fold(typed).split(), fold(name).split()
    return len(parts) <= len(words) and all(map(str.startswith, words, parts))
