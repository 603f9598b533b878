"""The value network's input. A change here needs new weights, unless it only adds to the end of `Inputs`.

It describes situations, never names: what a Role can do, not which Role it is. So one network serves every crew, map
and catalog. An array is one-hot unless it says otherwise, and its last place takes all that is larger.
"""

from advisor.ext.basics cimport u8
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.value.forecast cimport HORIZON

cdef enum:
    PLAYERS_IN_DETAIL = 3  # in turn order; of the rest, all but the last count only in the crew's totals
    STACKS_IN_DETAIL = 3  # the nearest to the Shuttle
    SIGHT = 3  # turns

cdef enum:  # what a Tool or a power is good for
    USE_FIGHT
    USE_HEAL
    USE_REVEAL
    USE_TRAVEL
    USE_CARDS
    USE_OTHER
    USE_COUNT

cdef enum:  # the rarer things that a Tool, a power or a trigger may give
    GIFT_OVERRIDE
    GIFT_ACTIONS
    GIFT_COLLECTING
    GIFT_REPAIRS
    GIFT_MENDING  # of the Hull, the Swarm or what was destroyed
    GIFT_SKILLS
    GIFT_COUNT

cdef enum:  # what a card may do, beyond its Bugs and its harm in all
    DOES_ALERT
    DOES_ADVANCE
    DOES_HULL
    DOES_ANOMALY
    DOES_DESTROY
    DOES_STOP_TELEPORTER
    DOES_TUNNEL_BUGS  # a count, like the next two
    DOES_NEAR_BUGS
    DOES_STACKS
    DOES_BAR_OVERRIDE
    DOES_ARTIFACTS
    DOES_COUNT

cdef struct RoleInputs:
    u8 discounts[SKILL_COUNT]  # counts
    u8 powers[USE_COUNT]  # counts
    u8 actions, hand_size, kills_more, kills_all, draws_more, free_teleports, free_comms, passes_actions
    u8 shares, trades, repairs_well, overrides_any_turn, hauls, remote, immune, no_artifacts, escapes, triggers

cdef struct PlayerInputs:
    RoleInputs role
    u8 hand[SKILL_COUNT]  # counts
    u8 tools[USE_COUNT]  # uses left
    u8 in_shuttle, injured, bugs_here, pinned, artifacts_here, can_collect, at_frontier, depth, hit_now, hit_soon
    u8 absorbs, at_armed_device, company, carried, room, hand_full, can_fetch
    u8 science[4]  # with discounts, like the next one
    u8 command[4]
    u8 affords_gun, affords_field, affords_wall, affords_repair, affords_research

cdef struct AlertInputs:
    u8 unknown, overridable, bugs, placements, advance, anomaly, injury, discard, hull, swarm, other
    u8 stops_teleporter, stops_computers, stops_other, harmless
    u8 empties_supply, bugs_unguarded, bugs_towards_artifacts
    u8 lacking[3]  # Command that its player lacks to override it
    u8 bugs_unstoppable, system_unstoppable

cdef struct BoardInputs:
    u8 bugs, stacks, largest, unreachable, frozen
    u8 arriving[8]  # Bugs, by turns to the Shuttle
    u8 stacks_arriving[4]  # counts
    u8 hull_lost[HORIZON]  # this one and the next three as in Forecast
    u8 artifacts_lost[HORIZON]
    u8 devices_lost[HORIZON]
    u8 killed[HORIZON]
    u8 artifacts, artifact_piles, largest_pile, artifacts_among_bugs
    u8 frontier, frontier_blocked, frontier_hit_now, frontier_hit_soon, face_down_in_danger, face_down_behind_bugs
    u8 deployed[DEVICE_COUNT]  # one each, like the next two
    u8 nests_covered[DEVICE_COUNT]
    u8 bugs_in_range[DEVICE_COUNT]
    u8 nests_by_firepower[4]  # counts
    u8 wall_left, tiles_guarded

cdef struct FixedInputs:
    RoleInputs crew  # summed
    u8 crew_size[7]
    u8 nearest_nest, mean_nest, trunks, science_cards, command_cards, yellow_bugs, orange_bugs, red_bugs, repair_cards
    u8 carry_artifacts, target

# What idle turns would cost with some of the face-up Alerts accepted, each by the end of turn 1, 2 and 3.
cdef struct ThreatInputs:
    u8 hull_lost[SIGHT]
    u8 artifacts_lost[SIGHT]
    u8 hull_fatal[SIGHT]
    u8 artifacts_fatal[SIGHT]
    u8 devices_lost, supply_fatal

# The cards that nobody has seen. "Harm" is all that a card does but put Bugs in Nests, as `survey.pxd` weighs it.
cdef struct DeckInputs:
    u8 bugs[3]  # the mean of each colour, like the next one
    u8 harm[3]
    u8 bugs_soon, harm_soon, bugs_later, harm_later  # in all, over the next few Alerts and those after them
    u8 hull_risk, advance_risk  # of the next one
    u8 tile_harm

cdef struct ToComeInputs:  # how often each thing will be done, on average
    u8 alerts[DOES_COUNT]  # by the yellow and orange ones
    u8 tiles[DOES_COUNT]

cdef struct HarmInputs:  # of a face-up Alert
    u8 harm, device, artifact, reveal, everyone, bugs_in_tunnels, alert

cdef struct WayInputs:  # of a player
    u8 tiles_ahead, can_explore, moves_to_frontier, moves_to_artifact

cdef struct Outlook:
    ThreatInputs accepted, unstoppable
    DeckInputs deck
    HarmInputs alerts[FACE_UP_ALERTS]
    WayInputs players[PLAYERS_IN_DETAIL]
    u8 fewer_actions, more_bugs, smaller_hands, dearer_collecting, dearer_teleports, no_overrides, weaker_devices
    u8 turns_left, turns_before_red, crew_away
    u8 slack[7]  # steps, like the next one: the crew's actions to come, against those that the goal takes
    u8 slack_before_red[7]
    PlayerInputs last_player  # in turn order: once a turn has ended, the one who played it
    WayInputs last_way
    ToComeInputs to_come

cdef struct TalentInputs:  # the rarer abilities of a Role, or of the Relics
    u8 gifts[GIFT_COUNT]
    u8 free_power, hardy, through_bugs, moves_more, pays_freely, remote, saves_cards

cdef struct CostInputs:  # of the catalog
    u8 draws_one, computers, comm, comm_cards, tool, heal, research, teleporter_repair, computers_repair

cdef struct StackInputs:
    u8 bugs, nearness, firepower, unreachable

cdef struct PathInputs:
    StackInputs stacks[STACKS_IN_DETAIL]
    u8 harmful_stacks[HORIZON]  # as in Forecast
    u8 bugs_unguarded
    u8 face_down_hit[SIGHT]  # tiles, by the turn in which Bugs reach them
    u8 paths_to_explore, longest_to_explore, runs_to_explore
    u8 piles[3]  # of Artifacts: counts, by size

cdef struct Details:
    TalentInputs talents[2]  # in turn order
    TalentInputs crew_talents, relic_talents
    CostInputs costs
    PathInputs paths
    u8 bugs_to_come[4]  # from the yellow and orange Alerts, by the firepower on their path
    u8 bugs_over_face_down
    u8 hidden_piles[3]  # counts, by size
    u8 relics_ahead, more_actions, more_draws, fewer_draws, dearer_work, shared_discounts, muted, no_firing
    u8 hostile_triggers

    u8 crew_gifts[GIFT_COUNT]  # of the Tools: uses left, like the next one
    u8 own_gifts[GIFT_COUNT]
    u8 short_of_gun[PLAYERS_IN_DETAIL + 1]  # Skills
    u8 command_in_deck, engineering_in_deck, tactical_in_deck, deck_size
    u8 unused[3]

cdef struct Inputs:
    FixedInputs fixed
    BoardInputs board
    PlayerInputs players[PLAYERS_IN_DETAIL]
    AlertInputs alerts[FACE_UP_ALERTS]

    u8 needed
    u8 needed_steps[8]  # steps: the first n are set
    u8 spare_artifacts[4]  # steps, like the next two
    u8 hull[4]
    u8 speed[5]
    u8 to_next_swarm[3]
    u8 swarms_ahead, relic_near, relics
    u8 alerts_left[3]  # by colour
    u8 turns_left, second_pass
    u8 last_turns[8]  # steps, like the next two
    u8 turns_before_red[4]
    u8 pace_steps[4]
    u8 face_down, hidden, needed_hidden, all_found, tiles_to_turn, pace, density
    u8 bad_tiles, good_tiles
    u8 supply, supply_low, supply_very_low
    u8 hull_fatal[3]  # within 1, 2 and 3 idle turns, like the next one
    u8 artifacts_fatal[3]
    u8 offline[SYSTEM_COUNT]
    u8 device_in_box[DEVICE_COUNT]
    u8 anomalies, move_range, kills_more, hands_more, override_dearer, swarm_faster, devices_stronger, devices_longer
    u8 alien_as_command
    u8 relic_powers[USE_COUNT]

    # From here to `unused`, they change with most moves.
    u8 crew_hand[SKILL_COUNT]
    u8 crew_tools[USE_COUNT]
    u8 crew_injured, crew_in_shuttle, crew_at_frontier, crew_on_artifacts, crew_hit_now, crew_carried, crew_away
    u8 science_lacking, science_lacking_for_board
    u8 face_up[SKILL_COUNT]
    u8 face_up_unknown, science_in_deck, science_discarded

    u8 actions[6]  # steps
    u8 free_teleports, free_comms, powers_ready, discount, next_actions
    u8 turn_ended, setting_up, picks, draws, other_draws, choosing, relic_coming, alert_coming
    u8 tile_coming, tile_far, tile_hit_now, tile_hit_soon, tile_with_science, tile_with_actions
    u8 unused[24]

    Outlook outlook
    u8 unused_too[5]
    Details details
