"""The game plan's topics, and the habits that a review can name."""

from collections.abc import Iterator, Sequence

from advisor.coaching.coach import Aim, Habit, Reason
from advisor.coaching.futures import Future
from advisor.games.dangerous_planet.coach.outlook import Outlook
from advisor.games.dangerous_planet.codes import SHUTTLE, Act, Device, Outcome
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, NEST_LETTERS
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import player, skills_list
from advisor.text.sentences import listing

HEADINGS = EXPLORING, COLLECTING, TUNNELS, SAVING, DANGER = "Exploring", "Collecting", "Tunnels", "Save up", "Danger"
_LOSSES = {
    Outcome.LOST_HULL: "the Hull falls",
    Outcome.LOST_ARTIFACTS: "too many Artifacts are destroyed",
    Outcome.LOST_BUGS: "the Bug supply runs out",
    Outcome.LOST_ALERTS: "the Alerts run out",
}
_SURVEYED = {Act.TILE, Act.COLLECT, Act.KILL, Act.FIRE, Act.DEPLOY}

HABITS = {
    "unused-actions": Habit("Unused actions", "Before you end a turn, spend what is left on a draw or a better place."),
    "cheap-overrides": Habit("Cheap overrides", "Let a mild Alert happen, and keep the cards for one that hurts."),
    "missed-overrides": Habit(
        "Missed overrides", "Read the face-up Alerts first, and have the cards ready for a bad one."
    ),
    "hoarded-cards": Habit("Hoarded cards", "Spend or pass the Skills that you hold before you draw more."),
    "exploring-late": Habit(
        "Exploring late", "The Alerts are a clock: turn tiles in every turn that has no emergency."
    ),
    "collecting-late": Habit(
        "Collecting late", "Bring in the Artifacts that you can pay for before the Bugs get there."
    ),
    "late-devices": Habit("Late Devices", "Deploy a Device as soon as you can pay: it fires in every turn, for free."),
    "late-repairs": Habit("Late repairs", "A System that is Offline or an Anomaly costs you something in every turn."),
    "bugs-let-through": Habit("Bugs let through", "Look at what the Bugs will reach, and stop them before they do."),
    "injuries": Habit("Injuries", "Step out of the way of Bugs and face-up Alerts, and heal soon."),
    "empty-hands": Habit("Empty hands", "Draw, pass and keep Skills so that the next player can pay."),
    "poor-places": Habit("Poor places", "End each turn with the crew where their next turns begin best."),
}
_BY_KIND = {
    "tile": "exploring-late",
    **dict.fromkeys(("collected", "won"), "collecting-late"),
    "deployed": "late-devices",
    **dict.fromkeys(("online", "anomaly"), "late-repairs"),
    **dict.fromkeys(("game", "hull", "artifact", "device", "bugs"), "bugs-let-through"),
    "injury": "injuries",
    **dict.fromkeys(("hand", "draw", "tools"), "empty-hands"),
    "place": "poor-places",
}


def aims(position: Position, game: Future) -> Iterator[Aim]:
    tunnels, is_saving = position.scenario.tunnels, True
    holders = {device: f"the {DEVICE_TITLES[device]}" for device in position.snapshot.devices}
    for ply in (ply for ply in game.plies if ply.move & 255 in _SURVEYED):
        move, now = Move.unpack(ply.move), position.engine.unpack(ply.state)
        who, at = player(position, now.turn), now.crew[now.turn].at
        match move.act:
            case Act.TILE if now.crew[1:]:
                yield Aim(EXPLORING, f"above all {who}")
            case Act.COLLECT if now.crew[1:]:
                yield from [Aim(COLLECTING, f"above all {who}")] * move.what
            case Act.DEPLOY:
                holders[device := Device(move.what)] = f"a Device from {who}"
                if is_saving and ply.turn:
                    cost, is_saving = skills_list(position.rules.devices[device].cost.skills), False
                    yield Aim(SAVING, f"{cost or 'actions'}, for the {DEVICE_TITLES[device]}")
            case Act.KILL | Act.FIRE:
                if move.act == Act.FIRE:
                    at, who = now.devices[Device(move.what)], holders.get(Device(move.what), "a new Device")
                if at != SHUTTLE:
                    letters = listing(NEST_LETTERS[nest] for nest in tunnels.nests_beyond(tunnels.way(at)[-2]))
                    yield Aim(TUNNELS, f"{who} for {letters}", letters)
    if is_saving and any(ply.move & 255 == Act.COLLECT and ply.turn for ply in game.plies):
        yield Aim(SAVING, "Science, for collecting")
    if loss := _LOSSES.get(position.engine.unpack(game.end.state).outcome):
        yield Aim(DANGER, f"when this crew loses, it is most often because {loss}")


def habits_shown(best: Outlook, played: Outlook, reasons: Sequence[Reason]) -> Iterator[str]:
    """What the table did, where that is plainly a waste, and the chief thing that it missed."""
    if played.unused > best.unused:
        yield "unused-actions"
    if played.overdraws and not best.overdraws:
        yield "hoarded-cards"
    if played.overridden != best.overridden and not (best.unfinished or played.unfinished):
        yield "cheap-overrides" if played.overridden else "missed-overrides"
    else:
        yield from [_BY_KIND[each.kind] for each in reasons if each.kind in _BY_KIND][:1]
