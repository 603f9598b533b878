"""A catalog, or a change to it, as text in 80 columns and as JSON."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from rich.text import Text

from advisor.cards.box import Box
from advisor.cards.edits import Clash, difference, slips
from advisor.cards.file import game_option
from advisor.cards.schema import CardText
from advisor.cards.values import Card, Reading, Value, count_confirmed
from advisor.text.layout import WIDTH

STYLES = {"rulebook": "cyan", "review": "magenta", "stand-in": "yellow", "mine": "green"}


def value_data(value: Value) -> dict[str, Any]:
    names = ("topic", "key", "name", "text", "copies", "source")
    return {name: getattr(value, name) for name in names}


def progress_data(box: Box) -> dict[str, int]:
    return dict(zip(("confirmed", "total"), count_confirmed(box.listing), strict=True))


def change_data(before: Box, after: Box, typed: Sequence[Card] = ()) -> dict[str, Any]:
    readings = _readings(before, typed)
    return {
        "added": [
            added_data(after, each, readings.get((each.key, each.line)))
            for each in difference(after.listing, before.listing)
        ],
        "removed": list(map(value_data, difference(before.listing, after.listing))),
    } | progress_data(after)


def added_data(box: Box, value: Value, reading: Reading | None) -> dict[str, Any]:
    told = {"set_aside": reading.set_aside if reading else (), "assumed": reading.assumed if reading else ()}
    return value_data(value) | {"words": box.words(value)} | told


def _readings(box: Box, typed: Sequence[Card]) -> dict[tuple[str, str], Reading]:
    """Of the lines as they were typed, by the key and the stored line of each card or value that they gave."""
    readings = {}
    for key, line in typed:
        reading = box.reading(key, line)
        for each in reading.values or [Card(key, CardText(reading.name, reading.text).line)]:
            readings[each.key, each.text] = reading
    return readings


def listing(box: Box, values: Sequence[Value]) -> Iterator[Text]:
    for topic, group in groupby(values, lambda value: value.topic):
        members = list(group)
        width = 0 if topic in box.decks else max(len(value.key) for value in members)
        lines = []
        for value in members:
            lines += [
                _line(" ", value, value.key.ljust(width) if width else ""),
                *_wrapped(box.words(value), "", "dim"),
            ]
        yield Text("\n").join([Text(progress(box, topic), style="bold"), *lines])


def progress(box: Box, topic: str | None = None) -> str:
    confirmed, total = count_confirmed([value for value in box.listing if topic in (None, value.topic)])
    return f"{topic or 'The whole box'}: {confirmed} of {total} confirmed"


def change(before: Box, after: Box, typed: Sequence[Card] = ()) -> Text:
    """What came and what went, how the ``typed`` lines were read, and any total that is now out of step."""
    added, removed = difference(after.listing, before.listing), difference(before.listing, after.listing)
    lines, readings = [], _readings(before, typed)
    told = [readings.get((value.key, value.line)) if value.source == "mine" else None for value in added]
    for value, reading, following in zip(added, told, [*told[1:], None], strict=False):
        words = reading.words if reading and reading is not following else ""  # once for all of one card's values
        lines += [_line("+", value, value.key), *_wrapped(words, "  Read as:", "cyan")]
    lines += [_line("-", value, value.key) for value in removed]
    return Text("\n").join([*lines, *(Text(f"note: {total}") for total in slips(before, after))]) or Text(
        "Nothing changed."
    )


def clash(each: Clash) -> Text:
    return Text(f"! {each.words}", "yellow")


def _wrapped(words: str, lead: str, style: str) -> list[Text]:
    return [
        Text(line, style)
        for line in textwrap.wrap(words, WIDTH, initial_indent=lead.ljust(12), subsequent_indent=" " * 12)
    ]


def unfinished(box: Box) -> Iterator[str]:
    """The decks that the owner has begun, but where stand-ins are left: perhaps a card was missed."""
    for deck in box.decks:
        copies = Counter[str]()
        for value in box.listing:
            copies[value.source] += value.copies * (value.key == deck)
        if copies["mine"] and copies["stand-in"]:
            option = game_option(box.overlay()["game"])
            yield f"{progress(box, deck)}. To enter the rest: advisor cards walk {deck}{option}"


def totals(box: Box) -> Text:
    return Text("\n").join(
        Text.assemble(
            ("  ok   ", "green") if total.found == total.expected else ("  WRONG", "red"),
            f"  {total.found:>2} of {total.expected:>2} {total.label}",
        )
        for total in box.totals()
    )


def _line(sign: str, value: Value, key: str) -> Text:
    lead = Text.assemble(f"{sign} ", (f"{value.source:<10}", STYLES[value.source]), f"{key}  " if key else "")
    text = value.line + f" x{value.copies}" * (value.copies > 1)
    rows = textwrap.wrap(text, max(WIDTH - len(lead), 20), break_on_hyphens=False)
    return lead + ("\n" + " " * len(lead)).join(rows)
