"""What the table may show next, with its exact odds given all that is known, and what follows when it does."""

from libc.string cimport memset

from advisor.ext.basics cimport clamp, u8
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport (
    awaited_place, colour_at, draw_alert, mark_seen, unknown_place, unseen_copies,
)
from advisor.ext.dangerous_planet.rules.crew cimport artifacts_hidden
from advisor.ext.dangerous_planet.rules.hands cimport (
    count_unseen, empty_places, enforce_limit, gain, give_up, note_shown, spare_tools, subject,
)
from advisor.ext.dangerous_planet.rules.traits cimport sum_shared
from advisor.ext.dangerous_planet.state.agenda cimport drop, next_op, pop, push_effect, push_rest, skip
from advisor.ext.dangerous_planet.state.glimpses cimport forget, glimpsed, know_alert, remember
from advisor.ext.dangerous_planet.state.structs cimport Op, Rules, State, move_act, move_what, plain_move
from advisor.ext.dangerous_planet.state.tunnels cimport face_down_tiles
from advisor.ext.game cimport Move

cdef enum:
    RELICS = DECK_COUNT  # as a deck, it comes after those of the Alerts and the tiles

cdef struct Odds:
    Move* moves
    float* weights  # they need not add up to 1 until `normalize`
    int count

# The unseen tiles by the Artifacts on each. When faces went unrecorded there are more of them than lie face down, and
# every choice of the face-down ones that holds the missing Artifacts is equally likely.
cdef struct TilePool:
    int tiles[ARTIFACT_TOKENS + 1]
    int size
    int face_down  # those being turned included
    int missing  # Artifacts


cdef inline void add_outcome(Odds* odds, Move move, double weight) noexcept nogil:
    odds.moves[odds.count] = move
    odds.weights[odds.count] = weight
    odds.count += weight > 0


cdef inline void normalize(Odds* odds) noexcept nogil:
    cdef int index
    cdef double weight = 0
    for index in range(odds.count):
        weight += odds.weights[index]
    for index in range(odds.count):
        odds.weights[index] /= weight


cdef inline void gather_tiles(const Rules* rules, const State* state, TilePool* pool) noexcept nogil:
    cdef int index, card, copies
    memset(pool, 0, sizeof(TilePool))
    for index in range(rules.decks[DECK_TILES].size):
        card = rules.decks[DECK_TILES].cards[index]
        copies = unseen_copies(rules, state, card)
        pool.tiles[rules.cards[card].artifacts] += copies
        pool.size += copies
    pool.face_down = face_down_tiles(rules, state)
    pool.missing = artifacts_hidden(rules, state)
    for index in range(state.agenda_size):
        pool.face_down += state.agenda[index].code == DO_TILE
        pool.missing -= state.agenda[index].n * (state.agenda[index].code == DO_ARTIFACTS)
    for index in range(state.glimpse_count):
        if state.glimpses[index].place < IN_DECK:
            pool.face_down -= 1
            pool.missing -= rules.cards[state.glimpses[index].card].artifacts
    pool.face_down = min(pool.face_down, pool.size)


cdef inline double ways_to_choose(int chosen, int among) noexcept nogil:
    cdef double above = 1, below = 1
    cdef int index
    if not 0 <= chosen <= among:
        return 0
    for index in range(min(chosen, among - chosen)):
        above *= among - index
        below *= index + 1
    return above / below


cdef inline double count_choices(const TilePool* pool, int kind, int tiles, int held, double ways,
                                 double* chosen) noexcept nogil:
    """`ways` times the ways to choose `tiles` tiles that hold `held` Artifacts, with at most `kind` on each.

    Adds to `chosen`, for each kind, how many tiles of it all those choices have together.
    """
    cdef double some, found = 0
    cdef int taken
    while kind > 1 and not pool.tiles[kind]:
        kind -= 1
    if kind == 1:
        if held <= pool.tiles[1]:
            found = ways * ways_to_choose(held, pool.tiles[1]) * ways_to_choose(tiles - held, pool.tiles[0])
        chosen[1] += found * held
        chosen[0] += found * (tiles - held)
        return found
    for taken in range(min(pool.tiles[kind], tiles, held // kind) + 1):
        some = count_choices(pool, kind - 1, tiles - taken, held - taken * kind, ways, chosen)
        chosen[kind] += some * taken
        found += some
        ways = ways * (pool.tiles[kind] - taken) / (taken + 1)
    return found


cdef inline int nearest_total(const TilePool* pool, double* chosen) noexcept nogil:
    """The number of Artifacts nearest to the missing one that the face-down tiles can hold; the larger of two.

    Writes `chosen` as `count_choices` does, for that number.
    """
    cdef int tries, held
    memset(chosen, 0, (ARTIFACT_TOKENS + 1) * sizeof(double))
    for tries in range(2 * ARTIFACT_TOKENS + 1):
        held = clamp(pool.missing, 0, ARTIFACT_TOKENS) + ((tries + 1) // 2 if tries & 1 else -(tries // 2))
        if 0 <= held <= ARTIFACT_TOKENS and count_choices(pool, max(1, held), pool.face_down, held, 1, chosen):
            return held
    return ARTIFACT_TOKENS


cdef inline void tile_odds(const Rules* rules, const State* state, Odds* odds) noexcept nogil:
    cdef double[ARTIFACT_TOKENS + 1] chosen
    cdef TilePool pool
    cdef int index, card, kind
    gather_tiles(rules, state, &pool)
    if pool.size > pool.face_down:
        nearest_total(&pool, chosen)
    for index in range(rules.decks[DECK_TILES].size):
        card = rules.decks[DECK_TILES].cards[index]
        kind = rules.cards[card].artifacts
        add_outcome(odds, plain_move(ACT_TILE, card), unseen_copies(rules, state, card) * (
            chosen[kind] / max(1, pool.tiles[kind]) if pool.size > pool.face_down else 1
        ))


cdef inline void alert_odds(const Rules* rules, const State* state, int act, int place, Odds* odds) noexcept nogil:
    cdef int index, card, colour = colour_at(state, place)
    for index in range(rules.decks[colour].size):
        card = rules.decks[colour].cards[index]
        add_outcome(odds, plain_move(act, card), unseen_copies(rules, state, card))
    if not odds.count:
        typical_odds(rules, act, colour, odds)


cdef inline void typical_odds(const Rules* rules, int act, int deck, Odds* odds) noexcept nogil:
    """Any ordinary card of the deck, or failing that of any deck; the rules always hold one."""
    cdef int index
    for index in range(rules.card_count):
        if rules.cards[index].typical and rules.cards[index].deck == deck:
            add_outcome(odds, plain_move(act, index), rules.cards[index].copies)
    if not odds.count:
        for index in range(rules.card_count):
            add_outcome(odds, plain_move(act, index), rules.cards[index].typical)


cdef inline void skill_odds(const Rules* rules, const State* state, int act, Odds* odds) noexcept nogil:
    cdef u8[SKILL_COUNT] unseen
    cdef int skill
    count_unseen(rules, state, unseen)
    for skill in range(SKILL_COUNT):
        add_outcome(odds, plain_move(act, skill), unseen[skill])


cdef inline void reveal_odds(const Rules* rules, const State* state, Odds* odds) noexcept nogil:
    cdef Op op = next_op(state)
    cdef int index
    if op.code == DO_BY_HAND and op.n:
        add_outcome(odds, plain_move(ACT_TILE if state.phase == PHASE_TILE else ACT_ALERT, NOWHERE), 1)
    elif op.code == DO_BY_HAND:
        typical_odds(rules, ACT_TILE if state.phase == PHASE_TILE else ACT_ALERT, op.item, odds)
    elif state.phase == PHASE_TILE:
        tile_odds(rules, state, odds)
        if not odds.count:
            typical_odds(rules, ACT_TILE, DECK_TILES, odds)
    elif state.phase == PHASE_ALERT:
        alert_odds(rules, state, ACT_ALERT, awaited_place(state), odds)
    elif op.code == DO_DISCARD_AT_RANDOM:
        for index in range(SKILL_COUNT):
            add_outcome(odds, plain_move(ACT_SKILL, index), state.crew[subject(state, op)].hand[index])
    elif state.phase == PHASE_SKILL:
        skill_odds(rules, state, ACT_SKILL, odds)
    elif state.phase == PHASE_TOOL:
        for index in range(rules.tool_count):
            add_outcome(odds, plain_move(ACT_TOOL, index), spare_tools(rules, state, index))
    else:
        for index in range(rules.relic_count):
            add_outcome(odds, plain_move(ACT_UNLOCK, index), (rules.boxed_relics & ~state.relics) >> index & 1)
    normalize(odds)


cdef inline bint table_may_show(const Rules* rules, const State* state, Move move) noexcept nogil:
    """The table always wins: any card may come up, however unlikely the catalog thinks it."""
    cdef int act = move_act(move), what = move_what(move)
    if move != plain_move(act, what) or state.phase == PHASE_OVER:
        return False
    if act == ACT_SKILL and state.phase == PHASE_SKILL and next_op(state).code == DO_DISCARD_AT_RANDOM:
        return False  # the hand is known, so its outcomes are all that can come up
    if act in (ACT_SKILL, ACT_SHOW_SKILL):
        return what < SKILL_COUNT and (
            state.phase == PHASE_SKILL if act == ACT_SKILL else empty_places(rules, state) > 0
        )
    if act == ACT_UNLOCK:
        return state.phase == PHASE_RELIC and what < rules.relic_count and not state.relics >> what & 1
    if act == ACT_TOOL:
        return state.phase == PHASE_TOOL and what < rules.tool_count
    if what >= rules.card_count or (rules.cards[what].deck == DECK_TILES) != (act == ACT_TILE):
        return False
    if act == ACT_SHOW_ALERT:
        return unknown_place(state) != NOWHERE
    return (act == ACT_TILE and state.phase == PHASE_TILE) or (act == ACT_ALERT and state.phase == PHASE_ALERT)


cdef inline void turn_tile(const Rules* rules, State* state, int card) noexcept nogil:
    """Takes `card` as the face of the waiting TILE."""
    cdef int location = pop(state).arg
    mark_seen(state, card)
    forget(state, location)
    push_effect(state, &rules.cards[card].effect, 0, state.turn, location)


cdef inline bint turn_known_tile(const Rules* rules, State* state) noexcept nogil:
    """False if the waiting TILE needs the table to name the card."""
    cdef int card = glimpsed(state, next_op(state).arg)
    if card != NOWHERE:
        turn_tile(rules, state, card)
    return card != NOWHERE


cdef inline void resolve_by_hand(const Rules* rules, State* state, int card) noexcept nogil:
    """What the card did takes the place of what it is like."""
    cdef Op op = pop(state)
    if card != NOWHERE:
        skip(state, 0, op.n)
        push_effect(state, &rules.cards[card].effect, 0, state.turn,
                    op.arg if op.item == DECK_TILES else state.crew[state.turn].at)


cdef inline void show(const Rules* rules, State* state, Move move) noexcept nogil:
    cdef int act = move_act(move), what = move_what(move)
    cdef Op op
    if act == ACT_SHOW_ALERT:
        state.face_up_alerts[unknown_place(state)] = what
    elif act == ACT_SHOW_SKILL:
        note_shown(rules, state, what)
        state.face_up_skills[what] += 1
    elif act == ACT_SKILL:
        op = pop(state)
        push_rest(state, op)
        if op.code == DO_DISCARD_AT_RANDOM:
            give_up(rules, state, subject(state, op), what, 1)
        else:
            note_shown(rules, state, what)
            gain(rules, state, subject(state, op), what)
    elif act == ACT_TOOL:
        if state.spent_tools[what] and spare_tools(rules, state, what) <= 0:  # so it had not left the game
            state.spent_tools[what] -= 1
        op = pop(state)
        gain(rules, state, subject(state, op), SKILL_COUNT + 2 * what)
    elif act == ACT_UNLOCK:
        drop(state)
        state.relics |= 1 << what
        sum_shared(rules, state)
        enforce_limit(rules, state)
    elif next_op(state).code == DO_BY_HAND:
        resolve_by_hand(rules, state, what)
    elif next_op(state).code == DO_GLIMPSE:
        remember(state, pop(state).arg, what)
    elif next_op(state).code == DO_LOOK_AHEAD:
        know_alert(state, awaited_place(state), what)
    elif act == ACT_TILE:
        turn_tile(rules, state, what)
    else:
        draw_alert(rules, state, what)


cdef inline int decks_to_come(const State* state) noexcept nogil:
    """A bit for the deck of a pending reveal; in any other state, one for each deck that may yet be drawn from."""
    cdef int colour, decks = 1 << DECK_TILES | 1 << RELICS
    if state.phase in (PHASE_SKILL, PHASE_TOOL, PHASE_OVER):
        return 0
    if state.phase == PHASE_ALERT:
        return 1 << colour_at(state, 0)
    if state.phase in (PHASE_TILE, PHASE_RELIC):
        return 1 << (<int>DECK_TILES if state.phase == PHASE_TILE else <int>RELICS)
    for colour in range(DECK_TILES):
        decks |= (state.alerts_left[colour] > 0) << colour
    return decks
