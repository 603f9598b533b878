"""An owner's key to their own abbreviations, as in "{C} Command, {S} Science" or "cmd = command / sci = science"."""

import re

_ENTRY = re.compile(
    r"(?:(?P<icon>\{[^\s{}]{1,5}\}|\[[^\s\[\]]{1,5}\]|<[^\s<>]{1,5}>) ?(?:=|is |means |:)?|\b(?P<word>[^\W\d]{1,4}) ?=)"
    r" ?(?:an? )?(?P<meaning>[^\W\d][a-zA-Z ]{2,30}?) ?(?=[,;/|.\"[{<\t]|$)"
)
_HEAD = 12  # lines, among which a key stands
_LEAST = 3  # entries in a line of it


def spelled_out(text: str) -> str:
    """Without its key, and with each abbreviation replaced. A bare letter is one only after a number."""
    lines = text.split("\n")
    meanings: dict[str, str] = {}
    for at, line in enumerate(lines[:_HEAD]):
        entries = {each["icon"] or each["word"]: each["meaning"].strip() for each in _ENTRY.finditer(line[:500])}
        if len(entries) >= _LEAST or (entries and re.match(r"(?i)\W*(key|legend|icons|symbols)\b", line)):
            lines[at], meanings = "", meanings | entries
    text = "\n".join(lines)
    return re.sub("|".join(map(_form, meanings)), lambda found: f"[{meanings[found[0]]}]", text) if meanings else text


def _form(short: str) -> str:
    return (
        re.escape(short)
        if not short.isalpha()
        else rf"\b{short}\b"
        if short[1:]
        else rf"(?<=\d){short}\b|(?<=\d ){short}\b"
    )
