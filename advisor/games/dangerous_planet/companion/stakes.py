"""What a plan leaves on the table, and what the Bugs would then hit if nobody acted."""

from advisor.games.dangerous_planet.codes import Phase
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.threats import TURNS, idle_turn
from advisor.games.dangerous_planet.steps.notation import REVEALS
from advisor.protocol.advice import Plan


def stakes(position: Position, plan: Plan) -> dict[str, int]:
    before = position.snapshot
    for move in plan.moves:
        position = position.after(move)
    after = position.snapshot
    for _ in range(TURNS - (plan.stops_at == "end of turn")):
        position, _ = idle_turn(_past_reveals(position), later=True)
    later = position.snapshot
    return {
        "Artifacts collected": after.collected,
        "Tiles revealed": len(after.revealed),
        "Skills in hand": sum(sum(member.hand) for member in after.crew),
        "Systems Offline": len(after.offline),
        f"Artifacts at risk in {TURNS} idle turns": later.destroyed - before.destroyed,
        f"Hull at risk in {TURNS} idle turns": max(0, before.hull - later.hull),
        "Bugs left after them": sum(later.bugs.values()),
    }


def _past_reveals(position: Position) -> Position:
    """An unknown tile or Alert counts as a blank."""
    while position.phase in REVEALS:
        blank = position.phase in (Phase.TILE, Phase.ALERT)
        position = position.apply(f"{position.pending} nothing" if blank else position.moves()[0])
    return position
