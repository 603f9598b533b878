"""A difference in words. Where the steps already say it, the words say what it leads to."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf

from advisor.coaching.coach import Reason
from advisor.coaching.futures import Future
from advisor.games.dangerous_planet.coach.averted import KILLING, SOON, Harms, new_reason, reason_at
from advisor.games.dangerous_planet.coach.differences import differences, tables
from advisor.games.dangerous_planet.coach.openings import PAID, Opening, openings
from advisor.games.dangerous_planet.coach.outlook import Harm, Outlook
from advisor.games.dangerous_planet.coach.prospects import (
    chances_of_artifacts,
    drawn_for,
    nearer_goal,
    nearer_price,
    thinner_tunnel,
)
from advisor.games.dangerous_planet.codes import SHUTTLE, Act, Device, Mod, Skill, System
from advisor.games.dangerous_planet.model.names import DEVICE_TITLES, NEST_LETTERS, SKILL_TITLES, SYSTEM_TITLES, Noun
from advisor.games.dangerous_planet.model.tunnels import near
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.view.descriptions import mention, place, player
from advisor.text.sentences import a_chance, count, listing

FEW_SKILLS = 3
USES = {
    System.TELEPORTER: "teleport",
    System.COMM: "pass Skills from anywhere",
    System.SCANNERS: "see the Alerts coming",
    System.COMPUTERS: "draw Skills",
    System.SENSORS: "take the face-up Skills",
}
DEEDS = {  # for a first hint
    Act.COLLECT: "collect",
    Act.MOVE: "explore",
    Act.KILL: "kill Bugs",
    Act.HEAL: "heal",
    Act.REPAIR: "repair a System",
    Act.RESEARCH: "research an Anomaly",
    Act.DEPLOY: "deploy a Device",
    Act.DRAW: "draw Skills",
    Act.OVERRIDE: "override an Alert",
}


class Comparison:
    """Of our line with theirs. Each kind of difference has a method of its name."""

    def __init__(self, position: Position, ours: Outlook, theirs: Outlook, futures: Sequence[Future]) -> None:
        self._position, self._ours, self._theirs, self._futures = position, ours, theirs, futures
        self._now, self._tunnels = position.snapshot, position.scenario.tunnels
        self._mine, self._other = tables(ours, theirs)
        self._stop, self._harms = ours.stop.snapshot, Harms(position, ours, theirs)

    def reasons(self, trusting: bool = False) -> Iterator[Reason]:
        ours, theirs = self._ours, self._theirs
        if ours.stop.result == "won" != theirs.stop.result:
            gain = f"wins the game, with the last of the {self._position.rules.target} Artifacts"
            yield Reason("won", None, inf, "The game can be won.", gain=gain)
        if ours.stop.result != "playing" or theirs.stop.result == "won":
            return
        is_lost, is_saved = theirs.suffered("game", 1) and not theirs.put_off, not ours.suffered("game", 1)
        if is_lost and (is_saved or ours.put_off):
            yield self._harms.reason(theirs.suffered("game", 1), "keeps the game alive")._replace(worth=inf)
        for kind, subject, worth in differences(self._position, ours, theirs, trusting):
            if reason := getattr(self, f"_{kind}")(subject):
                yield reason._replace(
                    kind=kind, subject=subject if reason.subject is None else reason.subject, worth=worth
                )

    def gains_in_this_turn(self) -> set[str]:
        """Those that let a later step of this turn be made."""
        return {self._sets_up(each) for each in self._openings if each.is_now}

    # What happens in this turn

    def _hull(self, _: None) -> Reason:
        gain = f"leaves the Hull at {self._mine.hull} instead of {self._other.hull}"
        return self._harms.averted(1, gain, ["hull"]) or new_reason("The Hull can be mended.", gain)

    def _artifact(self, _: None) -> Reason:
        gain = f"saves {count(self._other.destroyed - self._mine.destroyed, 'Artifact')}"
        return self._harms.averted(1, gain, ["artifact"]) or new_reason("A lost Artifact can be brought back.", gain)

    def _device(self, device: Device) -> Reason | None:
        blows = [blow for blow in self._theirs.suffered("device", 1) if blow.what == device]
        return self._harms.reason(blows, f"saves the {DEVICE_TITLES[device]}") if blows else None

    def _injury(self, seat: int) -> Reason | None:
        who = player(self._position, seat)
        if blows := [blow for blow in self._theirs.suffered("injury", 1) if blow.what == seat]:
            if blows[0].is_open and self._ours.bites >= self._theirs.bites:  # the Bug only hits something else
                return None
            reason = self._harms.reason(blows, f"spares {who} an injury")
            if self._ours.accepted is not None or blows[0].alert is None or blows[0].bugs is not None:
                return reason
        gain = _enables(who, "collect, draw and repair", again=self._now.crew[seat].injured)
        return self._prepared(seat) or new_reason("An injured player can do very little.", gain, who)

    def _swarm(self, _: None) -> Reason:
        gain = f"keeps the Swarm at {self._mine.swarm} instead of {self._other.swarm}"
        return new_reason("The Bugs are about to get faster.", gain, "the Swarm")

    def _unused(self, _: None) -> Reason:
        loss = f"{count(self._theirs.unused, 'action')} {'go' if self._theirs.unused > 1 else 'goes'} unused"
        return new_reason("Every action is worth using.", "", "your actions")._replace(loss=loss)

    def _actions(self, seat: int) -> Reason | None:
        if self._ours.unfinished:
            return None
        who, more = player(self._position, seat), self._mine.actions_left - self._other.actions_left
        return new_reason(
            "Unused actions can pass to the next player.", f"gives {who} {count(more, 'more action')}", who
        )

    # The mission

    def _collected(self, _: None) -> Reason:
        position, mine, fewer = self._position, self._ours.acted, self._theirs.acted.collected
        taken = tuple(at for at, artifacts in self._now.artifacts.items() if mine.artifacts.get(at, 0) < artifacts)
        if mine.collected > fewer:
            gain = f"brings the crew to {mine.collected} of {position.rules.target} Artifacts"
            gain += ", and unlocks a Relic" * any(
                fewer < space <= mine.collected for space in position.rules.relic_spaces
            )
        else:
            carried = sum(member.carried for member in mine.crew)
            gain = f"has {mine.collected + carried} of {position.rules.target} Artifacts delivered or on their way"
        reason = reason_at(position, "There are Artifacts to bring in.", gain, *taken)._replace(subject=taken)
        blow = next((blow for blow in self._harms.later("artifact", SOON + 2) if blow.what in taken), None)
        harms: list[Harm] = ["game", "artifact"] if blow and blow.ahead < SOON else ["game"]
        if blow and (harm := self._harms.averted(blow.ahead + 1, gain, harms)):
            return reason._replace(loss=harm.loss)
        if blow and blow.bugs is not None:
            return reason._replace(gain=f"{gain}, before Bugs reach {place(position, blow.what)} in {blow.ahead} turns")
        return reason

    def _tile(self, tile: int) -> Reason:
        now, position = self._now, self._position
        found = now.collected + sum(now.artifacts.values()) + sum(member.carried for member in now.crew)
        topic, wanted = "More Artifacts have to be found.", position.rules.target - found
        if self._theirs.stop.snapshot.revealed != now.revealed:
            gain = f"explores {self._tunnels.tile_names[tile]} first"
            return reason_at(position, topic, gain, near(tile))._replace(is_plain=True, subject="")
        chance, within_reach = chances_of_artifacts(self._ours.stop)
        gain = f"has {a_chance(within_reach or chance)} of {'spare ' * (wanted <= 0)}Artifacts"
        gain += f" that {player(position, now.turn)} can collect at once" * bool(within_reach)
        if wanted <= 0:
            reason = (not chance and self._prepared(None)) or new_reason("", gain)._replace(is_plain=not chance)
            return reason._replace(topic="Enough Artifacts have been found, but a tile is still worth turning.")
        gain = f"{gain}, and" if chance else "goes on with the search for Artifacts, as"
        need = f"{wanted}{' besides those in sight' * bool(now.artifacts)} must still be found"
        need += f" in at most {_turns_left(position)}"
        return new_reason(topic, f"{gain} {need}")._replace(subject="")

    def _look(self, _: None) -> Reason:
        return new_reason("A tile can be looked at first.", "tells the crew whether a tile is worth turning")

    # The defence

    def _bugs(self, _: None) -> Reason | None:
        mine, other, tunnels = self._mine, self._other, self._tunnels
        acted = self._ours.acted.bugs, self._theirs.acted.bugs
        killed = tuple(at for at in self._now.bugs if acted[0].get(at, 0) < acted[1].get(at, 0))
        left, more = (sum(each.bugs.values()) for each in (mine, other))
        gain = f"ends the turn with {count(left, 'Bug')} on the board instead of {more}"
        if left >= more or self._ours.bites > self._theirs.bites:  # a Bug that does damage dies too
            gain = thinner_tunnel(tunnels, mine, other) * (self._ours.bites <= self._theirs.bites)
        is_by_pawns = (
            not killed and self._ours.accepted == self._theirs.accepted and self._ours.bites != self._theirs.bites
        )
        reason = self._harms.averted(SOON if is_by_pawns else None, gain) or reason_at(
            self._position, KILLING, gain, *killed
        )
        return reason._replace(subject=killed) if reason.gain or reason.loss else None

    def _deployed(self, device: Device) -> Reason:
        at = self._mine.devices[device]
        letters = [NEST_LETTERS[nest] for nest in self._tunnels.nests_beyond(at)]
        way = f"the way from Nest{'s' * (len(letters) > 1)} {listing(letters)}"
        gain = f"leaves {way} guarded by a Device from now on"
        gain = f"lets the {DEVICE_TITLES[device]} guard {way}" if device in self._other.devices else gain
        coming = sum(bugs for there, bugs in self._now.bugs.items() if at in self._tunnels.way(there))
        gain += f", with {count(coming, 'Bug')} already coming" * bool(coming)
        for other, there in self._other.devices.items():
            if there != self._now.devices.get(other) and self._tunnels.nests_beyond(
                there
            ) == self._tunnels.nests_beyond(at):
                gain = f"has the {DEVICE_TITLES[device]} at {place(self._position, at)} to guard that tunnel"
                gain += f", instead of the {DEVICE_TITLES[other]} at {place(self._position, there)}"
        lasting = reason_at(self._position, "A Device would guard a tunnel for the rest of the game.", gain, at)
        return self._harms.averted(SOON, gain) or lasting

    # The Shuttle and the crew

    def _online(self, system: System) -> Reason:
        is_repair = system in self._now.offline
        gain = _enables("the crew", USES[system], again=is_repair)
        deeds = (each for each in self._openings if system != System.SCANNERS and each.act != Act.DRAW)
        if opening := next(deeds, None):
            gain += f", and {self._sets_up(opening)}"
        topic = "A System is worth repairing." if is_repair else "A System is about to go Offline."
        return new_reason(topic, gain, f"the {SYSTEM_TITLES[system]}")._replace(places=("shuttle",))

    def _anomaly(self, anomaly: int) -> Reason:
        name = f"the Anomaly {mention(self._position, Noun.ANOMALY, anomaly)}"
        gain = f"spares the crew {name} for up to {_turns_left(self._position)}"
        return new_reason("An Anomaly would go on costing you.", gain, name)

    def _place(self, seat: int) -> Reason | None:
        at, who = self._mine.crew[seat].at, player(self._position, seat)
        topic = "It matters where each of you stands when the turn ends."
        if at != self._stop.crew[seat].at or (self._ours.unfinished and seat == self._now.turn):
            return None
        if any(blow.what == seat for blow in self._harms.later("injury", 2)):
            return self._harms.averted(2, f"keeps {who} out of harm's way", ["game", "injury"])
        if saving := self._harms.averted(2, "", ["game"]):
            return saving
        if prepared := self._prepared(seat):
            return prepared
        if goal := nearer_goal(self._position, self._stop, at, self._other.crew[seat].at):
            gap = self._tunnels.distance(at, goal[0])
            how_far = f"{count(gap, 'location')} from" if gap else "at"
            return reason_at(self._position, topic, f"leaves {who} {how_far} {goal[1]}", goal[0])
        if at == SHUTTLE and System.COMPUTERS not in self._mine.offline and not self._mine.crew[seat].injured:
            return reason_at(
                self._position, topic, f"leaves {who} at the Computers, with no action needed to get there", at
            )
        there = place(self._position, self._other.crew[seat].at)
        return new_reason(topic, f"leaves {who} at {place(self._position, at)} instead of {there}", who)._replace(
            is_plain=True
        )

    def _hand(self, seat: int) -> Reason | None:
        who, hands = player(self._position, seat), (self._mine.crew[seat].hand, self._other.crew[seat].hand)
        more = [skill for skill in Skill if hands[0][skill] > hands[1][skill] and self._stop.crew[seat].hand[skill]]
        if not more:
            return None
        skill = max(more, key=lambda each: hands[0][each] - hands[1][each])
        sight = f"{who}'s {SKILL_TITLES[skill]}"
        if prepared := self._prepared(seat, PAID):
            return prepared._replace(sights=(*prepared.sights[1:], sight))
        if goal := nearer_price(self._position, self._mine, seat, hands[1]):
            short, thing = goal
            gain = (
                f"leaves {who} within {count(short, 'Skill')} of {thing}"
                if short
                else f"leaves {who} enough Skills for {thing}"
            )
            return new_reason("Someone could be saving up.", gain, sight)
        use = {Skill.SCIENCE: "collecting" * self._collects(seat), Skill.COMMAND: "overrides"}.get(skill)
        is_gained = self._stop.crew[seat].hand[skill] > self._now.crew[seat].hand[skill]
        gain = f"gives {who} {'more ' * bool(hands[1][skill])}" if is_gained else f"lets {who} keep "
        gain += SKILL_TITLES[skill] + f" for {use}" * bool(use)
        return new_reason(f"Skills are worth having for {use or 'later'}.", gain, sight)._replace(is_plain=not use)

    def _collects(self, seat: int) -> bool:
        return not self._position.engine.modifier(self._position.state, seat, Mod.NO_ARTIFACTS)

    def _draw(self, seat: int) -> Reason:
        who, table = player(self._position, seat), self._ours.last_acted.snapshot
        hand = table.crew[seat].hand
        science = hand[Skill.SCIENCE] + self._position.rules.crew[seat].trait.discounts[Skill.SCIENCE]
        is_equipped = science or table.face_up_skills[Skill.SCIENCE] or not self._collects(seat)
        lack = f"only {count(sum(hand), 'Skill')}" if is_equipped else "no Science to collect with"
        then = "then " * (hand != self._now.crew[seat].hand)
        gain = f"restocks {who}, who {then}holds {lack if any(hand) else 'no Skills'}"
        if is_equipped and (goal := drawn_for(self._position, self._stop, seat)):
            gain = f"may give {who} the last {count(goal[0], 'Skill').removeprefix('1 ')} for {goal[1]}"
        elif is_equipped and sum(hand) > FEW_SKILLS:
            gain = f"widens the choice of Skills that {who} can pay with"
        if opening := next(
            (each for each in self._openings if each.seat == seat and each.act in PAID and not each.is_sure), None
        ):
            gain = f"may bring {who} the Skills to {opening.deed} {_when(opening)}"
        return new_reason("You could use more Skills.", gain)

    def _tools(self, seat: int) -> Reason | None:
        tool = min(set(self._mine.crew[seat].tools) - set(self._other.crew[seat].tools))
        who, name = player(self._position, seat), f"the {self._position.scenario.tool_names[tool.kind]}"
        if tool not in self._stop.crew[seat].tools or tool.flipped:
            return None
        is_kept = tool in self._now.crew[seat].tools
        gain = f"lets {who} keep {name} for later" if is_kept else f"lets {who} use {name} later"
        reason = new_reason("A Tool is worth most in the right hands, at the right time.", gain, name)
        return self._prepared(seat) or reason

    # What it leads to

    @cached_property
    def _openings(self) -> list[Opening]:
        return openings(self._position, self._stop, self._theirs.moves, self._futures)

    def _prepared(self, seat: int | None, acts: Sequence[Act] = (*DEEDS,)) -> Reason | None:
        opening = next((each for each in self._openings if seat in (None, each.seat) and each.act in acts), None)
        if opening is None:
            return None
        reason = reason_at(
            self._position,
            f"Someone could get ready to {DEEDS[opening.act]} {_when(opening)}.",
            self._sets_up(opening),
            *opening.places,
        )
        return reason._replace(sights=(player(self._position, opening.seat), *reason.sights))

    def _sets_up(self, opening: Opening) -> str:
        who = player(self._position, opening.seat)
        return f"{f'sets {who} up' if opening.is_sure else f'gives {who} a chance'} to {opening.deed} {_when(opening)}"


def _when(opening: Opening) -> str:
    return "in this turn" if opening.is_now else "on their next turn"


def _enables(who: str, deed: str, again: bool) -> str:
    return f"lets {who} {deed} again" if again else f"keeps {who} able to {deed}"


def _turns_left(position: Position) -> str:
    return count(position.engine.turns_to_live(position.state) or 1, "turn")
