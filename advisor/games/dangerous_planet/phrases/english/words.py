"""A sentence as the grammar sees it: words in one spelling, each with the stems that it answers to."""

import re
from functools import lru_cache
from typing import NamedTuple

NUMBER, PLUS, MINUS, LETTER, WORD = CLASSES = ("<number>", "<plus>", "<minus>", "<letter>", "<word>")

# The only words that may stand anywhere. None of them ever changes what a card does.
EMPTY = {"the", "will", "shall", "also", "simply", "just", "currently", "immediately", "instantly", "now"}
EMPTY |= {"token", "tokens", "marker", "markers", "automatically", "permanently", "successfully", "please", "still"}

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_PAST = "drawn:draw drew:draw built:build taken:take took:take lost:lose sent:send frozen:freeze spent:spend paid:pay"
_PAST += " held:hold given:give got:get overridden:override brought:bring chosen:choose found:find thrown:throw"
_PAST += " driven:drive kept:keep laid:lay dealt:deal slain:slay stood:stand shown:show put:put hit:hit hurt:hurt"
_PAST += " set:set shut:shut"
_IRREGULAR = dict(pair.split(":") for pair in _PAST.split())
_SPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        (r"\(s\)|\b(?:right (?:away|now)|at once|straight away)\b|[\"*\u201c\u201d]", ""),
        (r"[(\[{<]((\d )?(actions?|command|engineering|science|tactical|alien( language)?))[)\]}>]", r" \1 "),
        (r"[(\[{)\]}]|(?<=\s)-+(?=\s)|--+", ","),
        (r"(?<=nests |paths )([a-f]) ?(?:-|through|to) ?([a-f])\b", lambda run: _letters(run[1], run[2])),
        (r"(?<=[0-9])-(?=[0-9])", " to "),
        (r"(?<=\w)-(?=\w)|_", " "),
        (r"&", " and "),
        (r"(?<=\w) ?/ ?(?=turn|action|game)", " per "),
        (r"\b(?:can't|can not|(?:may|must) (?:not|never|no longer)|can (?:never|no longer))\b", "cannot"),
        (r"\b(?:is|are) (?:unable|not (?:allowed|able)) to\b", "cannot"),
        (r"\b(?:won't|will not)", "do not"),
        (r"n't\b", " not"),
        (r"'re\b", " are"),
        (r"\b(?:already )?(was|were)( not)?(?: already)?\b", r"\1\2"),
        (r"\b(it|there|that)'s\b", r"\1 is"),
        (r"'s\b|(?<=s)'", " 's"),
        (r"\b(face(?= up| down)|o(?:ff|n)(?= line)|(?:team|crew)(?= mate| member)|no(?= one)) ", r"\1"),
        (r"\b(light|dark) (?=blue|green|red)", r"\1"),
        (r"\b(bug|artifact|device) (?:token|pawn|miniature|figure)(s?)\b", r"\1\2"),
        (r"\bl(?=[fnt])", "i"),  # a scanner's slips for I, O and 1
        (r"\b0(?=[a-z]{2})", "o"),
        (r"(?<=[a-z] )l(?= [a-z]{3})", "1"),
        (r"\?(?=:)", ""),
        (r"\ban\b", "a"),
        ("\u00d7", "x"),
    )
]


class Word(NamedTuple):
    text: str
    forms: frozenset[str]  # every word and class of the grammar that it answers to
    endings: frozenset[str]  # "s", "ing" and "ed" for its form; "base" for none of them; "," after a pause, else "~"


def read_words(sentence: str) -> tuple[Word, ...]:
    """A comma, a bracket or a dash is no word, but a pause before the next."""
    text, words, pause = sentence.casefold(), [], False
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    for each in re.findall(r"(?<!\w)[+-]?[0-9]+|'s|[^\W\d]+|[0-9]+|\S", text):
        if each != "," and each not in EMPTY:
            words.append(_word(each, pause))
        pause = each == "," or (pause and each in EMPTY)
    return tuple(words)


def _letters(first: str, last: str) -> str:
    return " ".join(map(chr, range(ord(first), ord(last) + 1)))


@lru_cache(maxsize=4096)
def _word(text: str, pause: bool) -> Word:
    text = str(_NUMBERS.index(text)) if text in _NUMBERS else text
    forms, endings = {text, f"{text}!", WORD}, set[str]()
    if re.fullmatch(r"[+-]?[0-9]{1,2}", text):
        forms = {text, {"+": PLUS, "-": MINUS}.get(text[0], NUMBER)}
    elif re.fullmatch("[a-f]", text):
        forms.add(LETTER)
    elif text in _IRREGULAR:
        forms.add(_IRREGULAR[text])
        endings = {"ed", "base"} if _IRREGULAR[text] == text else {"ed"}
    elif text in ("has", "is", "was"):
        forms.add("have" if text == "has" else text)
        endings = {"s"}
    elif ending := re.fullmatch(r"(..+[^s])(s)|(..+)(ing)(?<!bring)|(.+[^e])(ed)", text):
        stem, suffix = filter(None, ending.groups())
        forms |= {stem, re.sub("ie?$", "y", stem)}
        forms |= {re.sub("(?<=[hosx])e$", "", stem)} if suffix == "s" else {f"{stem}e", re.sub(r"(.)\1$", r"\1", stem)}
        endings = {suffix}
    return Word(text, frozenset(forms), frozenset({*(endings or {"base"}), "," if pause else "~"}))
