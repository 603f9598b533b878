"""From drafts to phrases. A draft is phrases, with marks for what one line of the grammar cannot settle:

@nest A             a phrase's ending             @a&@b, @a%@b    one phrase for each; a choice of them
(find ...)@there    a find goes before it         *2              the phrase twice
~                   the subject goes here         @that path      whatever an earlier phrase named
^                   "their", which must be you    "..."           the reason why this cannot be a phrase
"""

import re
from collections.abc import Callable, Sequence
from math import prod

from advisor.base.errors import InputError
from advisor.games.dangerous_planet.codes import MAX_OPS
from advisor.games.dangerous_planet.model.names import NEST_LETTERS, SYSTEM_NAMES
from advisor.games.dangerous_planet.phrases.compounds import effect_text, parse_effect
from advisor.games.dangerous_planet.phrases.faces import USUAL_OVERRIDE
from advisor.games.dangerous_planet.phrases.modifiers import MAX_CHANGE

NO_PHRASE = "the advisor has no effect of that kind"
_YOU = "@current"
_ON_PLAYERS = ("injure", "heal", "return", "retreat", "summon", "teleport")  # and any phrase with a subject
_ON_FOCUS = ("@near", "@far", "@tile", "@this path", "@this nest")
_ONE_BY_ONE = {"@everyone": "each player", "@everyone here": "each player here", "@anyone": "any player"}
_ONE_BY_ONE |= {"@tunnels": "each player tunnels", "@here": "any player here"}
_OPPOSITES = {"injured": "uninjured", "in tunnels": "in shuttle", "offline": "online"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_CHANGED_BY = {"injured": "injure|heal", " in ": "return|retreat|move|teleport", "line": "offline|repair"}
_CHANGED_BY |= {"swarm": "swarm", "bugs": "kill|blast|bugs|move|teleport|return|advance|push"}

_PRICED_IN = {"override": "command", "collect": "science", "research": "science", "repair": "engineering"}
_ONE_ACTION = ("move", "kill", "teleport", "comm", "collect")  # the rulebook gives their cost
_BANS = {"teleport": "teleports", "comm": "comms", "heal": "healing", "collect": "artifacts"}


def one_by_one(who: str) -> str:
    if who.startswith("@path") or who == "@this path":
        return f"(find each player {who[1:]})@there"
    return f"(find {_ONE_BY_ONE[who]})@there" if who in _ONE_BY_ONE else who


def _by(deeds: str, who: str) -> str:
    """Gives the deeds their subject. Where there is a choice, each player makes their own."""
    if re.search(" (or|else) ", deeds) and re.search("&|@others|@shuttle", who := one_by_one(who)):
        return f'"{NO_PHRASE}"'
    first, _, rest = deeds.partition("~")
    return f"{first}~{who}{rest.replace('~', '~@that player')}"


def _with(effect: str, condition: str) -> str:
    """Adds an "if" or a "per" to each phrase, unless an earlier one would change what it asks."""
    phrases = effect.split(", ")
    if re.search(" (or|else) ", effect) or any(changes(phrase, condition) for phrase in phrases[:-1]):
        return f'"{NO_PHRASE}"'
    return ", ".join(f"{phrase} {condition}" for phrase in phrases)


def changes(phrase: str, test: str) -> bool:
    return any(word in test and re.match(verbs, phrase) for word, verbs in _CHANGED_BY.items())


def opposite(test: str, _: str = "") -> str:
    word = next((word for word in sorted(_OPPOSITES, key=len, reverse=True) if test.endswith(word)), None)
    return test.removesuffix(word) + _OPPOSITES[word] if word else f'"{NO_PHRASE}"'


def _nests(letters: Sequence[str]) -> str:
    return "&".join(f"@nest {letter}" for letter in letters)


FILTERS: dict[str, Callable[[str, str], str]] = {
    "by": _by,
    "with": _with,
    "not": opposite,
    "plus": lambda effect, _: effect.replace(", ", " plus "),
    "bonus": lambda rules, _: ", ".join(f"bonus {modifier(rule)}" for rule in re.findall(r"[^; ][^;]*", rules)),
    "nest": lambda place, _: _turned(place, "nest"),
    "path": lambda place, _: _turned(place, "path"),
    "but": lambda letters, _: _nests([letter for letter in NEST_LETTERS if letter not in letters]),
    "other": lambda systems, _: "&".join(f"@{name}" for name in SYSTEM_NAMES.values() if name not in systems),
    "listed": lambda nests, _: _nests(NEST_LETTERS) if nests == "@each nest" else nests,
    "bare": lambda place, _: f'"{NO_PHRASE}"' if re.search("[&(^]|that", place) else place[1:],
    "at": lambda who, _: who if who.startswith("(find player") else f'"{NO_PHRASE}"',
    "usual": lambda change, _: str(sum(USUAL_OVERRIDE) + int(change)),
    "beyond": lambda cost, _: f"{int(cost) - sum(USUAL_OVERRIDE):+}",
    "is": lambda one, other: "" if one == other else f'"{NO_PHRASE}"',
    "again": lambda bugs, place: f"{bugs}, bugs {bugs.split(', ')[-1].split()[1]} {place}",
}


def _turned(place: str, noun: str) -> str:
    """The Nests, or the paths, of some letters, Nests or paths."""
    return re.sub(r"@(this |that |)(?:nest|path)\b", rf"@\1{noun}", re.sub("@(?=[A-F])", "@nest ", place)).replace(
        "@there", f"@this {noun}"
    )


def modifier(draft: str) -> str:
    """Spells out ``ban ACTIVITY``, ``free ACTIVITY``, ``ACTIVITY takes N`` and ``ACTIVITY price WHAT +N``."""
    if ban := re.fullmatch(r"ban (\w+)", draft):
        return f"no {_BANS.get(ban[1], f'{ban[1]}s')}"
    if free := re.fullmatch(r"free (\w+)", draft):
        return (
            f"free {free[1]}s {MAX_CHANGE}" if free[1] in ("teleport", "comm") else f"{free[1]} actions -{MAX_CHANGE}"
        )
    if whole := re.fullmatch(r"(\w+) takes ([0-9]+)", draft):
        if whole[1] not in _ONE_ACTION:
            return '"say how many actions more or fewer than usual"'
        return f"{whole[1]} actions {int(whole[2]) - 1:+}"
    if not (price := re.fullmatch(r"(\w+) price (\w+) (\S+)", draft)):
        return draft
    activity, measure, change = price.groups()
    if measure == "actions":
        return f"{activity} actions {change}"
    return f"{activity} cost {change}" if measure in ("card", _PRICED_IN.get(activity)) else f'"{NO_PHRASE}"'


class _Effect:
    """Writes phrases one by one, and remembers what "they", "there" and "that path" would mean."""

    def __init__(self, actor: bool) -> None:
        self.phrases: list[str] = []
        self._player = _YOU if actor else None
        self._place: str | None = None
        self._found: str | None = None
        self._finds: list[str] = []

    def add(self, draft: str, later: str) -> None:
        copies = prod(map(int, re.findall(r"\*([0-9]+)", draft)))
        if not 1 <= copies <= MAX_OPS:
            raise InputError(f"an effect happens 1 to {MAX_OPS} times on one card")
        if copies > 1 and "@that" in later:
            raise InputError("it is not clear which of them the rest of the text means")
        self._finds = []
        parts = re.split(r"( or | else | plus )", re.sub(r" ?\*[0-9]+", "", draft))
        for at in range(0, len(parts), 2):
            parts[at] = self._phrase(parts[at], " ".join([*parts[at + 1 :], later]), len(parts) > 1)
        if len(self._finds) > 1:
            raise InputError("one phrase can single out only one thing")
        self.phrases += [*self._finds, *filter(None, ["".join(parts)])] * copies

    def _phrase(self, draft: str, later: str, in_option: bool) -> str:
        draft, *condition = re.split(r" (?=per |if )(?![^(]*\))", draft, maxsplit=1)
        if self._player is None and condition and re.search("injured|^if in |among", condition[0]):
            self._player = _YOU  # "If the current player is injured, they ..."
        draft, subject, who = (part.strip() for part in draft.partition("~"))
        start, ending = (*re.split(r"(?=[(@])", draft, maxsplit=1), "")[:2]
        if subject and ending:
            if self._who(who or _YOU, start, later) != _YOU:
                raise InputError("only the current player can do that")
        elif subject or start.startswith(_ON_PLAYERS) or (start.startswith(("move", "actions")) and ending):
            ending = self._who(who or ending or _YOU, start, later)
            ending, who = ending.replace(_YOU, ""), ending
        if not who or (draft.count("@") and subject):
            ending = self._where(ending, start)
        ends = re.split("[&%]", ending.replace("@tile", "@there").replace("@", ""))
        phrases = (" ".join([start.strip(), end, *condition]).strip() for end in ends)
        return (" or " if "%" in ending else " plus " if in_option else ", ").join(phrases)

    def _who(self, who: str, verb: str, later: str) -> str:
        if who == "@another":
            if not verb.startswith("summon"):
                raise InputError('the advisor cannot leave you out of a choice of player; "any player" comes close')
            who = "@anyone"
        if who == "@that player":
            if self._player is None:
                raise InputError("it is not clear which player is meant")
            return self._player
        # A choice, or a group that this phrase moves away, must be held on to if it is spoken of again.
        moved = verb.startswith(("return", "retreat", "summon")) and who not in (_YOU, "@next", "@everyone", "@others")
        if "@that player" in later and (moved or who in ("@anyone", "@here")):
            who = one_by_one(who)
        named = "player" in who
        if "(" in who or who.startswith(("@that", "@this", "@tile", "@path")):
            who = self._where(who, verb)
        self._player = None if moved and not named else who
        return who

    def _where(self, place: str, verb: str) -> str:
        if place.endswith("^") and self._player not in (_YOU, None):
            raise InputError("it is not clear whose place is meant")
        place = place.removesuffix("^")
        if found := re.fullmatch(r"\((find [^)]*)\)(.*)", place):
            ranked = re.sub(
                r"find (.*?) (nearest|farthest|largest|smallest)(?! you| from| nest)", r"find \2 \1", found[1]
            )
            self._found, place = " ".join(ranked.split()), found[2]
            self._finds.append(self._found)
            self._player = "@there" if "player" in self._found else self._player if self._player != "@there" else None
            self._place = "@there"
        elif place.startswith("@that"):
            return self._earlier(place.removeprefix("@that "))
        elif self._found and any(each in place for each in _ON_FOCUS):
            raise InputError("put this before the sentence that singles something out")
        elif place and not verb.startswith(("offline", "repair", "research", "activate")):
            self._place = place
        return place

    def _earlier(self, noun: str) -> str:
        place = self._place or ""
        if noun in ("nest", "path") and re.match(r"@(there|this |nest|path)", place):
            return _turned(place, noun)
        if noun == "place" and re.match(r"@(there|this nest|nest|near|far|here|tile)", place):
            return place
        if noun == "rest" and re.fullmatch(r"(@nest [A-F]&?)+", place):
            return FILTERS["but"](place, "")
        if noun in ("stack", "device") and place == "@there" and noun in (self._found or ""):
            return place
        raise InputError(f"it is not clear which {noun} is meant")


def finish(draft: str, *, actor: bool = True) -> list[str]:
    """The phrases of an effect, or an ``InputError`` with the reason. With ``actor``, "they" may be the player."""
    draft = re.sub(r"@it (if (?:already )?(\w+) o)", r"@\2 \1", draft)
    draft = re.sub(r"choose system( \*[0-9]+)?, (offline|repair) @it", r"\2 @any\1", draft)
    draft = re.sub(r"(offline @[^,]*), offline @it$", r"\1", draft)  # "... is damaged. Flip it Offline."
    draft = re.sub(r"choose adjacent, ([^,@]*)@that place", r"\1@adjacent", draft)
    if "if already injured" in draft:
        if re.search(r"(injure ~?|~)(\(|@(?!current|that player))", draft):
            raise InputError("the advisor can ask that only of the current player")
        draft = draft.replace("@that player", _YOU)
    draft = re.sub(
        r"kill all (@adjacent|@within [0-9]+|@anywhere) ~(?:@current)?, injure ~?@that place", r"blast \1", draft
    )
    systems = re.findall(r"offline @(\w+)\b(?![&%]| if already)", draft)
    if "if already it" in draft and len(systems) == 1:
        draft = draft.replace("if already it", f"if already {systems[0]}")
    # What a card asks with "already" is asked before the rest of it happens.
    drafts = sorted(
        (each for each in draft.split(", ") if each != "nothing"), key=lambda each: "if already" not in each
    )
    effect = _Effect(actor)
    for at, each in enumerate(drafts):
        effect.add(each.replace("if already", "if"), ", ".join(drafts[at + 1 :]))
    return [_checked(phrase) for each in effect.phrases for phrase in each.split(", ")]


def _checked(phrase: str) -> str:
    """In the canonical spelling. A find is no effect by itself, so it is left to the check of the whole card."""
    try:
        return (
            phrase
            if phrase.startswith(("find", "by hand", "anomaly", "override", "no override", "research ", "choose"))
            else effect_text(parse_effect(phrase))
        )
    except InputError as error:
        raise InputError(NO_PHRASE if "unknown" in str(error) else error.faults) from None
