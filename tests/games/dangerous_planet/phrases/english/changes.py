"""Small changes to a card's text, each of which changes what it says."""

import re

_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_PIECES = r"Bugs?|Devices?|Artifacts?|players?|stacks?(?! of)|Systems?|Nests?|tiles?|Tools?|Alerts?|Anomal(?:y|ies)"
_VERBS = r"add|place|draw|discard|kill|destroy|move|heal|repair|reveal|advance|gain|lose|take|return|collect|activate"

# A pattern, and what may stand in its place.
CHANGES = {
    "number": [
        (r"\b[1-8]\b", lambda found: str(int(found[0]) + 1)),
        (rf"(?i)\b({'|'.join(_NUMBERS)})\b", lambda found: str(_NUMBERS[found[0].lower()] + 1)),
        (rf"\b(?:[Aa]n?|[Aa]ny|[Tt]he|[Aa]ll|[Ee]ach|[Ee]very) (?=(?:\w+ )?(?:{_PIECES}|Skill|card|action)\b)", "5 "),
        (r"(?<=[a-z])(?=\.)", " twice"),
    ],
    "quantity": [
        (rf"\b(?:[Aa]n?|[Oo]ne|[1-9]) (?=(?:\w+ )?(?:{_PIECES}|Skill|card|action)\b)", "every "),
        (rf"\b(?:[Aa]ll|[Ee]ach|[Ee]very) (?=(?:\w+ )?(?:{_PIECES})\b)", "one "),
        (r"(?<!up to )(?<![+-])\b(?=[2-9] )", "up to "),
        (r"\bup to ", ""),
        (r"\b(?:more|extra|additional)\b", "fewer"),
        (r"\b(?:fewer|less)\b", "more"),
        (rf"\b(?=(?:{_PIECES})\b)", "random "),
        (r"(?<!other )\b(?=players?\b)", "other "),
        (rf"\b(?=(?:{_PIECES})\b)", "half "),
    ],
    "place": [
        (r"(?<=Nest |path )[A-E]\b", "F"),
        (r"\bnear\b", "far"),
        (r"\bfar\b", "near"),
        (r"\b(?:nearest|closest)(?: to)?\b", "farthest from"),
        (r"\byour location\b", "an adjacent location"),
        (r"\bthe Shuttle\b", "Nest A"),
        *(
            (rf"\b({_PIECES})(?=[ .,])", rf"\1 {place}")
            for place in ("in your location", "on path E", "within 2 spaces")
        ),
        *((r"(?<=[a-z])(?=\.)", f" {place}") for place in ("in an adjacent location", "on path E", "in the Shuttle")),
    ],
    "may": [
        (rf"(?i)(?:^|(?<=[.:,] ))(?=(?:{_VERBS}) )", "you may "),
        (r"\b(?:may|can)\b", "must"),
        (r"\bmust\b", "may"),
        (rf"\b({_VERBS})s\b", r"may \1"),
        (r"\b(?:is|are)(?= injured)", "may be"),
    ],
    "not": [
        (rf"(?i)(?:^|(?<=[.:,] ))(?=(?:{_VERBS}) )", "do not "),
        (r"\b(is|are|may|must)\b", r"\1 not"),
        (r"\bcannot\b", "can"),
        (r"\b(?:do )?not ", ""),
        (rf"\b({_VERBS})s\b", r"does not \1"),
        (r"\b(?:[Aa]n?|[Aa]ny|[Aa]ll|[Ee]ach|[1-9]) ", "no "),
        (r"\bno ", "a "),
    ],
}


def changed(text):
    """Each text that one change makes of this one, with the kind of the change."""
    for kind, changes in CHANGES.items():
        for pattern, new in changes:
            for found in re.finditer(pattern, text):
                yield (
                    kind,
                    text[: found.start()] + (new(found) if callable(new) else found.expand(new)) + text[found.end() :],
                )
