"""Who is to act, and with what."""

from advisor.games.dangerous_planet.model.names import skill_letters
from advisor.games.dangerous_planet.position import Position
from advisor.text.sentences import count


def heading(position: Position) -> str:
    scenario, now = position.scenario, position.snapshot
    if position.in_set_up:
        return "the opening discards and Alerts"
    member = now.crew[now.turn]
    who = f"{scenario.role_names[now.turn]}{' (injured)' * member.injured} at {scenario.tunnels.name(member.at)}"
    held = [skill_letters(member.hand) or "no Skills", *map(scenario.tool_name, member.tools)]
    state = count(now.actions_left, "action") if now.actions_left else "no actions"
    return f"{who}, {state}, {', '.join(held)}"
