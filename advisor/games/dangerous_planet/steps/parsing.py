"""From the text of a step to the legal move that it means. Lenient about spelling, but it never guesses."""

import re
from typing import NamedTuple

from advisor.base.errors import AmbiguousStepError, InputError, MalformedStepError
from advisor.base.names import fold, look_up
from advisor.games.dangerous_planet.codes import NOWHERE, Act, Do, Phase, Scope, Skill, Victim
from advisor.games.dangerous_planet.model.names import Noun, parse_skills
from advisor.games.dangerous_planet.model.rules import Skills
from advisor.games.dangerous_planet.model.snapshot import HeldTool, Move
from advisor.games.dangerous_planet.scenario.compiled import tool_of
from advisor.games.dangerous_planet.steps.notation import OBJECTS, Table, target_noun
from advisor.games.dangerous_planet.steps.scanner import EITHER_SIDE, Words, step_words

MAX_STEP_LENGTH = 400
_UNSPOKEN = (Act.POWER, Act.SHOW_SKILL, Act.SHOW_ALERT)
VERBS = {act.name.lower(): act for act in Act if act not in _UNSPOKEN} | {"ability": Act.POWER, "relic": Act.POWER}
_PAID = (Act.COLLECT, Act.DRAW, Act.HEAL, Act.REPAIR, Act.RESEARCH, Act.DEPLOY, Act.USE, Act.POWER, Act.OVERRIDE)
_NAMING = (Act.USE, Act.POWER, Act.GIVE, Act.TAKE, Act.RESEARCH, Act.CHOOSE)
_MOST_SHOWN = 6


class TypedStep(NamedTuple):
    """A step as typed, cut after its verb."""

    verb: str
    rest: str

    @classmethod
    def read(cls, text: str) -> "TypedStep":
        if len(text) > MAX_STEP_LENGTH:
            raise MalformedStepError(f"a step has at most {MAX_STEP_LENGTH} characters")
        verb, rest = (*re.split(r"[\s_-]+", text.strip(), maxsplit=1), "")[:2]
        if not verb:
            raise MalformedStepError('the step is empty; "end" ends the turn')
        try:
            look_up("step", verb, VERBS)
        except InputError as error:
            raise MalformedStepError(error.faults) from None
        return cls(fold(verb), rest)

    @property
    def act(self) -> Act:
        return VERBS[self.verb]


class Wanted(NamedTuple):
    """The fields of a move that a step gives. None leaves one open."""

    act: Act
    what: int | None = None
    target: int | None = None
    second: int | None = None
    payment: Skills | None = None

    def fits(self, move: Move) -> bool:
        return all(wanted in (None, field) for wanted, field in zip(self, move, strict=True))


def parse(here: Table, step: TypedStep) -> list[Wanted]:
    """What a step other than a reveal or a volley may mean. Raises ``MalformedStepError``."""
    if step.act in _NAMING:  # a name may look like anything, so the advisor's own spelling is looked for first
        typed = step_words(f"{step.verb} {step.rest}")
        if spelled := [move for move in here.legal if move & 255 == step.act and step_words(here.step(move)) == typed]:
            return [Wanted(*Move.unpack(move)) for move in spelled]
    words = Words(here.scenario, step.rest)
    payment = _read_payment(words) if step.act in _PAID else None
    readings = _read_power(here, step, words) if step.act == Act.POWER else [_read(here, step.act, words)]
    words.finish()
    return [wanted._replace(payment=payment) for wanted in readings]


def parse_volley(here: Table, step: TypedStep) -> tuple[int, list[int]]:
    """The Device and the targets of a ``fire`` step."""
    words = Words(here.scenario, step.rest)
    device, targets = words.need(Noun.DEVICE), []
    while words:
        targets.append(words.need(Noun.LOCATION))
    return device, targets


def find(here: Table, readings: list[Wanted]) -> int | None:
    """The legal move that fits, paid in the first way unless the step says how. Raises ``AmbiguousStepError``."""
    found: dict[tuple[int, ...], int] = {}
    act = readings[0].act if readings else None
    for packed in here.legal:
        if packed & 255 == act:
            move = Move.unpack(packed)
            if any(wanted.fits(move) and (wanted.second or not move.lesser_amount) for wanted in readings):
                found.setdefault((move.what, move.target, move.second), packed)
    if len(found) > 1:
        steps = [f'"{here.spoken(here.step(move))}"' for move in list(found.values())[:_MOST_SHOWN]]
        more = f" and {len(found) - _MOST_SHOWN} more" if len(found) > _MOST_SHOWN else ""
        raise AmbiguousStepError(f"say which: {', '.join(steps)}{more}")
    return next(iter(found.values()), None)


def _read_payment(words: Words) -> Skills | None:
    text = words.split_off("with")
    if text == "":
        raise MalformedStepError('the cards are missing after "with", as in "with TT"')
    try:
        return None if text is None else parse_skills(text)
    except InputError as error:
        raise MalformedStepError(error.faults) from None


def _read(here: Table, act: Act, words: Words) -> Wanted:
    snapshot = here.snapshot
    match act:
        case Act.MOVE:
            hauled = _read_hauled(here, words)
            return Wanted(act, None, words.need(Noun.LOCATION), hauled)
        case Act.TELEPORT:
            hauled = _read_hauled(here, words)
            seat, location = words.take(Noun.SEAT), words.take(Noun.LOCATION)
            if location is None:
                raise words.refusal(*([Noun.SEAT] if seat is None and words else []), Noun.LOCATION)
            return Wanted(act, snapshot.turn if seat is None else seat, location, hauled)
        case Act.COLLECT if words:
            counts = {str(count): count for count in range(1, 100)}
            count = words.take_from(counts | {"all": snapshot.artifacts.get(snapshot.crew[snapshot.turn].at, 0)})
            if count is None:
                raise MalformedStepError('say how many Artifacts, as in "collect 2"')
            return Wanted(act, count)
        case Act.GIVE | Act.TAKE:
            return _read_passing(here, act, words)
        case Act.ACTIVATE if not words:
            return Wanted(act, here.device_here())
        case Act.RESEARCH if words:
            words.take_from({"anomaly": 0})
            return Wanted(act, words.need(Noun.ANOMALY))
        case Act.DEPLOY if words:
            deployed, site = words.need(Noun.DEVICE), words.take(Noun.LOCATION)
            return Wanted(act, deployed, NOWHERE if site in (None, snapshot.crew[snapshot.turn].at) else site)
        case Act.REPAIR | Act.ACTIVATE if words:
            return Wanted(act, words.need(OBJECTS[act]))
        case Act.USE:
            card = words.take(Noun.CARD)
            if card is None or card < len(Skill):
                raise words.refusal(Noun.TOOL_KIND) if card is None else MalformedStepError("a Skill is not a Tool")
            return _with_targets(here, Wanted(act, _held(here, snapshot.turn, card)), words)
        case Act.CHOOSE:
            return _with_targets(here, Wanted(act), words)
        case Act.OVERRIDE:
            return Wanted(act, words.need(Noun.SEAT) if words else snapshot.turn)
        case Act.PICK:
            top = words.take_from({"top": NOWHERE, "deck": NOWHERE})
            if (skill := words.take(Noun.SKILL) if top is None else top) is None:
                raise words.refusal(Noun.SKILL, more=("top",))
            return Wanted(act, skill)
        case Act.DISCARD:
            seat = None if words.is_one(Noun.CARD) else words.take(Noun.SEAT)
            holder = Move.unpack(here.legal[0]).target if here.phase == Phase.DISCARD else snapshot.turn
            return Wanted(act, _held(here, holder, words.need(Noun.CARD)), seat)
        case Act.HIT:
            return _read_victim(words)
    return Wanted(act)


def _read_hauled(here: Table, words: Words) -> int:
    if (text := words.split_off("with")) is None:
        return NOWHERE
    rest = Words(here.scenario, text)
    device = rest.need(Noun.DEVICE)
    rest.finish()
    return device


def _read_passing(here: Table, act: Act, words: Words) -> Wanted:
    """Either order: ``give Soldier command`` or ``give command to Soldier``."""
    seat = words.take(Noun.SEAT)
    card = words.take(Noun.CARD)
    if card is None:
        raise words.refusal(*([Noun.SEAT] if seat is None else []), Noun.CARD)
    seat = words.need(Noun.SEAT) if seat is None else seat
    return Wanted(act, _held(here, here.snapshot.turn if act == Act.GIVE else seat, card), seat)


def _held(here: Table, seat: int, card: int) -> int:
    """A Tool named without its side is on side A, unless its holder has it only on side B."""
    if card < EITHER_SIDE:
        return card
    card -= EITHER_SIDE
    kind, tools = tool_of(card).kind, here.snapshot.crew[seat].tools
    return card + (HeldTool(kind, False) not in tools and HeldTool(kind, True) in tools)


def _read_victim(words: Words) -> Wanted:
    things = {"hull": Victim.HULL, "shuttle": Victim.HULL, "artifact": Victim.ARTIFACT, "device": Victim.DEVICE}
    if (victim := words.take_from(things)) is not None:
        return Wanted(Act.HIT, victim)
    for victim, noun in ((Victim.PLAYER, Noun.SEAT), (Victim.DEVICE, Noun.DEVICE)):
        if (target := words.take(noun)) is not None:
            return Wanted(Act.HIT, victim, target)
    raise words.refusal(Noun.SEAT, Noun.DEVICE, more=("hull", "artifact"))


def _read_power(here: Table, step: TypedStep, words: Words) -> list[Wanted]:
    """The power's own word may be left out, and the name of a Relic with one power may stand for it."""
    scenario = here.scenario
    powers = {index: label for index, (kind, label) in here.power_labels.items() if kind == step.verb}
    names: dict[str, int] = {}
    for index, label in powers.items():
        relic = scenario.relics[scenario.power_owner(index)[1]] if step.verb == "relic" else None
        aliases = [relic.name] if relic and len(relic.trait.powers) == 1 else []
        names |= {fold(name.replace(",", " ")): index for name in (*aliases, label)}
    if (named := words.take_from(names)) is not None:
        return [_with_targets(here, Wanted(Act.POWER, named), words)]
    if len(powers) == 1 or not words:
        return [_with_targets(here, Wanted(Act.POWER, index), words) for index in powers]
    if powers:
        raise MalformedStepError(f"say which: {', '.join(f'{step.verb} {label}' for label in powers.values())}")
    words.discard_rest()
    return []


def _with_targets(here: Table, wanted: Wanted, words: Words) -> Wanted:
    op = here.first_op(Move(wanted.act, wanted.what or 0))
    if op is None and wanted.act == Act.CHOOSE:
        words.discard_rest()  # nothing waits to be chosen, and that is the fault to report
    if op is None or not words:
        return wanted
    if wanted.act != Act.CHOOSE and words.is_one(Noun.AMOUNT):
        amount = words.need(Noun.AMOUNT)
        return wanted if amount == op.n else wanted._replace(target=NOWHERE, second=amount)
    target = words.need(noun := target_noun(op))
    if noun == Noun.CARD:
        target = _held(here, op.arg if op.scope == Scope.SEAT else here.snapshot.turn, target)
    return wanted._replace(
        target=target, second=words.need(Noun.LOCATION) if words and op.do in (Do.LURE, Do.PULL, Do.PUSH) else None
    )
