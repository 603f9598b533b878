"""What things are worth to the script, in actions. The values were tuned by playing it on Normal and on Insane."""

from typing import NamedTuple


class Habits(NamedTuple):
    # Damage, when it is about to fall. Later damage costs less, down to the work of killing the Bug in good time.
    hull: float = 20.0  # shared among the markers that are left
    lost_artifact: float = 3.2
    last_artifact: float = 18.0  # more, shared among those that can still be spared
    lost_device: float = 7.7
    injury: float = 1.8
    shield_wear: float = 0.49
    bug: float = 0.73
    urgency: float = 0.53  # what is left of a cost for each turn that it is away
    crowding: float = 0.039  # for each Bug on the board, times how full it is

    # The mission.
    artifact: float = 3.6
    tile: float = 1.8
    haste: float = 1.3  # more for both, as the Alerts run out
    stirring: float = 1.9  # against raising the Swarm, while there is time to explore first
    specialist: float = 0.41  # against paying a Science that a team-mate's discount would save
    backlog: float = 0.9  # what is left of a tile's worth for each Artifact that lies uncollected
    exposure: float = 0.42  # the part of an Artifact's danger that exploring risks
    covered: float = 0.31  # what is left of that with the action and the Science to collect at once

    # Cards, and what is left of a card's worth for each like it in the hand.
    command: float = 0.61
    engineering: float = 0.91
    science: float = 2.5
    tactical: float = 1.5
    alien: float = 0.2
    repeat: float = 0.84
    wanted: float = 0.077  # more for a card that a repair waits for, as a part of that repair's worth
    spending: float = 0.9  # the part of a card's worth that paying it costs
    grenade: float = 1.9
    tool: float = 0.74

    # Devices, over a whole game on a tunnel that all Bugs use.
    zapper: float = 18.0
    blaster: float = 34.0
    railgun: float = 55.0
    shock_field: float = 9.7
    stasis_field: float = 19.0
    force_field: float = 8.0
    overlap: float = 0.4  # what is left of that for each Device on the same trunk
    forward: float = 0.021  # more for each location from the Shuttle

    # The Shuttle.
    teleporter: float = 21.0
    comm: float = 4.7
    scanners: float = 1.9
    computers: float = 8.0
    sensors: float = 3.7
    breakdown: float = 4.7  # the most that a System going Offline costs, since it can be repaired
    swarm: float = 9.4
    anomaly: float = 2.1
    slow: float = 7.0
    health: float = 4.8

    # Planning.
    new_bug: float = 0.75
    unfinished: float = 0.42  # what is left of an errand that does not fit in this turn
    fixed_cost: float = 0.2  # actions added to every errand, in favour of the larger ones
    readiness: float = 2.0  # for having someone in the Shuttle who can repair the Teleporter when it fails
    thrift: float = 0.44  # for an action that the First Officer passes on
    favour: float = 0.84  # saving a team-mate an action
