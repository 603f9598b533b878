"""The catalog as ``advisor cards`` edits it."""

import re
from collections.abc import Sequence
from pathlib import Path

from advisor.base.errors import InputError
from advisor.base.names import fold, split_list
from advisor.cards.box import Box
from advisor.cards.values import Total, key_form
from advisor.gamekit.wording import WordedSchema
from advisor.games.insecta.codes import DAILY, GOODS, INSECT_TOKENS, SIDE, Deck, Do
from advisor.games.insecta.model.grid import NAMES, Grid, read_good, read_terrain
from advisor.games.insecta.phrases import cards, logic

GAME = "insecta"
OFF = "off: "
DECKS = {"challenges": 24, "threats": 12, "destiny": 11, "characters": 7, "gear": 7}  # 3 actions make MAX_CARDS
_NUMBERS = {
    "map.rows": (2, SIDE),
    "map.columns": (2, SIDE),
    "start.column": (1, SIDE),
    "start.water": (1, 20),
    "start.meat": (0, 20),
    "limit.days": (1, DECKS["challenges"] // DAILY),
    "limit.soft": (0, 20),
    "limit.hard": (1, 20),
    "limit.water": (1, 20),
}
_SETS = {"boat.goods": read_good, "map.terrains": read_terrain}


def deck_of(key: str) -> Deck | None:
    return Deck[key.upper()] if key in DECKS else Deck.ACTIONS if key.startswith("action.") else None


def _canonical(key: str, text: str) -> str:
    if key in _NUMBERS:
        low, high = _NUMBERS[key]
        if not (re.fullmatch("[0-9]{1,3}", text) and low <= int(text) <= high):
            raise InputError(f'needs a whole number from {low} to {high}, not "{text[:40]}"')
        return str(int(text))
    if key == "start.backpack":
        goods = [] if fold(text) == "nothing" else sorted(map(read_good, split_list(text, ",")))
        if len(goods) > 20:
            raise InputError("lists more than 20 goods")
        return ", ".join(NAMES[good] for good in goods) or "nothing"
    if key in _SETS:
        named = [_SETS[key](item) for item in split_list(text, ",")]
        if not named or len(set(named)) < len(named):
            raise InputError(f'needs a list with each of them once, such as "{SCHEMA.shipped[0][key][0]}"')
        return ", ".join(NAMES[each] for each in sorted(named))
    if key.startswith("rules."):
        return _rule(key, text)
    cards.read_text(deck_of(key), text)
    return cards.canonical(text)


def _rule(key: str, text: str) -> str:
    """A rule's clauses; with "off: " before them if it is switched off. A shipped rule also takes "on" or "off"."""
    switch, clauses = re.split(r"(?i)^(on|off)\b\s*:?", text)[1:] or ("on", text)
    if not clauses.strip():
        if key not in SCHEMA.shipped[0]:
            raise InputError(f'needs the rule itself, such as "no tipi touches skull", or "{OFF}" and the rule')
        clauses = SCHEMA.shipped[0][key][0].removeprefix(OFF)
    return OFF * (fold(switch) == "off") + logic.compile_rule(key, clauses, "mine", Grid(SIDE, SIDE)).text


def _new_key(typed: str) -> str | None:
    found = re.fullmatch(r"rules[. ]([a-z][a-z0-9-]{0,23})", typed.strip().lower())
    return f"rules.{found[1]}" if found else "terrain.other" if key_form(typed) == key_form("terrain.other") else None


def _phrases(key: str) -> Sequence[str]:
    if key.startswith("rules."):
        return ["on", "off", *logic.EXAMPLES]
    listed = {"start.backpack": NAMES[:GOODS], "boat.goods": NAMES[:GOODS], "map.terrains": NAMES}
    return () if key in _NUMBERS else listed.get(key) or cards.examples(deck_of(key))


def _totals(box: Box) -> Sequence[Total]:
    needed = DAILY * int(box.values["limit.days"][0])
    insects = sum(Do.INSECT in cards.read_text(Deck.THREATS, card.text).kinds for card in box.deck("threats"))
    return [
        Total("Challenges for the days", needed, min(needed, len(box.deck("challenges"))), "enter more of them"),
        Total("Insect cards", INSECT_TOKENS, insects),
    ]


_SECTIONS = {
    "gear": ("equipment",),
    "rules": ("logic rules",),
    "action": ("general actions",),
    "start": ("set-up", "setup"),
    **dict.fromkeys(("terrain", "night", "map", "boat", "limit"), ()),
}
_REFERENCE = Path(__file__).with_name("reference.toml")
_WORDINGS = {
    r"(\d+) any\b": r"\1 of any good",
    r"^(\d) paths?, pay": r"\1 tokens fill it; to meet it, pay",
    r"^(\d) paths?\b": r"\1 tokens fill it",
    r", then ": "; reward: ",
    r", else ": "; penalty: ",
    r"\bexhaust\b": "exhaust this card",
    r"(\d points?)": r"worth \1 if kept",
    r"\bmonster, pay ([^,]+)": r"a Monster (to remove it, pay \1)",
    r"\bkill monster": "discard a Monster",
    r"\bnightly\b": "every night,",
    r"\balways ": "while in play, ",
    r"(?<![\d] )(?<!an )\binsect\b": "1 insect",
    r"(?<!move )(?<!shoo )(?<!kill )\b(\d insects?)": r"place \1",
    r"\bshoo (\d insects?)": r"move \1 to covered Paths",
    r"(insects?|paths?|or) (west|east|north|south|centre)\b": r"\1 toward the \2",
    r"\bclear path\b": "clear a Path",
    r"(?<!remove )\btoken\b": "put a token on the Challenge",
    r"\bremove token": "take a token off the Challenge",
    r"\branidae": "turn the Ranidae face up",
    r"\bcalm": "distract the Ranidae",
    r"\bthreat": "draw a Threat",
    r"\bdestiny": "draw a Destiny card",
    r"\blook(?! far)": "look under any token",
    r"\blook far": "look under a far token",
    r"\bscout": "explore over one Path",
    r"\btrade": "swap one good for another",
    r"\bfire": "spare the crew tonight's nightly effects",
    r"(?<!a )\bshelter": "build a Shelter on a free Mushroom Field",
    r"\brefresh": "ready the exhausted cards",
    r"\banother turn": "take another turn",
}
SCHEMA = WordedSchema(
    GAME, _REFERENCE, DECKS, _canonical, _new_key, _phrases, _totals, sections=_SECTIONS, wordings=_WORDINGS
)
