"""What a plan leaves on the table, and what the Bugs would then hit if nobody acted."""

from advisor.games.dangerous_planet.coach.outlook import Outlook
from advisor.games.dangerous_planet.position import Position
from advisor.games.dangerous_planet.report.threats import HORIZON
from advisor.protocol.advice import Plan


def stakes(position: Position, plan: Plan) -> dict[str, int]:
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
