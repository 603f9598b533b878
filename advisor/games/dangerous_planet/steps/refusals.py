"""Words for why the engine does not allow a step. Nothing here decides what is legal."""

from collections.abc import Iterator, Sequence

from advisor.base.errors import IllegalStepError
from advisor.base.names import nearest
from advisor.games.dangerous_planet.codes import NOWHERE, SHUTTLE, Act, Device, Do, Mod, Outcome, Phase, Skill, System
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, SYSTEM_TITLES, skills_text
from advisor.games.dangerous_planet.model.snapshot import HeldTool, Move
from advisor.games.dangerous_planet.model.tunnels import tile_of
from advisor.games.dangerous_planet.steps.notation import AS_EXPECTED, REVEALS, Notation, Noun
from advisor.games.dangerous_planet.steps.parsing import Step, Wanted

_PHASES = {
    Act.OVERRIDE: Phase.OVERRIDE,
    Act.ACCEPT: Phase.OVERRIDE,
    Act.PICK: Phase.PICK,
    Act.CHOOSE: Phase.CHOOSE,
    Act.DISCARD: Phase.DISCARD,
    Act.FIRE: Phase.FIRE,
    Act.HIT: Phase.HIT,
    Act.TILE: Phase.TILE,
    Act.SKILL: Phase.SKILL,
    Act.ALERT: Phase.ALERT,
    Act.UNLOCK: Phase.RELIC,
}
_WAITS = {
    Phase.OVERRIDE: 'the drawn Alert needs "override" or "accept"',
    Phase.PICK: 'a Skill is to be taken: "pick SKILL" or "pick top"',
    Phase.CHOOSE: 'an effect needs its target: "choose TARGET"',
    Phase.DISCARD: 'a card is to be discarded: "discard CARD"',
    Phase.FIRE: 'the Devices are firing: "fire DEVICE LOCATION"',
    Phase.HIT: 'the Bugs are doing damage: "hit TARGET"',
    Phase.TILE: 'a tile has been turned: enter what it shows, as in "tile artifacts 2 near" or "tile nothing"',
    Phase.SKILL: 'a Skill has been drawn: enter it, as in "skill science"',
    Phase.ALERT: 'an Alert has been drawn: enter it, as in "alert bugs 3 nest A"',
    Phase.RELIC: 'a Relic has been unlocked: enter its name or what it does, as in "unlock move +1"',
}
_WAITS_OF = {
    Do.EITHER: 'a card offers two options: "choose first" or "choose second"',
    Do.GLIMPSE: 'a face-down tile is looked at: enter what it shows, as in "tile artifacts 2 near"',
    Do.LOOK_AHEAD: 'the Alerts to come are looked at: enter the next unknown one, as in "alert bugs 3 nest A"',
    Do.DISCARD_AT_RANDOM: 'a Skill is discarded at random: enter it, as in "skill science"',
}
_WHILE_INJURED = (Act.MOVE, Act.KILL, Act.TELEPORT, Act.HEAL, Act.USE, Act.POWER)
_AMONG_BUGS = (Act.KILL, Act.TELEPORT, Act.USE, Act.POWER)
_IN_SHUTTLE = (Act.DRAW, Act.HEAL, Act.REPAIR, Act.RESEARCH, Act.DELIVER)
_SYSTEM_NEEDED = {Act.TELEPORT: System.TELEPORTER, Act.DRAW: System.COMPUTERS}
_SUGGESTIONS = 3


def phase_of(act: Act) -> Phase:
    """The phase in which this kind of move is made."""
    return _PHASES.get(act, Phase.ACTION)


def waiting_for(here: Notation) -> str:
    """What the table needs next, and how to enter it."""
    snapshot = here.snapshot
    if here.phase == Phase.OVER:
        return f"the game is over: it was {'won' if snapshot.outcome == Outcome.WON else 'lost'}"
    if here.phase == Phase.ACTION:
        return f'the {here.scenario.role_names[snapshot.turn]} is taking actions, until "end"'
    if snapshot.agenda[0].do == Do.BY_HAND:
        verb = here.phase.name.lower()
        other = AS_EXPECTED if snapshot.agenda[0].n else "nothing"
        return f'a card is resolved by hand: enter what it did, as in "{verb} bugs 2 nest A" or "{verb} {other}"'
    return _WAITS_OF.get(snapshot.agenda[0].do, _WAITS[here.phase])


def refusal(here: Notation, step: Step, readings: Sequence[Wanted] = ()) -> IllegalStepError:
    if here.phase != phase_of(step.act):
        reason = f"not now; {waiting_for(here)}"
    elif not readings and step.act == Act.POWER:
        reason = "no Relic in play has a power" if step.verb == "relic" else "this Role has no ability to use as a step"
    else:
        reason = next(_reasons(here, readings[0]) if readings else iter(()), "the rules do not allow it now")
    return IllegalStepError(reason + _suggestions(here, step))


def _suggestions(here: Notation, step: Step) -> str:
    steps = [] if here.phase in REVEALS else here.steps()
    alike = [text for text in steps if text.split()[0] == step.verb]
    if not alike and len(steps) > _SUGGESTIONS:
        return f". Legal steps start with: {', '.join(sorted({text.split()[0] for text in steps}))}"
    closest = ", ".join(f'"{text}"' for text in nearest(" ".join(step), alike or steps, _SUGGESTIONS))
    return closest and f". Nearest legal steps: {closest}"


def _reasons(here: Notation, wanted: Wanted) -> Iterator[str]:
    """The likeliest first."""
    if wanted.payment is not None and any(wanted._replace(payment=None).fits(Move.unpack(m)) for m in here.legal):
        yield "those cards are not an exact payment from this hand, after discounts"
    if here.phase == Phase.ACTION:
        yield from _player_reasons(here, wanted)
        yield from _object_reasons(here, wanted)
    else:
        yield from _choice_reasons(here, wanted)
    if here.phase in (Phase.ACTION, Phase.OVERRIDE):
        yield from _cost_reasons(here, wanted)
    if wanted.act == Act.MOVE:
        yield "it is too far, or Bugs or a face-down tile end the move sooner"
    if wanted.act in (Act.USE, Act.POWER):
        yield "it has nothing to act on there, or cannot be used now"


def _player_reasons(here: Notation, wanted: Wanted) -> Iterator[str]:
    snapshot, act = here.snapshot, wanted.act
    member, who = snapshot.crew[snapshot.turn], f"the {here.name(Noun.SEAT, snapshot.turn)}"

    def has(mod: Mod) -> bool:
        return here.scenario.engine.modifier(here.state, snapshot.turn, mod) > 0

    if not snapshot.actions_left and act not in (Act.USE, Act.POWER):
        yield f"{who} has no actions left"
    if not (act == Act.ACTIVATE and has(Mod.REMOTE_ACTIVATE)):
        if snapshot.bugs.get(member.at) and act not in _AMONG_BUGS and not has(Mod.IMMUNE):
            yield f"{who} is among Bugs"
        if member.injured and act not in _WHILE_INJURED:
            yield f"{who} is injured"
    if act in _SYSTEM_NEEDED and _SYSTEM_NEEDED[act] in snapshot.offline:
        yield f"{SYSTEM_TITLES[_SYSTEM_NEEDED[act]]} Offline"
    if act in _IN_SHUTTLE and member.at != SHUTTLE:
        yield f"{who} is not in the Shuttle"
    if act == Act.HEAL and not member.injured:
        yield f"{who} is not injured"
    if act == Act.COLLECT and has(Mod.NO_ARTIFACTS):
        yield f"{who} cannot collect Artifacts"
    if act == Act.POWER and wanted.what in snapshot.powers_used:
        yield "it has been used this turn"


def _object_reasons(here: Notation, wanted: Wanted) -> Iterator[str]:
    snapshot, (act, what, target, _, _) = here.snapshot, wanted
    at = snapshot.crew[snapshot.turn].at
    place = here.name(Noun.LOCATION, at)
    if act in (Act.MOVE, Act.TELEPORT) and target is not None:
        if target != SHUTTLE and tile_of(target) is None:
            yield "nobody may enter a Nest"
        if target == snapshot.crew[snapshot.turn if what is None else what].at:
            yield "the pawn is there already"
        if act == Act.TELEPORT and target != SHUTTLE and tile_of(target) not in snapshot.revealed:
            yield "that tile is face down, and can only be explored on foot"
    if act == Act.KILL and not snapshot.bugs.get(at):
        yield f"there are no Bugs at {place}"
    if act == Act.COLLECT and (what or 1) > (artifacts := snapshot.artifacts.get(at, 0)):
        yield f"{place} has only {artifacts} to collect" if artifacts else f"there are no Artifacts at {place}"
    if act == Act.REPAIR and not any(what in (None, system) for system in snapshot.offline):
        yield "it is not Offline"
    if act == Act.RESEARCH and not any(what in (None, anomaly) for anomaly in snapshot.anomalies):
        yield "no such Anomaly is in play"
    if act == Act.DEPLOY:
        if what in snapshot.devices or what in snapshot.lost_devices:
            yield f"the {DEVICE_TITLES[Device(what)]} has been deployed already"
        if at == SHUTTLE or here.device_here() is not None:
            yield "a Device needs a tunnel location that has none"
    if act == Act.ACTIVATE and (what is None or what != here.device_here()):
        yield f"no such Device is at {place}"
    if act in (Act.GIVE, Act.TAKE, Act.USE) and what is not None:
        yield from _card_reasons(here, target if act == Act.TAKE else snapshot.turn, what)
    if act in (Act.GIVE, Act.TAKE) and what is not None and target is not None:
        system = System.COMM if what < len(Skill) else System.TELEPORTER
        if target == snapshot.turn:
            yield "a card passes between the current player and another"
        if snapshot.crew[target].at != at and system in snapshot.offline:
            yield f"the two are apart, with the {SYSTEM_TITLES[system]} Offline"


def _card_reasons(here: Notation, seat: int | None, card: int) -> Iterator[str]:
    if seat is not None:
        member, (kind, flipped) = here.snapshot.crew[seat], divmod(card - len(Skill), 2)
        if not (member.hand[card] if card < len(Skill) else HeldTool(kind, bool(flipped)) in member.tools):
            yield f"the {here.name(Noun.SEAT, seat)} holds no {here.name(Noun.CARD, card)}"


def _choice_reasons(here: Notation, wanted: Wanted) -> Iterator[str]:
    snapshot = here.snapshot
    if wanted.act == Act.OVERRIDE and snapshot.drawn is not None and wanted.what is not None:
        if here.scenario.rules.cards[snapshot.drawn].override is None:
            yield "this Alert cannot be overridden"
        out_of_turn = here.scenario.engine.modifier(here.state, wanted.what, Mod.OVERRIDE_OUT_OF_TURN) > 0
        if wanted.what != snapshot.turn and not out_of_turn:
            yield f"the {here.name(Noun.SEAT, wanted.what)} cannot override out of turn"
    elif wanted.act == Act.PICK and wanted.what != NOWHERE:
        yield "Internal Sensors Offline" if System.SENSORS in snapshot.offline else "that Skill is not face up"
    elif wanted.act == Act.DISCARD and wanted.what is not None:
        seat = Move.unpack(here.legal[0]).target
        if wanted.target not in (None, seat):
            yield f"it is the {here.name(Noun.SEAT, seat)} who discards"
        yield from _card_reasons(here, seat, wanted.what)
        yield "a Skill must go, not a Tool"
    elif wanted.act == Act.FIRE:
        yield "that Device has no shot left at that target"
    elif wanted.act == Act.HIT:
        yield "no Bug reaches it in this advance"
    elif wanted.act == Act.CHOOSE:
        yield "it is not one of this effect's targets"


def _cost_reasons(here: Notation, wanted: Wanted) -> Iterator[str]:
    if wanted.what is None and wanted.act not in (Act.MOVE, Act.KILL, Act.DRAW, Act.HEAL):
        return
    target = NOWHERE if wanted.target is None else wanted.target
    try:
        cost = here.scenario.engine.price(here.state, Move(wanted.act, wanted.what or 0, target).pack())
    except ValueError:
        return
    if cost.actions > here.snapshot.actions_left:
        yield f"it takes {cost.actions} of the turn's actions, with {here.snapshot.actions_left} left"
    if any(cost.skills) and not any(Wanted(wanted.act, wanted.what).fits(Move.unpack(move)) for move in here.legal):
        yield f"it costs {skills_text(cost.skills)}, more than the hand and its discounts can pay"
