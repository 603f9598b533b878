"""Words for why the engine does not allow a step. The engine gives the reason."""

from collections.abc import Sequence

from advisor.base.errors import IllegalStepError
from advisor.base.names import nearest
from advisor.games.dangerous_planet.codes import MAX_HAND, MAX_POWERS, NOWHERE, Act, Device, Do, Outcome, Phase, Why
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, Noun, skills_text
from advisor.games.dangerous_planet.model.rules import NO_SKILLS
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.phrases.compounds import options_of
from advisor.games.dangerous_planet.phrases.plain_effects import effect_words
from advisor.games.dangerous_planet.scenario.compiled import tool_of
from advisor.games.dangerous_planet.steps.notation import AS_EXPECTED, REVEALS, Table
from advisor.games.dangerous_planet.steps.parsing import TypedStep, Wanted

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
    Act.TOOL: Phase.TOOL,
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
    Phase.TOOL: 'a Tool has been drawn: enter its name, as in "tool grenade", or "tool NAME = TEXT" for a new one',
}
_WAITS_OF = {
    Do.GLIMPSE: 'a face-down tile is looked at: enter what it shows, as in "tile artifacts 2 near"',
    Do.LOOK_AHEAD: 'the Alerts to come are looked at: enter the next unknown one, as in "alert bugs 3 nest A"',
    Do.DISCARD_AT_RANDOM: 'a Skill is discarded at random: enter it, as in "skill science"',
    Do.UP_TO: 'an effect needs its amount: "choose NUMBER"',
}
REASONS = {
    Why.NO_ACTIONS: "{you} has no actions left",
    Why.AMONG_BUGS: "{you} is among Bugs",
    Why.INJURED: "{you} is injured",
    Why.FORBIDDEN: "a card in play forbids it",
    Why.TELEPORTER_OFFLINE: "Teleporter Offline",
    Why.COMPUTERS_OFFLINE: "Computers Offline",
    Why.SENSORS_OFFLINE: "Internal Sensors Offline",
    Why.NOT_IN_SHUTTLE: "{you} is not in the Shuttle",
    Why.NOT_INJURED: "{you} is not injured",
    Why.NO_COLLECTING: "{you} cannot collect Artifacts",
    Why.NO_BUGS: "there are no Bugs at {place}",
    Why.NO_SKILLS_LEFT: "there is no Skill left to draw",
    Why.NO_ROOM: "a Device needs a tunnel location that has none",
    Why.NO_SITE: "{you} cannot deploy a Device there",
    Why.NO_INJURY: "it is offered when its holder would be injured",
    Why.NOTHING_CARRIED: "{you} carries no Artifacts",
    Why.NO_HAULING: "{you} cannot take that Device there",
    Why.IN_A_NEST: "nobody may enter a Nest",
    Why.THERE_ALREADY: "the pawn is there already",
    Why.FACE_DOWN: "that tile is face down, and can only be explored on foot",
    Why.TOO_FAR: "it is too far, or Bugs or a face-down tile end the move sooner",
    Why.NO_ARTIFACTS: "there are no Artifacts at {place}",
    Why.TOO_FEW_ARTIFACTS: "{place} has only {artifacts} to collect",
    Why.NOT_OFFLINE: "it is not Offline",
    Why.NOT_IN_PLAY: "no such Anomaly is in play",
    Why.DEPLOYED_ALREADY: "the {device} has been deployed already",
    Why.NO_DEVICE_HERE: "no such Device is at {place}",
    Why.NOT_HELD: "{holder} holds no {card}",
    Why.SAME_PLAYER: "a card passes between the current player and another",
    Why.APART_WITHOUT_COMM: "the two are apart, with the Comm System Offline",
    Why.APART_WITHOUT_TELEPORTER: "the two are apart, with the Teleporter Offline",
    Why.NO_TOOLS: "that player may not have Tools",
    Why.NOT_YOUR_POWER: "{you} does not have that power",
    Why.USED: "it has been used as often as it may be",
    Why.NO_TARGET: "it has nothing to act on there, or cannot reach that far",
    Why.NO_OVERRIDE: "this Alert cannot be overridden",
    Why.NO_ALERT: 'it is for the Alert that is drawn after "end"',
    Why.OUT_OF_TURN: "{payer} cannot override out of turn",
    Why.NOT_FACE_UP: "that Skill is not face up",
    Why.OTHER_HAND: "it is {holder} who discards",
    Why.NOT_A_SKILL: "a Skill must go, not a Tool",
    Why.NO_SHOT: "that Device has no shot left at that target",
    Why.OUT_OF_HARM: "no Bug reaches it in this advance",
    Why.NOT_A_CHOICE: "it is not one of this effect's targets",
    Why.TOO_FEW_ACTIONS: "it takes {actions} of the turn's actions, with {left} left",
    Why.TOO_FEW_SKILLS: "it costs {skills}, more than the hand and its discounts can pay",
    Why.WRONG_CARDS: "those cards are not an exact payment from this hand, after discounts",
}
_SUGGESTIONS = 3


def phase_of(act: Act) -> Phase:
    """The phase in which this kind of move is made."""
    return _PHASES.get(act, Phase.ACTION)


def option_words(here: Table) -> list[str]:
    """What the two options of the waiting EITHER or ESCAPE do."""
    agenda = here.snapshot.agenda
    if (trigger := here.engine.escape(here.state)) is None:
        return list(map(effect_words, options_of(tuple(agenda))))
    who = f"the {here.scenario.role_names[agenda[0].arg]}"
    scenario, card = here.scenario, trigger - MAX_POWERS
    if card < 0:
        effect, use = scenario.rules.triggers[trigger].effect, ""
    else:
        kind, side = tool_of(card)
        sides = scenario.rules.tools[kind].sides
        effect, use = (
            sides[side].effect,
            f"{'flip' if sides[side + 1 :] else 'discard'} the {scenario.tool_names[kind]}: ",
        )
    instead = effect_words(effect).replace("the current player", who).replace("nothing happens", f"{who} is unhurt")
    return [f"{use}instead of an injury, {instead}", f"{who} does not avoid the injury that way"]


def waiting_for(here: Table) -> str:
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
    if snapshot.agenda[0].do in (Do.EITHER, Do.ESCAPE):
        first, second = option_words(here)
        return f'a card gives a choice: "choose first" ({first}) or "choose second" ({second})'
    return _WAITS_OF.get(snapshot.agenda[0].do, _WAITS[here.phase])


def refusal(here: Table, step: TypedStep, readings: Sequence[Wanted] = ()) -> IllegalStepError:
    uses = (Move(each.act, each.what or 0) for each in readings if each.act in (Act.USE, Act.POWER))
    answers = here.phase == Phase.OVERRIDE and any(here.scenario.power(use).cancels for use in uses)
    if here.phase != phase_of(step.act) and not answers:
        reason = f"not now; {waiting_for(here)}"
    elif not readings and step.act == Act.POWER:
        reason = "no Relic in play has a power" if step.verb == "relic" else "this Role has no ability to use as a step"
    else:
        reason = _reason(here, readings[0])
    return IllegalStepError(reason + _suggestions(here, step))


def _suggestions(here: Table, step: TypedStep) -> str:
    steps = [] if here.phase in REVEALS else [*map(here.spoken, here.moves())]
    alike = [text for text in steps if text.split()[0] == step.verb]
    if not alike and len(steps) > _SUGGESTIONS:
        return f". Legal steps start with: {', '.join(sorted({text.split()[0] for text in steps}))}"
    closest = ", ".join(f'"{text}"' for text in nearest(" ".join(step), alike or steps, _SUGGESTIONS))
    return closest and f". Nearest legal steps: {closest}"


def _reason(here: Table, wanted: Wanted) -> str:
    """Where the step leaves its object open, the reason is that of the one which comes nearest to being legal."""
    engine, act = here.engine, wanted.act
    target, second = (NOWHERE if each is None else each for each in (wanted.target, wanted.second))
    payment = tuple(min(cards, MAX_HAND + 1) for cards in wanted.payment or NO_SKILLS)
    objects: dict[Act, Sequence[int]] = {
        Act.COLLECT: [1],
        Act.REPAIR: sorted(here.snapshot.offline),
        Act.RESEARCH: here.snapshot.anomalies,
        Act.DEPLOY: [device for device in Device if device not in here.snapshot.devices],
    }
    if act == Act.RESEARCH and not here.snapshot.anomalies:  # the game may have none that a move could name
        return REASONS[Why.NOT_IN_PLAY]
    whats = [wanted.what] if wanted.what is not None else objects.get(act) or [0]
    moves = (Move(act, what, target, second, payment) for what in whats)
    why, move = max((engine.refusal(here.state, move.pack()), move) for move in moves)
    return REASONS[why].format(**_details(here, why, move))


def _details(here: Table, why: Why, move: Move) -> dict[str, object]:
    """The names and numbers that this reason mentions."""
    now = here.snapshot
    at = now.crew[now.turn].at
    match why:
        case Why.TOO_FEW_ACTIONS | Why.TOO_FEW_SKILLS:
            cost = here.engine.price(here.state, move.pack())
            return {"actions": cost.actions, "left": now.actions_left, "skills": skills_text(cost.skills)}
        case Why.NOT_HELD | Why.OTHER_HAND:
            holder = {Act.TAKE: move.target, Act.DISCARD: Move.unpack(here.legal[0]).target}.get(move.act, now.turn)
            return {
                "holder": f"the {here.scenario.name(Noun.SEAT, holder)}",
                "card": here.scenario.name(Noun.CARD, move.what),
            }
        case Why.OUT_OF_TURN:
            return {"payer": f"the {here.scenario.name(Noun.SEAT, move.what)}"}
        case Why.DEPLOYED_ALREADY:
            return {"device": DEVICE_TITLES[Device(move.what)]}
    you = f"the {here.scenario.name(Noun.SEAT, now.turn)}"
    return {"you": you, "place": here.scenario.name(Noun.LOCATION, at), "artifacts": now.artifacts.get(at)}
