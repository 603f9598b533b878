"""A catalog, or a change to it, as text in 80 columns and as JSON."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from rich.text import Text

from advisor.cards.box import Box
from advisor.cards.edits import difference
from advisor.cards.file import game_option
from advisor.cards.values import Total, Value, count_confirmed
from advisor.text.layout import WIDTH

STYLES = {"rulebook": "cyan", "review": "magenta", "stand-in": "yellow", "mine": "green"}


def value_data(value: Value) -> dict[str, Any]:
    names = ("topic", "key", "name", "text", "copies", "source")
    return {name: getattr(value, name) for name in names}


def progress_data(box: Box) -> dict[str, int]:
    return dict(zip(("confirmed", "total"), count_confirmed(box.listing), strict=True))


def change_data(before: Box, after: Box) -> dict[str, Any]:
    return {
        "added": [
            value_data(each) | {"words": words_of(after, each)} for each in difference(after.listing, before.listing)
        ],
        "removed": list(map(value_data, difference(before.listing, after.listing))),
    } | progress_data(after)


def listing(box: Box, values: Sequence[Value]) -> Iterator[Text]:
    for topic, group in groupby(values, lambda value: value.topic):
        members = list(group)
        width = 0 if topic in box.decks else max(len(value.key) for value in members)
        lines = (_line(" ", value, value.key.ljust(width) if width else "") for value in members)
        yield Text("\n").join([Text(progress(box, topic), style="bold"), *lines])


def progress(box: Box, topic: str | None = None) -> str:
    confirmed, total = count_confirmed([value for value in box.listing if topic in (None, value.topic)])
    return f"{topic or 'The whole box'}: {confirmed} of {total} confirmed"


def change(before: Box, after: Box, echo: bool = False) -> Text:
    """What came and what went, and any total that this put out of step with the box. ``echo`` adds plain words."""
    added, removed = difference(after.listing, before.listing), difference(before.listing, after.listing)
    lines = []
    for value in added:
        words = words_of(after, value) if echo and value.source == "mine" else ""
        lines += [_line("+", value, value.key), *[read_as(words)] * bool(words)]
    lines += [_line("-", value, value.key) for value in removed]
    lines += [
        Text(f"note: {mismatch(total)}")
        for total, earlier in zip(after.totals(), before.totals(), strict=True)
        if total.found not in (total.expected, earlier.found)
    ]
    return Text("\n").join(lines) or Text("Nothing changed.")


def words_of(box: Box, value: Value) -> str:
    """Empty if the game has no plain words for it."""
    return box.reading(value.key, value.line).words


def read_as(words: str) -> Text:
    return Text(textwrap.fill(words, WIDTH, initial_indent="  Read as:  ", subsequent_indent=" " * 12), "cyan")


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


def mismatch(total: Total) -> str:
    return f"{total.found} {total.label}, and the box has {total.expected}" + f": {total.remedy}" * bool(total.remedy)


def _line(sign: str, value: Value, key: str) -> Text:
    lead = Text.assemble(f"{sign} ", (f"{value.source:<10}", STYLES[value.source]), f"{key}  " if key else "")
    text = value.line + f" x{value.copies}" * (value.copies > 1)
    rows = textwrap.wrap(text, max(WIDTH - len(lead), 20), break_on_hyphens=False)
    return lead + ("\n" + " " * len(lead)).join(rows)
