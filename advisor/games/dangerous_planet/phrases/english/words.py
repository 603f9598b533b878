"""A sentence as the grammar sees it: words in one spelling, without those that never change a meaning."""

import re
from typing import NamedTuple

NUMBER, PLUS, MINUS, LETTER = CLASSES = ("<number>", "<plus>", "<minus>", "<letter>")
LIGHT_PAUSE = "("  # a bracket, a dash, or a comma before one of the words below: it may count as a comma, or as nothing

_GOING_ON = "and|or|but|then|unless|if|for|per|to|in|on|at|from|with|within|without|until|when|by|up|as|of"
_DEEDS = "draw|discard|lose|gain|take|move|return|retreat|heal|teleport"
_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]


def _pause(marks: re.Match[str]) -> str:
    """One mark for a run of them."""
    return f" {marks[1] or (',' if ',' in marks[0] else LIGHT_PAUSE)} "


def _joined(found: re.Match[str]) -> str:
    return "teammate" if found[0].endswith("mate") else found[0].replace(" ", "")


def _letters(run: re.Match[str]) -> str:
    """Spells out "A through C"."""
    return " and ".join(map(chr, range(ord(run[1]), ord(run[2]) + 1)))


def _difference(found: re.Match[str]) -> str:
    """Makes "+1 action" of "2 actions instead of 1"."""
    return f"{found[1]} {int(found[2]) - int(found[4]):+}{found[3]}"


_RESPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"\(s\)|[\"*\u201c\u201d]", ""),
        (r"[(\[{)\]}]|(?<=\s)-+(?=\s)|--+", " ( "),
        (r"(?<=nests |paths )([a-f]) ?(?:-|through|to) ?([a-f])\b", _letters),
        (r"(?<=\w)-(?=\w)|_", " "),
        (r"&", " and "),
        (r"(?<=\w) ?/ ?(?=turn|action)", " per "),
        (r"\b(?:can't|can not|(?:may|must) (?:not|never|no longer)|can (?:never|no longer))\b", "cannot"),
        (r"\b(?:is|are) (?:unable|not (?:allowed|able)) to\b", "cannot"),
        (r"\b(?:won't|will not)", "do not"),
        (r"n't\b", " not"),
        (r"'re\b", " are"),
        (r"\bit's\b", "it is"),
        (r"'s\b|(?<=s)'", " 's"),
        (r"\b(face) (up|down)\b|\b(off|on) (line)\b|\b(team|crew) ?mate", _joined),
        (r"\b(bug|artifact|device) (?:token|pawn)(s?)\b", r"\1\2"),
        # After "each player is ...", a verb with no -s is an order to the reader.
        (
            r"(\b(?:player|everyone|everybody)\b(?:(?!\b(?:who|that|must|may|can|will)\b).)*?"
            rf" (?:is|(?:become|suffer|{_DEEDS})s) (?:(?!\b(?:they|must|may|can|will|you)\b).)*?\b(?:then|and) )"
            rf"(?=(?:{_DEEDS}) )",
            r"\1you ",
        ),
        (r"\b(?:the|must|will|shall|also|simply|just|currently|tokens?|markers?|immediately|instantly)\b", ""),
        (r"\b(?:right away|at once|right now|(?<!from )now)\b", ""),
        (r"\ban\b", "a"),
        (rf"\b(?:{'|'.join(_NUMBERS)})\b", lambda found: str(_NUMBERS.index(found[0]))),
        (r"(?<=[0-9]) ?[x\u00d7](?!\w)", ""),
        (
            r"\b(costs?|requires?|takes?|moves?|kills?|draws?|advances?|ha(?:s|ve)|gets?|holds?|by) +"
            r"(?:up to +)?([0-9])"
            r"((?: +[a-z]+){0,7}?) *,? +(?:instead of|rather than) +(?:usual +|normal +)?([0-9])\b",
            _difference,
        ),
        # "1 action less" is "1 less action", but "2 spaces farther from the Shuttle" is a direction.
        (
            r"\b([0-9]+|a) +((?:space|location|step|action|card|bug|skill|command|engineering|science|tactical)s?"
            r"(?: +cards?)?) +(more|extra|less|fewer|farther|further)\b(?! +(?:from|away|back|down))"
            r"(?: +than +(?:usual|normal))?",
            r"\1 \3 \2",
        ),
    )
]


class Word(NamedTuple):
    text: str  # what a class gives to a draft: the digits of a number, or a Nest's letter
    forms: frozenset[str]  # every word of the grammar that it answers to


def read_words(sentence: str) -> list[Word]:
    text = sentence.casefold()
    for pattern, spelling in _RESPELLINGS:
        text = pattern.sub(spelling, text)
    text = re.sub(r"[,(][\s,(]*(:?)[\s,(]*", _pause, text).strip(" ,(")
    text = re.sub(rf", (?= *(?:{_GOING_ON})\b)", "( ", text)
    return [_word(each) for each in re.findall(r"(?<!\w)[+-]?[0-9]+|'s|[^\W\d]+|[0-9]+|\S", text)]


def _word(text: str) -> Word:
    if text == LIGHT_PAUSE:
        return Word(text, frozenset(","))
    if re.fullmatch(r"[+-]?[0-9]{1,2}", text):
        return Word(text.lstrip("+-"), frozenset({{"+": PLUS, "-": MINUS}.get(text[0], NUMBER), text}))
    if re.fullmatch("[a-f]", text):
        return Word(text.upper(), frozenset({LETTER, text}))
    forms = {text, f"{text}!", "have" if text == "has" else text}
    if len(text) > 3 and text.endswith("s"):
        forms |= {text[:-1], re.sub("ies$", "y", text), re.sub("(?<=[hosx])es$", "", text)}
    if len(text) > 4 and text.endswith("ing"):
        forms |= {text[:-3], f"{text[:-3]}e", re.sub(r"(.)\1ing$", r"\1", text)}
    return Word(text, frozenset(forms))
