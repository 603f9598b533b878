"""Shuffled decks, for set-up, the arena and self-play.

The order is never stored: it follows from the seed and from the cards already seen. So two agents with one seed meet
the same Alerts in the same order and the same tile in the same place, and no state gives the order away.
"""

from advisor.ext.basics cimport Random, combine, hash_bytes, random_below, random_weighted, u8, u64
from advisor.ext.dangerous_planet.chance.reveals cimport Odds, alert_odds, normalize, reveal_odds, skill_odds
from advisor.ext.dangerous_planet.codes cimport *
from advisor.ext.dangerous_planet.rules.alerts cimport alerts_left, awaited_place, unknown_place
from advisor.ext.dangerous_planet.rules.hands cimport count_unseen, empty_places, tools_dealt
from advisor.ext.dangerous_planet.state.agenda cimport next_op, on_agenda
from advisor.ext.dangerous_planet.state.structs cimport Rules, State, plain_move
from advisor.ext.dangerous_planet.state.tunnels cimport is_in
from advisor.ext.game cimport Move


cdef inline int laid_tile(const Rules* rules, const State* state, u64 seed, int location) noexcept nogil:
    """The card that this seed lays at `location`; NOWHERE if the tiles seen so far were not laid by it."""
    cdef u8[MAX_TILES] laid
    cdef int[MAX_CARDS] unexplained
    cdef Random stream = Random(combine(seed, PHASE_TILE))
    cdef int index, place, count = 0
    cdef u64 turned = state.revealed
    for index in range(rules.card_count):
        unexplained[index] = state.seen[index] if rules.cards[index].deck == DECK_TILES else 0
        for _ in range(rules.cards[index].copies if rules.cards[index].deck == DECK_TILES else 0):
            if count == MAX_TILES:
                return NOWHERE
            laid[count] = index
            place = random_below(&stream, count + 1)
            laid[count], laid[place] = laid[place], laid[count]
            count += 1
    for index in range(state.agenda_size):
        if state.agenda[index].code == DO_TILE:
            turned &= ~(<u64>1 << state.agenda[index].arg)
    for place in range(count):
        unexplained[laid[place]] -= is_in(turned, 1 + 2 * place)
    for index in range(rules.card_count):
        if unexplained[index]:
            return NOWHERE
    return laid[location // 2] if location // 2 < count else NOWHERE


cdef inline u64 place_in_deck(const Rules* rules, const State* state, int phase, int place) noexcept nogil:
    """Names the card about to be turned, whoever turns it and when."""
    cdef u8[32] unseen = [0] * 32
    if phase == PHASE_SKILL:
        count_unseen(rules, state, unseen)
        return hash_bytes(unseen, 32)
    if phase == PHASE_ALERT:
        return 256 * state.alert_pass + alerts_left(state) - place
    if phase == PHASE_TOOL:
        return tools_dealt(state)
    return state.relics if phase == PHASE_RELIC else next_op(state).arg


cdef inline bint deal_next(const Rules* rules, const State* state, u64 seed, Move* move) noexcept nogil:
    cdef Move[MAX_CARDS] moves
    cdef float[MAX_CARDS] weights
    cdef Odds odds = Odds(&moves[0], &weights[0], 0)
    cdef Random stream
    cdef int card, phase = state.phase, place = 0
    if phase == PHASE_OVER:
        return False
    if phase == PHASE_TILE and next_op(state).code != DO_BY_HAND:
        card = laid_tile(rules, state, seed, next_op(state).arg)
        if card != NOWHERE:
            move[0] = plain_move(ACT_TILE, card)
            return True
    if phase >= PHASE_TILE:
        place = awaited_place(state)
        reveal_odds(rules, state, &odds)
    elif unknown_place(state) != NOWHERE:
        phase, place = PHASE_ALERT, unknown_place(state)
        alert_odds(rules, state, ACT_SHOW_ALERT, place, &odds)
    elif empty_places(rules, state):
        phase = PHASE_SKILL
        skill_odds(rules, state, ACT_SHOW_SKILL, &odds)
    if not odds.count:
        return False
    normalize(&odds)
    stream = Random(combine(combine(seed, 2 * phase + on_agenda(state, DO_BY_HAND)),
                            place_in_deck(rules, state, phase, place)))
    move[0] = moves[random_weighted(&stream, weights, odds.count)]
    return True
