"""What the table may show next, with its exact odds given all that is known, and what follows when it does."""

from libc.string cimport memset

from advisor.ext.basics cimport u8
from advisor.ext.dangerous_planet.agenda cimport next_op, pop, push_effect, push_rest
from advisor.ext.dangerous_planet.alerts cimport (
    awaits_new_alert, colour_at, draw_alert, mark_seen, unknown_place, unseen_copies,
)
from advisor.ext.dangerous_planet.codes cimport (
    ACT_ALERT, ACT_SHOW_ALERT, ACT_SHOW_SKILL, ACT_SKILL, ACT_TILE, ACT_UNLOCK, ARTIFACT_TOKENS, DECK_TILES,
    DO_ARTIFACTS, DO_BY_HAND, DO_TILE, MAX_TILES, NOWHERE, PHASE_ALERT, PHASE_OVER, PHASE_RELIC, PHASE_SKILL,
    PHASE_TILE, SKILL_COUNT,
)
from advisor.ext.dangerous_planet.crew cimport artifacts_hidden
from advisor.ext.dangerous_planet.hands cimport count_unseen, empty_places, enforce_limit, gain, note_shown, subject
from advisor.ext.dangerous_planet.model cimport Op, Rules, State, move_act, move_what, plain_move
from advisor.ext.dangerous_planet.traits cimport sum_shared
from advisor.ext.dangerous_planet.tunnels cimport face_down_tiles
from advisor.ext.game cimport Move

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
    if weight > 0:
        odds.moves[odds.count] = move
        odds.weights[odds.count] = weight
        odds.count += 1


cdef inline void normalize(Odds* odds) noexcept nogil:
    cdef int index
    cdef double weight = 0
    for index in range(odds.count):
        weight += odds.weights[index]
    for index in range(odds.count):
        odds.weights[index] /= weight


cdef inline void gather_tiles(const Rules* rules, const State* state, TilePool* pool) noexcept nogil:
    cdef int index, copies
    memset(pool, 0, sizeof(TilePool))
    for index in range(rules.card_count):
        if rules.cards[index].deck == DECK_TILES:
            copies = unseen_copies(rules, state, index)
            pool.tiles[rules.cards[index].artifacts] += copies
            pool.size += copies
    pool.face_down = face_down_tiles(rules, state)
    pool.missing = artifacts_hidden(rules, state)
    for index in range(state.agenda_size):
        pool.face_down += state.agenda[index].code == DO_TILE
        pool.missing -= state.agenda[index].n * (state.agenda[index].code == DO_ARTIFACTS)
    pool.face_down = min(pool.face_down, pool.size)


cdef inline void count_choices(const TilePool* pool, int chosen, double* ways) noexcept nogil:
    """Writes, for each number of Artifacts up to all of them, in how many ways `chosen` tiles can hold it."""
    cdef double[MAX_TILES + 1][ARTIFACT_TOKENS + 1] table  # by tiles and Artifacts
    cdef int artifacts, tiles, held, _copy
    memset(table, 0, sizeof(table))
    table[0][0] = 1
    for artifacts in range(ARTIFACT_TOKENS + 1):
        for _copy in range(pool.tiles[artifacts]):
            for tiles in range(chosen, 0, -1):
                for held in range(artifacts, ARTIFACT_TOKENS + 1):
                    table[tiles][held] += table[tiles - 1][held - artifacts]
    for held in range(ARTIFACT_TOKENS + 1):
        ways[held] = table[chosen][held]


cdef inline int nearest_total(const TilePool* pool) noexcept nogil:
    """The number of Artifacts nearest to the missing one that the face-down tiles can hold; the larger of two."""
    cdef double[ARTIFACT_TOKENS + 1] ways
    cdef int held, best = NOWHERE
    count_choices(pool, pool.face_down, ways)
    for held in range(ARTIFACT_TOKENS + 1):
        if ways[held] and abs(held - pool.missing) <= abs(best - pool.missing):
            best = held
    return ARTIFACT_TOKENS if best == NOWHERE else best


cdef inline void tile_odds(const Rules* rules, const State* state, Odds* odds) noexcept nogil:
    cdef double[ARTIFACT_TOKENS + 1] ways, weights  # the second: for one tile with that many Artifacts
    cdef TilePool pool
    cdef int index, held = 0
    gather_tiles(rules, state, &pool)
    if pool.size > pool.face_down:
        held = nearest_total(&pool)
    for index in range(ARTIFACT_TOKENS + 1):
        weights[index] = pool.size == pool.face_down
        if pool.size > pool.face_down and pool.tiles[index] and index <= held:
            pool.tiles[index] -= 1
            count_choices(&pool, pool.face_down - 1, ways)
            pool.tiles[index] += 1
            weights[index] = ways[held - index]
    for index in range(rules.card_count):
        if rules.cards[index].deck == DECK_TILES:
            add_outcome(odds, plain_move(ACT_TILE, index),
                        unseen_copies(rules, state, index) * weights[rules.cards[index].artifacts])


cdef inline void alert_odds(const Rules* rules, const State* state, int act, int place, Odds* odds) noexcept nogil:
    cdef int index, colour = colour_at(state, place)
    for index in range(rules.card_count):
        if rules.cards[index].deck == colour:
            add_outcome(odds, plain_move(act, index), unseen_copies(rules, state, index))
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
    if op.code == DO_BY_HAND:
        typical_odds(rules, ACT_TILE if state.phase == PHASE_TILE else ACT_ALERT, op.item, odds)
    elif state.phase == PHASE_TILE:
        tile_odds(rules, state, odds)
        if not odds.count:
            typical_odds(rules, ACT_TILE, DECK_TILES, odds)
    elif state.phase == PHASE_ALERT:
        alert_odds(rules, state, ACT_ALERT, 0, odds)
    elif state.phase == PHASE_SKILL:
        skill_odds(rules, state, ACT_SKILL, odds)
    else:
        for index in range(rules.relic_count):
            add_outcome(odds, plain_move(ACT_UNLOCK, index), (rules.boxed_relics & ~state.relics) >> index & 1)
    normalize(odds)


cdef inline bint table_may_show(const Rules* rules, const State* state, Move move) noexcept nogil:
    """The table always wins: any card may come up, however unlikely the catalog thinks it."""
    cdef int act = move_act(move), what = move_what(move)
    if move != plain_move(act, what) or state.phase == PHASE_OVER:
        return False
    if act in (ACT_SKILL, ACT_SHOW_SKILL):
        return what < SKILL_COUNT and (state.phase == PHASE_SKILL if act == ACT_SKILL else empty_places(state) > 0)
    if act == ACT_UNLOCK:
        return state.phase == PHASE_RELIC and what < rules.relic_count and not state.relics >> what & 1
    if what >= rules.card_count or (rules.cards[what].deck == DECK_TILES) != (act == ACT_TILE):
        return False
    if act == ACT_SHOW_ALERT:
        return unknown_place(state) != NOWHERE
    return (act == ACT_TILE and state.phase == PHASE_TILE) or (act == ACT_ALERT and state.phase == PHASE_ALERT)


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
        note_shown(rules, state, what)
        gain(rules, state, subject(state, op), what)
    elif act == ACT_UNLOCK:
        pop(state)
        state.relics |= 1 << what
        sum_shared(rules, state)
        enforce_limit(rules, state)
    elif act == ACT_TILE:
        op = pop(state)
        if op.code == DO_TILE:
            mark_seen(state, what)
        push_effect(state, &rules.cards[what].effect, 0, state.turn, op.arg)
    elif awaits_new_alert(state):
        draw_alert(rules, state, what)
    else:
        pop(state)
        push_effect(state, &rules.cards[what].effect, 0, state.turn, state.crew[state.turn].at)
