"""Dangerous Planet's ``View``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from advisor.cards.values import Value, count_confirmed
from advisor.gamekit.view import Event, Forecast, View
from advisor.games.dangerous_planet.coach.outlook import Outlook
from advisor.games.dangerous_planet.idle import HORIZON
from advisor.games.dangerous_planet.model.names import skill_letters
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.steps.stand_ins import claim, stand_ins_used
from advisor.games.dangerous_planet.view import board, narration, steps, threats
from advisor.games.dangerous_planet.view.descriptions import tag
from advisor.protocol.advice import Plan
from advisor.text.sentences import count, sentence

if TYPE_CHECKING:
    from rich.console import RenderableType


class DangerousPlanetView(View[Position]):
    board = staticmethod(board.board)
    step = staticmethod(steps.step)
    claim = staticmethod(claim)

    def draw_map(self, position: Position) -> RenderableType:
        from advisor.games.dangerous_planet.view.tunnel_map import draw_map

        return draw_map(position)

    def events(self, position: Position, moves: Sequence[int]) -> Sequence[Event]:
        events, told = list(narration.events(position, moves)), 0
        for move in moves if position.doubted else ():
            label = self.step(position, move).label if position.is_deciding else ""
            if own := [at for at in range(told, len(events)) if events[at].text == sentence(label)]:
                told = own[0] + 1
                if guess := self.guess(position, [move]):
                    events[own[0]] = replace(events[own[0]], text=sentence(f"{label} {guess}"))
            position = position.after(move)
        return events

    def forecast(self, position: Position) -> Forecast:
        turns = list(threats.idle_turns(position))
        rows = [
            (threats.when(ahead, turn) * (not at), each.text)
            for ahead, turn in enumerate(turns)
            for at, each in enumerate(turn.harm)
        ]
        span = "this turn" if len(turns) == 1 else f"in {count(len(turns), 'turn')}"
        title = "If nobody acts (unknown Alerts left out)" + (":" if rows else f", nothing is hit {span}.")
        return Forecast(
            title if turns else "What the Bugs will hit can be told once this card is known.",
            rows,
            threats.threat_list(position),
        )

    def title(self, position: Position) -> str:
        return ", ".join(position.scenario.role_names)

    def player(self, position: Position) -> str | None:
        return None if position.in_set_up else position.scenario.role_names[position.snapshot.turn]

    def status(self, position: Position) -> str:
        scenario, now = position.scenario, position.snapshot
        if position.in_set_up:
            return "the opening discards and Alerts"
        member = now.crew[now.turn]
        who = f"{scenario.role_names[now.turn]}{' (injured)' * member.injured} at {scenario.tunnels.name(member.at)}"
        held = [skill_letters(member.hand) or "no Skills", *map(scenario.tool_name, member.tools)]
        state = count(now.actions_left, "action") if now.actions_left else "no actions"
        return f"{who}, {state}, {', '.join(held)}"

    def totals(self, position: Position) -> Mapping[str, str]:
        now = position.snapshot
        counts = [
            count(sum(now.bugs.values()), "Bug"),
            f"Hull {now.hull}",
            f"Swarm {now.swarm}",
            f"Artifacts {now.collected}/{position.rules.target}" + f" ({now.destroyed} lost)" * bool(now.destroyed),
            f"{count(sum(now.alerts_left), 'Alert')} left",
        ]
        hands = (f"{tag(position, seat)} {sum(each.hand) + len(each.tools)}" for seat, each in enumerate(now.crew))
        return {"Totals": ", ".join(counts), "Cards": ", ".join(hands)}

    def stakes(self, position: Position, plan: Plan) -> dict[str, int]:
        outlook = Outlook(position, plan.moves)
        after = outlook.stop.snapshot
        left = {
            "Artifacts collected": after.collected,
            "Tiles revealed": len(after.revealed),
            "Systems Offline": len(after.offline),
        }
        at_risk = {
            f"Artifacts at risk, if nobody acts for {HORIZON} turns": len(outlook.suffered("artifact")),
            f"Hull at risk, if nobody acts for {HORIZON} turns": len(outlook.suffered("hull")),
        }
        return left if outlook.unfinished or outlook.stop.ending else left | at_risk

    def guessed(self, position: Position, moves: Sequence[int]) -> Sequence[Value]:
        return stand_ins_used(position, moves)

    def unconfirmed(self, position: Position) -> int:
        confirmed, total = count_confirmed(position.scenario.catalog.box.listing)
        return total - confirmed
