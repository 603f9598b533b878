"""What things are worth to the script, in actions. The values were tuned by playing it on Normal and on Insane."""

from typing import NamedTuple


class Habits(NamedTuple):
    # Damage, when it is about to fall. Later damage costs less, down to the work of killing the Bug in good time.
    hull: float = 22.0  # shared among the markers that are left
    lost_artifact: float = 4.0
    last_artifact: float = 25.0  # more, shared among those that can still be spared
    lost_device: float = 7.0
    injury: float = 1.6
    shield_wear: float = 0.5
    bug: float = 1.0
    urgency: float = 0.6  # what is left of a cost for each turn that it is away
    crowding: float = 0.05  # for each Bug on the board, times how full it is

    # The mission.
    artifact: float = 4.0
    tile: float = 1.8
    haste: float = 1.0  # more for both, as the Alerts run out
    stirring: float = 2.0  # against raising the Swarm, while there is time to explore first
    specialist: float = 0.5  # against paying a Science that a team-mate's discount would save
    backlog: float = 0.9  # what is left of a tile's worth for each Artifact that lies uncollected
    exposure: float = 0.4  # the part of an Artifact's danger that exploring risks
    covered: float = 0.35  # what is left of that with the action and the Science to collect at once

    # Cards, and what is left of a card's worth for each like it in the hand.
    command: float = 0.6
    engineering: float = 0.6
    science: float = 1.4
    tactical: float = 0.8
    alien: float = 0.2
    repeat: float = 0.85
    wanted: float = 0.08  # more for a card that a repair waits for, as a part of that repair's worth
    spending: float = 0.8  # the part of a card's worth that paying it costs
    grenade: float = 2.0
    tool: float = 0.6

    # Devices, over a whole game on a tunnel that all Bugs use.
    zapper: float = 24.0
    blaster: float = 30.0
    railgun: float = 40.0
    shock_field: float = 15.0
    stasis_field: float = 15.0
    force_field: float = 8.0
    overlap: float = 0.5  # what is left of that for each Device on the same trunk
    forward: float = 0.02  # more for each location from the Shuttle

    # The Shuttle.
    teleporter: float = 12.0
    comm: float = 5.0
    scanners: float = 1.5
    computers: float = 12.0
    sensors: float = 4.0
    breakdown: float = 4.5  # the most that a System going Offline costs, since it can be repaired
    swarm: float = 8.0
    anomaly: float = 2.0
    slow: float = 7.0
    health: float = 3.5

    # Planning.
    new_bug: float = 0.8
    unfinished: float = 0.5  # what is left of an errand that does not fit in this turn
    fixed_cost: float = 0.2  # actions added to every errand, in favour of the larger ones
    thrift: float = 0.5  # for an action that the First Officer passes on
    favour: float = 0.7  # saving a team-mate an action
