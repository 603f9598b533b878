"""System cards and the back of a Role card. They give costs and amounts, and else restate rules that the engine has.

Such a sentence is taken only if every word of it belongs to that rule, and it denies just what the rule denies.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from advisor.games.dangerous_planet.codes import MAX_HAND
from advisor.games.dangerous_planet.model.names import cost_text
from advisor.games.dangerous_planet.model.rules import Cost
from advisor.games.dangerous_planet.phrases.english.cards import cost_of
from advisor.games.dangerous_planet.phrases.english.grammar import parse
from advisor.games.dangerous_planet.phrases.english.scene import need
from advisor.games.dangerous_planet.phrases.english.tree import Deed, Thing
from advisor.games.dangerous_planet.phrases.english.values import Values
from advisor.games.dangerous_planet.phrases.english.words import NUMBER, Word, read_words

DIFFERS = "the advisor cannot follow this, since it plays that rule in another way"


class Rule(NamedTuple):
    signs: str  # a sentence that states it has one word of each group; "," parts the groups
    words: str
    denies: str = ""  # a sentence with a "not" must have one of these
    counted: str = ""  # the nouns whose number is the value of ``key``, or else must be ``number``
    key: str = ""
    number: int = 1
    cost: str = ""  # the key of its cost
    when_injured: bool = False
    offline: str = ""  # more words for the Offline side


_PASSING = "give take trade pass transfer exchange share send hand receive swap"
_OTHERS = "player crew crewmember teammate member pawn other another anyone them between each 's their willing"
_ALWAYS = """always passive on active ability keep kept are remain stay lie be revealed faceup visible show see
display play lay laid place turn flip reveal refill replace replenish after each when whenever deck top row they
them"""
SYSTEMS = {
    "teleporter": Rule(
        "teleport move send place beam put transport pass give transfer trade, location tile space anywhere tool",
        f"{_PASSING} {_OTHERS} yourself including member on tool card space tile tunnel shuttle revealed explored"
        " faceup network board onto directly choice wherever regardless distance back already instead been transfer",
        "unexplored unrevealed facedown nest",
        cost="teleporter.actions",
        when_injured=True,
        offline="walk foot everyone everybody travel",
    ),
    "comm": Rule(
        "trade transfer exchange share pass swap move send take, skill card",
        f"{_PASSING} {_OTHERS} regardless distance wherever they matter where yourself tunnel network board were"
        " as if same need up number consent permission",
        "tool same share matter",
        "skill card",
        "comm.cards",
        cost="comm.actions",
        offline="face person together share",
    ),
    "computers": Rule(
        "draw take gain, skill card",
        "deck top faceup internal sensor row either each hand into if",
        counted="skill card",
        key="computers.draw",
        cost="computers.cost",
    ),
    "medical": Rule(
        "heal stand remove recover",
        "yourself injury pawn up back upright always available longer if on board printed card",
        "offline longer card damaged",
        cost="heal",
        when_injured=True,
    ),
    "scanners": Rule(
        "alert, faceup visible see show reveal look display",
        f"{_ALWAYS} next upcoming card draw first order at ahead coming from wait beside",
        counted="alert card",
        number=2,
        when_injured=True,
        offline="facedown resolve keeping their already still until new hidden blind longer unseen those",
    ),
    "sensors": Rule(
        "faceup visible these row",
        f"{_ALWAYS} skill card player draw take choose pick instead computer those among either would rather than"
        " next near any choice time 1 as well",
        counted="skill card faceup row",
        number=3,
        when_injured=True,
        offline="facedown blind longer until new discard",
    ),
}
_HERE = "location space here same own current where stand"
ACTIVITIES = (
    Rule("kill fight attack squash return, bug", f"{_HERE} supply", counted="bug", key="kills", when_injured=True),
    Rule(
        "collect pick add move, artifact",
        f"{_HERE} up number more extra additional per each apiece plus take add track",
    ),
    Rule(
        "deploy build place, device",
        f"{_HERE} see its their listed shown printed tunnel tile on plus skill varies reference put 's",
    ),
    Rule("activate fire operate, device", f"{_HERE} manually hand"),
    Rule(
        f"{_PASSING}, card skill",
        f"{_PASSING} {_OTHERS} {_HERE} tool up who sharing number consent permission",
        "",
        "card skill",
        "pass.cards",
    ),
    Rule("repair fix flip, system", "offline shuttle see its listed shown printed on side card plus skill only"),
    Rule("research discard, anomaly", "shuttle see its listed shown printed on card plus skill only", cost="research"),
    Rule(
        "move walk go",
        "location space up pawn tunnel along adjacent reveal facedown hidden unexplored tile enter",
        "",
        "location space",
        "move",
        when_injured=True,
    ),
    Rule("use, system", "online shuttle see its card only"),
    Rule("use, tool", "", cost="tool-use.actions", when_injured=True),
    Rule("override, alert", "end turn drawn usually", "action"),
)
_COMMON = """must a you your may can to or and from of in at with for by this it that is be are has any use usable
work available spend pay cost online side system ability effect per location ok okay even while symbol icons icon
always on yes do as then : + / . |"""
_DENIALS = {"no", "not", "cannot", "never", "nobody", "noone", "unavailable"}
_HEADING = """= little cross mean bandage where stop if enter location
action activity basic each choose 1 following these all every take turn on marked icon move fight
trade collect operate deploy use repair research see printed listed shown its varies device anomaly card artifact
then bug alert activate advance draw resolve end after pay"""


def _has(words: Sequence[Word], texts: str) -> bool:
    return any(not word.forms.isdisjoint(texts.split()) for word in words)


def _only(words: Sequence[Word], *texts: str) -> bool:
    return all(NUMBER in word.forms or _has([word], " ".join((_COMMON, *texts)).replace(",", " ")) for word in words)


def _take_cost(words: Sequence[Word]) -> tuple[Cost | None, list[Word]]:
    """The actions and the named Skills among the words, and the rest."""
    things, rest, at = list[Thing](), [], 0
    while at < len(words):
        for end in range(min(at + 4, len(words)), at, -1):
            is_denied = at and words[at - 1].text in (*_DENIALS, "without")
            found = [Deed(fields, words[at:end]).cost for _, fields in parse("cost", tuple(words[at:end]))]
            if not is_denied and (
                items := [
                    cost for cost in found if len(cost) == 1 and cost[0].says("name") != (cost[0].kind == "action")
                ]
            ):
                things, at = things + items[0], end
                break
        else:
            rest.append(words[at])
            at += 1
    return cost_of(things) if things else None, rest


class Reminders(Values):
    """A System's card, or with no System the back of a Role card."""

    def __init__(self, system: str) -> None:
        super().__init__()
        self._system, self._is_offline = system, False
        self._rule = SYSTEMS.get(system)
        self._asks_of_injury = False  # in a table's header

    def read(self, sentence: str) -> None:
        if self._asks_of_injury and (answer := sentence.casefold()) in ("yes", "no"):
            sentence = f"injured: {answer}"
        sentence = re.sub(
            r"(?i)^(.*\?:) (y|n)$", lambda found: f"{found[1]} {'yes' if found[2] in 'Yy' else 'no'}", sentence
        )
        self._asks_of_injury |= not self._rule and "injured" in sentence.casefold()
        side = re.match(r"(?i)\W*(?:when |while |if )?[o0](n|ff)-?line\b(?: side)?", sentence) if self._system else None
        self._is_offline = side[1].lower() == "ff" if side else self._is_offline
        cost, words = _take_cost(read_words(sentence[side.end() :] if side else sentence))
        own = f"{self._system} comm station external internal"
        if self._system and cost and (self._is_offline or _has(words, "repair fix")):
            need(
                _only(words, own, "repair fix shuttle flip card back over then offline") and self._system != "medical",
                DIFFERS,
            )
            self.put(f"repair.{self._system}", cost_text(cost))
            return
        rules = [self._rule] if self._system else ACTIVITIES
        stated = [each for each in rules if each and all(_has(words, group) for group in each.signs.split(","))]
        rule = next(iter(stated), None)
        begun = (each for each in rules if each and _has(words[-2:], each.signs.split(",")[0]))  # a name
        self._rule = rule or next(begun, self._rule)
        words = self._without_notes(words)
        denied, known = any(word.text in _DENIALS for word in words), self._rule
        if known and self._is_offline:
            self._offline(known, words, denied, own)
        elif known and denied:
            need(_has(words, f"{known.denies} action cost") and (not cost or self._system == "medical"), DIFFERS)
            need(_only(words, known.signs, known.words, known.denies, own, "action", *_DENIALS), DIFFERS)
        elif rule:
            need(_only(words, rule.signs, rule.words, own, "activity action each"), DIFFERS)
            self._amount(rule, words)
        elif known and self._system and known.cost == "":  # more about the face-up cards
            need(
                _only(words, known.signs, known.words, own) and set(self._counts(known, words)) <= {1, known.number},
                DIFFERS,
            )
        else:
            own += f" {known.words} {known.signs}" if known and (cost or not self._system) else ""
            own += " place put location" * _has(words, "device")
            need(_only(words, own, "always passive on", "" if self._system else _HEADING), DIFFERS)
            need(not any(word.text.isdecimal() and word.text != "1" for word in words), DIFFERS)
        self._price(known if rule or self._system or not _has(words, "each all every") else None, cost, bool(rule))

    def _without_notes(self, words: list[Word]) -> list[Word]:
        """Less what it says of injuries and of where you must be, which has to be as the engine has it."""
        text, rule = " ".join(word.text for word in words), self._rule
        is_remote = self._system not in ("computers", "medical", "")
        if injured := re.search(
            r"((?:not|cannot|no) )?(?:be )?(?:\w*[ea]ble |used? )?(?:even )?(?:while |when |if )?(?:you are )?"
            r"injured(?: : (no))?",
            text,
        ):
            is_healing = self._system == "medical" and not injured[1]
            need(not rule or is_healing or rule.when_injured != bool(injured[1] or injured[2]), DIFFERS)
            text = text.replace(injured[0], "")
        if remote := re.search(r"(?<!to )(?:any location|anywhere|remote(?:ly)?)\b( : no)?", text):
            need(is_remote != bool(remote[1]), DIFFERS)
            text = text.replace(remote[0], "")
        if at_home := re.search(r"shuttle only|(?:only )?(?:while |(?:must )?be )?(?:in|at) shuttle(?: only)?", text):
            need(not is_remote and (self._system or not rule or "shuttle" in rule.words), DIFFERS)
            text = text.replace(at_home[0], "")
        return list(read_words(text))

    def _offline(self, rule: Rule, words: list[Word], denied: bool, own: str) -> None:
        need(
            _only(words, rule.signs, rule.words, rule.offline, own, "only offline repair until here", *_DENIALS),
            DIFFERS,
        )
        if self._system == "sensors" and _has(words, "discard") and not denied:
            self.put("ruling.sensors-offline", "discard")
        else:
            need(denied or _only(words, own) or _has(words, f"only {rule.offline} deck same"), DIFFERS)
        need(set(self._counts(rule, words)) <= {1, rule.number}, DIFFERS)

    @staticmethod
    def _counts(rule: Rule, words: Sequence[Word]) -> Iterator[int]:
        for at, word in enumerate(words):
            if word.text == "number" and rule.key:
                yield MAX_HAND
            elif word.text.isdecimal() and words[at - 1].text != "between":
                need(word.text == "1" or _has(words[max(0, at - 2) : at + 4], rule.counted), DIFFERS)
                yield int(word.text)

    def _amount(self, rule: Rule, words: Sequence[Word]) -> None:
        counts = set(self._counts(rule, words))
        if not rule.key:
            need(counts <= {1, rule.number}, DIFFERS)
            return
        is_range = _has(words, "or") and rule.key == "move"  # "1 or 2 spaces"
        need(len(counts) < 2 or is_range or (rule.key != "computers.draw" and len(counts - {1}) == 1), DIFFERS)
        ones = (after.text == "1" and _has([word], _PASSING) for word, after in pairwise(words))
        need(max(counts, default=1) == 1 or not any(ones), DIFFERS)  # "give 2, or take 1"
        nouns = [word for word in words if _has([word], rule.counted)]
        if counts or (nouns and "s" not in nouns[-1].endings):
            self.put(rule.key, max(counts, default=1))

    def _price(self, rule: Rule | None, cost: Cost | None, is_stated: bool) -> None:
        key = rule.cost if rule else ""
        if key == "tool-use.actions" and is_stated:  # all that the back of a Role card lists costs an action
            cost = cost or Cost(1)
        if cost and key.endswith("actions"):
            need(not any(cost.skills), "the advisor cannot make that cost Skills")
            self.put(key, cost.actions)
        elif cost and key and (self._system or any(cost.skills)):
            self.put(key, cost_text(cost._replace(actions=cost.actions or 1)))
        elif cost:
            paid = {"collect": "1 science", "override": "3 command"}.get(
                rule.signs.replace(",", " ").split()[0] if rule else ""
            )
            need(
                not self._system and cost.actions <= 1 and cost_text(cost._replace(actions=0)) in ("free", paid),
                DIFFERS,
            )
