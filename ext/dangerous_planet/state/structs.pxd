"""The rules and the state as C structs. `rules.py`, `snapshot.py` and `codes.py` say what each field means."""

from advisor.ext.basics cimport i8, u8, u16, u32, u64
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.game cimport MAX_MOVES, Move

cdef extern from * nogil:
    bint unlikely(bint condition) noexcept  # Cython's own macro

cdef enum:
    # Traits are numbered: the crew's Roles by seat, then the Relics, then the Anomalies.
    FIRST_RELIC = MAX_CREW
    FIRST_ANOMALY = MAX_CREW + MAX_RELICS
    MAX_TRAITS = MAX_CREW + MAX_RELICS + MAX_ANOMALY_KINDS
    LOCATION_ROOM = 72  # LOCATIONS, rounded up to whole words
    COLOURS = 3
    PAYMENT_BITS = 6
    MAX_FACTS = 128  # in one turn of the agenda's work, which may touch every location

cdef struct Op:
    u8 code
    i8 n
    u8 scope
    u8 arg
    u8 item

cdef struct Effect:
    u8 length
    Op ops[MAX_OPS]

cdef struct Cost:
    u8 actions
    u8 skills[SKILL_COUNT]

cdef struct Card:
    u8 deck
    u8 copies
    u8 artifacts  # that it places
    u8 typical  # it may stand for a card that is resolved by hand
    u8 overridable
    Cost override
    Effect effect

cdef struct Pile:
    u8 size
    u8 cards[MAX_CARDS]  # the kinds of one deck that the box has

cdef struct Power:
    u8 owner  # a trait; unused on a Tool
    u8 once  # a turn or a game
    u8 could_loop
    u8 phase  # in which it is used: ACTION, OVERRIDE, or CHOOSE for a Tool that waits for an injury
    u8 instead_of  # the Event, for such a Tool
    Cost cost
    Effect effect

cdef struct Trigger:
    u8 owner  # a trait
    u8 event
    u8 anyone
    u8 once
    u8 optional
    Effect effect

cdef struct Trait:
    i8 mods[SUMMED_MODS]
    u8 discounts[SKILL_COUNT]

cdef struct Tool:
    u8 copies
    u8 side_count
    Power sides[2]

cdef struct DeviceRules:
    Cost cost
    u8 range
    u8 strength

cdef struct Map:
    u64 walkable  # the Shuttle and every tile's locations
    u64 adjacent[LOCATIONS]  # the walkable locations next to each
    u8 parent[LOCATIONS]  # one step towards the Shuttle
    u8 depth[LOCATIONS]  # steps from the Shuttle; 0 for a location that is not on the table
    u8 order[LOCATIONS]  # the locations on the table, by depth and then by number
    u8 rank[LOCATION_ROOM]  # each one's place in `order`
    u8 nests[LOCATIONS]  # a bit for each Nest whose path runs through it
    u8 distance[LOCATIONS][LOCATIONS]
    u8 size  # of `order`

cdef struct Fact:
    u8 told, what, count, at, to, card

cdef struct Journal:
    int size
    Fact facts[MAX_FACTS]

cdef struct Rules:
    Journal* journal  # NULL, but in the copy that `Engine.report` plays by
    Map map
    u8 crew_size
    u8 actions[MAX_CREW]
    u8 hand_size[MAX_CREW]
    Trait traits[MAX_TRAITS]
    u8 card_count, relic_count, anomaly_count, tool_count, power_count, trigger_count
    Card cards[MAX_CARDS]
    Pile decks[DECK_COUNT]
    u16 boxed_relics  # a bit for each that the catalog has
    Cost research[MAX_ANOMALY_KINDS]
    Tool tools[MAX_TOOL_KINDS]
    Power powers[MAX_POWERS]
    Trigger triggers[MAX_POWERS]
    DeviceRules devices[DEVICE_COUNT]
    Cost repairs[SYSTEM_COUNT]
    Cost heal, computers
    u8 skills[SKILL_COUNT]
    u8 alert_counts[COLOURS]
    u32 swarm_spaces, relic_spaces  # a bit for each space of the track
    u8 target, max_swarm, max_hull, move, kills, computers_draw, bugs_enter_far, opening_anomalies_stay
    u8 alert_passes, carry_artifacts, delivery_actions
    u8 teleporter_actions, comm_actions, comm_cards, pass_cards, sensors_discard
    u8 cancels  # some Tool or power starts with CANCEL
    u32 powers_once_a_game, triggers_once_a_game  # bits
    u32 rare_mods[MAX_TRAITS]  # a bit for each Mod from SUMMED_MODS on
    u8 any_rare_mod
    u16 events  # a bit for each that some trigger answers

cdef struct Member:
    u8 at
    u8 injured
    u8 carried
    u8 tool_count
    u8 hand[SKILL_COUNT]

cdef struct March:
    u8 origin  # the Shuttle until the first stack is picked up
    u8 at
    u8 bugs  # 0 between stacks
    u8 steps

cdef struct Board:
    u8 bugs[LOCATION_ROOM]
    u8 artifacts[LOCATION_ROOM]
    u8 devices[DEVICE_COUNT]  # their locations, or NOWHERE
    u8 force_field_damage
    u8 frozen_at  # NOWHERE without the marker
    u8 frozen_bugs

cdef struct Bonus:
    u8 mod
    i8 amount
    u8 once

cdef struct Passing:
    u8 seat
    u8 cards
    u8 tools

cdef struct Glimpse:
    u8 place  # see IN_DECK
    u8 card

# Equal tables have equal bytes: lists are sorted, and what is unused is 0.
cdef struct State:
    # Most moves leave all of this alone, up to `outcome`. `value/features.pxd` makes use of that.
    u64 revealed  # a bit for each location of a revealed tile, and the Shuttle's
    u16 relics
    u8 turn, hull, swarm, collected, destroyed
    u8 offline, lost_devices, halted  # bits
    u8 supply  # of Bugs
    Board board
    u8 anomaly_count
    u8 anomalies[MAX_ANOMALIES]
    Trait shared  # the sum of the Relics, the Anomalies and the bonuses
    i8 abilities  # a mask for the Roles' modifiers: all ones, or 0 under NO_ABILITIES
    u8 alerts_left[COLOURS]
    u8 face_up_alerts[FACE_UP_ALERTS]  # NOWHERE if unknown
    u8 drawn, alert_pass, glimpse_count
    Glimpse glimpses[MAX_GLIMPSES]
    u8 seen[MAX_CARDS]

    u8 outcome, bonus_count
    u8 spent_tools[MAX_TOOL_KINDS]
    Bonus bonuses[MAX_BONUSES]
    u8 phase  # follows from the agenda
    u32 powers_used, triggers_used
    u8 actions_left
    i8 next_actions
    u8 free_teleports_used, free_comms_used, loops
    Passing passing
    March march
    Member crew[MAX_CREW]
    u8 tool_count, agenda_size
    u8 tools[MAX_TOOLS]  # 8 * (2 * kind + flipped) + seat
    u8 discount[SKILL_COUNT]
    u8 face_up_skills[SKILL_COUNT]
    u8 discards[SKILL_COUNT]
    Op agenda[MAX_AGENDA]  # a stack: the last is next

cdef struct MoveList:
    Move* moves
    int count


cdef inline Op make_op(int code, int n, int scope, int arg, int item) noexcept nogil:
    return Op(code, n, scope, arg, item)


cdef inline Move make_move(int act, int what, int target, int second) noexcept nogil:
    return <Move>(<u32>act | <u32>what << 8 | <u32>target << 16 | <u32>second << 24)


cdef inline Move plain_move(int act, int what) noexcept nogil:
    return make_move(act, what, NOWHERE, NOWHERE)


cdef inline int move_act(Move move) noexcept nogil:
    return move & 255


cdef inline int move_what(Move move) noexcept nogil:
    return move >> 8 & 255


cdef inline int move_target(Move move) noexcept nogil:
    return move >> 16 & 255


cdef inline int move_second(Move move) noexcept nogil:
    return move >> 24 & 255


cdef inline int move_pays(Move move, int skill) noexcept nogil:
    return move >> (32 + PAYMENT_BITS * skill) & ((1 << PAYMENT_BITS) - 1)


cdef inline void add_if(MoveList* found, Move move, bint wanted) noexcept nogil:
    """Without a branch, since which moves are legal is hard to predict. `wanted` is 0 or 1."""
    cdef int count = found.count
    found.moves[count] = move
    found.count = min(count + wanted, MAX_MOVES - 1)


cdef inline void add(MoveList* found, Move move) noexcept nogil:
    add_if(found, move, True)


cdef inline void insert_sorted(u8* items, u8* count, int item) noexcept nogil:
    cdef int index = count[0]
    while index and items[index - 1] > item:
        items[index] = items[index - 1]
        index -= 1
    items[index] = item
    count[0] += 1


cdef inline void remove_sorted(u8* items, u8* count, int item) noexcept nogil:
    """`item` must be there."""
    cdef int index
    count[0] -= 1
    for index in range(count[0]):
        if items[index] >= item:
            items[index] = items[index + 1]
    items[count[0]] = 0


cdef inline void tell_fact(const Rules* rules, Fact fact) noexcept nogil:
    """The search keeps no journal, so it pays for one branch that is never taken."""
    if unlikely(rules.journal != NULL) and rules.journal.size < MAX_FACTS:
        rules.journal.facts[rules.journal.size] = fact
        rules.journal.size += 1


cdef inline void tell(const Rules* rules, int told, int what) noexcept nogil:
    tell_fact(rules, Fact(told, what, 0, NOWHERE, NOWHERE, NOWHERE))


cdef inline void tell_count(const Rules* rules, int told, int count) noexcept nogil:
    tell_fact(rules, Fact(told, 0, count, NOWHERE, NOWHERE, NOWHERE))


cdef inline void tell_at(const Rules* rules, int told, int what, int count, int at) noexcept nogil:
    tell_fact(rules, Fact(told, what, count, at, NOWHERE, NOWHERE))


cdef inline void tell_way(const Rules* rules, int told, int what, int count, int at, int to) noexcept nogil:
    tell_fact(rules, Fact(told, what, count, at, to, NOWHERE))


cdef inline void tell_card(const Rules* rules, int told, int what, int count, int card) noexcept nogil:
    tell_fact(rules, Fact(told, what, count, NOWHERE, NOWHERE, card))
