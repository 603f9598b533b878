"""Which part of a catalog the owner's words mean."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from advisor.base.errors import InputError
from advisor.base.names import fold, unknown
from advisor.cards.box import Box
from advisor.cards.values import Value, key_form

LONGEST_KEY = 5  # words


def split_key(box: Box, line: str) -> tuple[str, str]:
    """The key or the section that a line starts with, and the text after it. An ``=`` between them is dropped."""
    ends = list(re.finditer(r"[^\s=]+", line))[:LONGEST_KEY]
    sections = {form: key for key in box.schema.parts for form in (key_form(key), key_form(key).removesuffix("s"))}
    for find in (box.key, lambda typed: sections.get(key_form(typed))):
        for end in ends:
            if key := find(line[: end.end()]):
                return key, line[end.end() :].strip().removeprefix("=").strip()
    raise _unknown_key(box, line)


def select(box: Box, words: str) -> list[Value]:
    """A topic, a key, the keys that start alike, or one copy of a deck's card. No words select everything."""
    form = key_form(words)
    key = box.key(words)
    found = [
        value
        for value in box.listing
        if not form or key == value.key or form == key_form(value.topic) or key_form(value.key).startswith(f"{form} ")
    ]
    if found:
        return found
    key, text = split_key(box, words)
    if key not in box.decks:
        raise _unknown_key(box, words)
    return [replace(card, copies=1) for card in _find_cards(box, key, text)]


def _find_cards(box: Box, deck: str, text: str) -> Sequence[Value]:
    """The same card may be listed under several sources."""
    cards = [value for value in box.listing if value.key == deck]
    found = [card for card in cards if fold(text) in (fold(card.name or ""), fold(card.line))]
    if not found:
        with suppress(InputError):
            text = box.canonical(deck, text)
        found = [card for card in cards if card.text == text]
    if not found:
        raise InputError(unknown(f"card in {deck}", text, (card.name or card.text for card in cards)))
    lines = dict.fromkeys(card.line for card in found if card.source == "mine")
    if len(lines) > 1:
        raise InputError(f'"{text}" fits several cards; say which: ' + " or ".join(f'"{line}"' for line in lines))
    return found


def _unknown_key(box: Box, line: str) -> InputError:
    keys = dict.fromkeys(name for value in box.listing for name in (value.key, value.topic))
    words = re.split(r"\s[0-9]|=", line)[0].split()
    for count in (2, 1):
        start = " ".join(words[:count])
        if near := [key for key in keys if key_form(key).startswith(f"{key_form(start)} ")]:
            return InputError(f'"{start}" is only the start of a key: {", ".join(near)}')
    typed = " ".join(words[: 1 if words and "." in words[0] else 3])
    return InputError(f"{unknown('key', typed, keys)}. `advisor cards` lists them all, and --game chooses the game")
