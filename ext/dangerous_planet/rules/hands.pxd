"""Skills and Tools: hands, the hand limit and the Skill deck.

The deck is never stored. It is whatever the catalog has that is not in a hand, face up or among the known discards.
"""

from libc.string cimport memset

from advisor.ext.basics cimport u8
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.traits cimport hand_limit, has, online, seat_after, usable
from advisor.ext.dangerous_planet.state.agenda cimport next_op, on_agenda, push_task
from advisor.ext.dangerous_planet.state.structs cimport (
    MoveList, Op, Power, Rules, State, add, insert_sorted, make_move, remove_sorted, tell_card,
)


cdef inline int total(const u8* skills) noexcept nogil:
    return skills[0] + skills[1] + skills[2] + skills[3] + skills[4]


cdef inline int skills_of(const State* state, int seat, int skill) noexcept nogil:
    """Of every kind, if `skill` is NOWHERE."""
    return total(state.crew[seat].hand) if skill == NOWHERE else state.crew[seat].hand[skill]


cdef inline int skills_of_crew(const State* state, int skill) noexcept nogil:
    cdef int seat, count = 0
    for seat in range(MAX_CREW):
        count += skills_of(state, seat, skill)
    return count


cdef inline int held(const State* state, int seat) noexcept nogil:
    return total(state.crew[seat].hand) + state.crew[seat].tool_count


cdef inline int tool_card(int tool) noexcept nogil:
    """The card number of an entry of State.tools."""
    return SKILL_COUNT + (tool >> 3)


cdef inline bint first_tool_of(const State* state, int index, int seat) noexcept nogil:
    """Whether entry `index` of State.tools is the seat's, and not a second copy."""
    return (state.tools[index] & 7 == seat) & (not index or state.tools[index - 1] != state.tools[index])


cdef inline int tools_dealt(const State* state) noexcept nogil:
    cdef int kind, count = state.tool_count
    for kind in range(MAX_TOOL_KINDS):
        count += state.spent_tools[kind]
    return count


cdef inline int spare_tools(const Rules* rules, const State* state, int kind) noexcept nogil:
    """The copies that nobody holds and that have not left the game; below 0 if the table has shown more."""
    cdef int index, spare = rules.tools[kind].copies - state.spent_tools[kind]
    for index in range(state.tool_count):
        spare -= state.tools[index] >> 4 == kind
    return spare if tools_dealt(state) < MAX_TOOLS else 0


cdef inline bint any_spare_tool(const Rules* rules, const State* state) noexcept nogil:
    cdef int kind
    for kind in range(rules.tool_count):
        if spare_tools(rules, state, kind) > 0:
            return True
    return False


cdef inline int over_the_limit(const Rules* rules, const State* state) noexcept nogil:
    """The first seat, from the current one on, that must discard; or NOWHERE."""
    cdef int turns, seat
    for turns in range(rules.crew_size):
        seat = seat_after(rules, state.turn, turns)
        if held(state, seat) > hand_limit(rules, state, seat):
            return seat
    return NOWHERE


cdef inline void enforce_limit(const Rules* rules, State* state) noexcept nogil:
    if over_the_limit(rules, state) == NOWHERE:
        return
    if state.agenda_size and next_op(state).code == DO_HAND_LIMIT:
        return
    if not (on_agenda(state, DO_FIRST_TURN) and on_agenda(state, DO_HAND_LIMIT)):  # set-up has its own moment for it
        push_task(state, DO_HAND_LIMIT, 0)


cdef inline void add_card(State* state, int seat, int card) noexcept nogil:
    if card < SKILL_COUNT:
        state.crew[seat].hand[card] += 1
    else:
        state.crew[seat].tool_count += 1
        insert_sorted(state.tools, &state.tool_count, (card - SKILL_COUNT) << 3 | seat)


cdef inline void gain(const Rules* rules, State* state, int seat, int card) noexcept nogil:
    add_card(state, seat, card)
    enforce_limit(rules, state)


cdef inline void remove_card(State* state, int seat, int card) noexcept nogil:
    if card < SKILL_COUNT:
        state.crew[seat].hand[card] -= 1
    else:
        state.crew[seat].tool_count -= 1
        remove_sorted(state.tools, &state.tool_count, (card - SKILL_COUNT) << 3 | seat)


cdef inline void spend_tool(State* state, int seat, int card) noexcept nogil:
    remove_card(state, seat, card)
    state.spent_tools[(card - SKILL_COUNT) >> 1] += 1


cdef inline const Power* side_of(const Rules* rules, int card) noexcept nogil:
    return &rules.tools[(card - SKILL_COUNT) >> 1].sides[(card - SKILL_COUNT) & 1]


cdef inline void flip_tool(const Rules* rules, State* state, int seat, int card) noexcept nogil:
    """After its last side, it leaves the game."""
    if rules.tools[(card - SKILL_COUNT) >> 1].side_count > 1 + ((card - SKILL_COUNT) & 1):
        remove_card(state, seat, card)
        add_card(state, seat, card + 1)
    else:
        spend_tool(state, seat, card)


cdef inline void discard_skills(State* state, int seat, int skill, int count) noexcept nogil:
    state.crew[seat].hand[skill] -= count
    state.discards[skill] = min(99, state.discards[skill] + count)


cdef inline void give_up(const Rules* rules, State* state, int seat, int card, int count) noexcept nogil:
    """A discard that pays for nothing. A Tool goes one at a time."""
    tell_card(rules, TOLD_DISCARDED if card < SKILL_COUNT else TOLD_TOOL_LOST, seat, count, card)
    if card < SKILL_COUNT:
        discard_skills(state, seat, card, count)
    else:
        spend_tool(state, seat, card)


cdef inline int subject(const State* state, Op op) noexcept nogil:
    """The one player that a YOU or SEAT operation acts on."""
    return op.arg if op.scope == SCOPE_SEAT else state.turn


cdef inline int usefulness(const Rules* rules, const State* state, int seat, int skill) noexcept nogil:
    """For the fixed rules only. Science wins the game and Command saves it; a copy or a discount lessens the need."""
    cdef const u8* worth = b"\x06\x04\x09\x04\x02"
    return worth[skill] - state.crew[seat].hand[skill] - (rules.traits[seat].discounts[skill] > 1)


cdef inline int discarder(const Rules* rules, const State* state) noexcept nogil:
    return over_the_limit(rules, state) if next_op(state).code == DO_HAND_LIMIT else subject(state, next_op(state))


cdef inline void list_discards(const Rules* rules, const State* state, MoveList* found) noexcept nogil:
    cdef Op op = next_op(state)
    cdef int index, seat = discarder(rules, state), least = NOWHERE
    for index in range(SKILL_COUNT):
        if state.crew[seat].hand[index] and (
            least == NOWHERE or usefulness(rules, state, seat, index) < usefulness(rules, state, seat, least)
        ):
            least = index
    if least != NOWHERE:
        add(found, make_move(ACT_DISCARD, least, seat, NOWHERE))
    for index in range(SKILL_COUNT):
        if state.crew[seat].hand[index] and index != least:
            add(found, make_move(ACT_DISCARD, index, seat, NOWHERE))
    if op.code == DO_HAND_LIMIT:
        for index in range(state.tool_count):
            if first_tool_of(state, index, seat):
                add(found, make_move(ACT_DISCARD, tool_card(state.tools[index]), seat, NOWHERE))


cdef inline int count_unseen(const Rules* rules, const State* state, u8* unseen) noexcept nogil:
    """The Skills in the deck or in an unknown face-up place: writes each count, and returns their sum."""
    cdef int skill, seat, left
    for skill in range(SKILL_COUNT):
        left = rules.skills[skill] - state.face_up_skills[skill] - state.discards[skill]
        for seat in range(rules.crew_size):
            left -= state.crew[seat].hand[skill]
        unseen[skill] = max(0, left)
    return total(unseen)


cdef inline bint shows_skills(const Rules* rules, const State* state) noexcept nogil:
    return not rules.sensors_discard or online(state, SYSTEM_SENSORS)


cdef inline int empty_places(const Rules* rules, const State* state) noexcept nogil:
    return FACE_UP_SKILLS * shows_skills(rules, state) - total(state.face_up_skills)


cdef inline bint restock(const Rules* rules, State* state, int wanted) noexcept nogil:
    """Shuffles the discards in if the face-up places and `wanted` more cards need them; False if even that is short."""
    cdef u8[SKILL_COUNT] unseen
    if count_unseen(rules, state, unseen) >= empty_places(rules, state) + wanted:
        return True
    memset(state.discards, 0, SKILL_COUNT)
    return count_unseen(rules, state, unseen) >= empty_places(rules, state) + wanted


cdef inline void discard_face_up(const Rules* rules, State* state) noexcept nogil:
    cdef int skill
    for skill in range(SKILL_COUNT):
        state.discards[skill] = min(99, state.discards[skill] + state.face_up_skills[skill])
        state.face_up_skills[skill] = 0
    restock(rules, state, 0)


cdef inline bint can_draw(const Rules* rules, const State* state) noexcept nogil:
    """Whether the deck has a top card, after a shuffle if need be."""
    cdef int skill, seat, left, cards = 0
    for skill in range(SKILL_COUNT):
        left = rules.skills[skill] - state.face_up_skills[skill]
        for seat in range(rules.crew_size):
            left -= state.crew[seat].hand[skill]
        cards += max(0, left)
    return cards > empty_places(rules, state)


cdef inline bint can_pick(const Rules* rules, const State* state) noexcept nogil:
    cdef bint senses = usable(rules, state, SYSTEM_SENSORS) and not has(rules, state, state.turn, MOD_NO_SENSORS)
    return (senses and total(state.face_up_skills)) or can_draw(rules, state)


cdef inline void note_shown(const Rules* rules, State* state, int skill) noexcept nogil:
    """A card that the deck was thought to lack proves that the discards have been shuffled in.

    So does one card more than the box holds, which comes about if its Skills are not divided as the catalog thinks.
    """
    cdef u8[SKILL_COUNT] unseen
    cdef int seat, known = total(state.face_up_skills) + total(state.discards)
    for seat in range(rules.crew_size):
        known += total(state.crew[seat].hand)
    count_unseen(rules, state, unseen)
    if (not unseen[skill] and state.discards[skill]) or known >= total(rules.skills):
        memset(state.discards, 0, SKILL_COUNT)
