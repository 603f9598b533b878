"""What things are worth to the script, in actions. The values were tuned by playing it on Normal and on Insane."""

from typing import NamedTuple


class Habits(NamedTuple):
    # Damage, when it is about to fall. Later damage costs less, down to the work of killing the Bug in good time.
    hull: float = 22.0  # shared among the markers that are left
    lost_artifact: float = 3.0
    last_artifact: float = 16.0  # more, shared among those that can still be spared
    lost_device: float = 6.9
    injury: float = 1.9
    shield_wear: float = 0.47
    bug: float = 0.66
    urgency: float = 0.51  # what is left of a cost for each turn that it is away
    crowding: float = 0.043  # for each Bug on the board, times how full it is

    # The mission.
    artifact: float = 3.6
    tile: float = 1.9
    time_pressure: float = 1.3  # more for both, as the Alerts run out
    stirring: float = 1.5  # against raising the Swarm, while there is time to explore first
    specialist: float = 0.31  # against paying a Science that a team-mate's discount would save
    backlog: float = 0.89  # what is left of a tile's worth for each Artifact that lies uncollected
    exposure: float = 0.37  # the part of an Artifact's danger that exploring risks
    covered: float = 0.31  # what is left of that with the action and the Science to collect at once

    # Cards, and what is left of a card's worth for each like it in the hand.
    command: float = 0.78
    engineering: float = 0.78
    science: float = 2.6
    tactical: float = 1.8
    alien: float = 0.25
    repeat: float = 0.86
    wanted: float = 0.11  # more for a card that a repair waits for, as a part of that repair's worth
    spending: float = 0.89  # the part of a card's worth that paying it costs
    grenade: float = 2.2
    tool: float = 0.78

    # Devices, over a whole game on a tunnel that all Bugs use.
    zapper: float = 15.0
    blaster: float = 28.0
    railgun: float = 79.0
    shock_field: float = 8.0
    stasis_field: float = 17.0
    force_field: float = 6.6
    overlap: float = 0.39  # what is left of that for each Device on the same trunk
    forward: float = 0.018  # more for each location from the Shuttle

    # The Shuttle.
    teleporter: float = 22.0
    comm: float = 4.5
    scanners: float = 1.6
    computers: float = 7.9
    sensors: float = 2.6
    breakdown: float = 5.3  # the most that a System going Offline costs, since it can be repaired
    swarm: float = 9.8
    anomaly: float = 2.2
    slow: float = 5.1
    health: float = 4.3

    # Planning.
    new_bug: float = 0.57
    unfinished: float = 0.36  # what is left of an errand that does not fit in this turn
    fixed_cost: float = 0.22  # actions added to every errand, in favour of the larger ones
    readiness: float = 1.8  # for having someone in the Shuttle who can repair the Teleporter when it fails
    passed_action: float = 0.46  # for an action that the First Officer passes on
    favour: float = 0.64  # saving a team-mate an action
