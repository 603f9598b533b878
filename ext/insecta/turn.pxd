"""Playing a move, and working through the agenda until the next decision or reveal."""

from advisor.ext.basics cimport bit, count_bits, lowest_bit, u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, Move
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.logic cimport HOLDS, Options, around, first_of, flood, narrow
from advisor.ext.insecta.model cimport (
    FULL_BOAT, Card, Effects, Rules, State, column_of, covered, doing, known, load, make_op, row_of, subject,
    terrain_at,
)
from advisor.ext.insecta.moves cimport list_moves, shelter_sites, threats_that


cdef inline void push(State* state, int do, int what) noexcept nogil:
    """The catalog forbids the chains of cards that could fill the agenda."""
    if state.agenda_size < MAX_AGENDA:
        state.agenda[state.agenda_size] = make_op(do, what)
        state.agenda_size += 1


cdef inline void pop(State* state) noexcept nogil:
    state.agenda_size -= 1
    state.agenda[state.agenda_size] = 0


cdef inline void push_effects(State* state, const Effects* effects, int skull) noexcept nogil:
    """`skull` is the Path + 1 of the Skull that set them off, or 0."""
    cdef int index
    for index in range(effects.count - 1, -1, -1):
        push(state, effects.ops[index], skull if effects.ops[index] == DO_INSECT else 0)


cdef inline void pay(State* state, const Card* card) noexcept nogil:
    cdef int good
    for good in range(<int>GOODS):
        state.pack[good] -= card.cost[good]
    for _ in range(card.any_cost):
        push(state, DO_LOSE_ANY, 0)


cdef inline void gain(const Rules* rules, State* state, int good) noexcept nogil:
    if state.pack[good] < (rules.setup.most_water if good == TERRAIN_WATER else <int>MAX_STOCK):
        state.pack[good] += 1
    if load(state) > rules.setup.hard_limit:
        push(state, DO_TRIM, 0)


cdef inline u64 drawable(const Rules* rules, const State* state, int do) noexcept nogil:
    cdef int deck = DECK_THREATS if do == DO_THREAT else DECK_DESTINY if do == DO_DESTINY else DECK_CHALLENGES
    return rules.setup.decks[deck] & ~state.drawn


cdef inline int actor_of(const State* state) noexcept nogil:
    """Of a state that has been settled."""
    cdef int do = doing(state)
    if state.outcome != OUTCOME_PLAYING:
        return ACTOR_OVER
    if do == DO_PEEK or do == DO_UNCOVER or do == DO_THREAT or do == DO_DESTINY or do == DO_TOKEN:
        return ACTOR_CHANCE
    return state.turn


cdef inline bint boat_is_hopeless(const Rules* rules, const State* state) noexcept nogil:
    """Whether a good that the boat lacks is on no covered Path within reach, as far as single rules can tell."""
    cdef Options options
    cdef u64 rock = state.terrain[<int>TERRAIN_ROCK], unknown = rules.setup.board & ~known(state)
    cdef u64 reach = state.explored & ~rock, cards = state.held
    cdef int index
    for index in range(<int>TERRAIN_COUNT):
        options.can[index] = state.terrain[index] | unknown
    if narrow(&rules.logic, &options) != HOLDS:
        return False  # a misprinted map proves nothing
    reach = flood(reach if reach else column_of(rules, state.start), rules.setup.board & ~rock)
    for index in range(state.crew):
        cards |= state.own[index]
    while cards:
        if rules.cards[lowest_bit(cards)].then.ops[0] == DO_SCOUT:
            reach = rules.setup.board
        cards &= cards - 1
    for index in range(<int>GOODS):
        if not state.boat >> index & 1 and not options.can[index] & covered(rules, state) & reach:
            return not state.scouting
    return False


cdef inline void uncover(const Rules* rules, State* state, int path) noexcept nogil:
    cdef int terrain = terrain_at(state, path)
    state.explored |= bit(path)
    state.distracted |= state.guess == terrain
    state.right_guesses += state.guess == terrain
    state.guess, state.scouting = NONE, False
    if not row_of(rules, path // <int>SIDE) & ~state.explored:
        push(state, DO_MOVE_INSECT, 0)
    if terrain < GOODS:
        push(state, DO_STOW if state.distracted and not state.boat >> terrain & 1 else DO_GAIN, terrain)
    elif terrain == TERRAIN_SKULL:
        push(state, DO_THREAT, path + 1)
    elif terrain == TERRAIN_TIPI:
        push(state, DO_TRADE, 0)


cdef inline void sleep(const Rules* rules, State* state) noexcept nogil:
    cdef u64 threats = 0 if state.fire else state.held & rules.setup.decks[<int>DECK_THREATS]
    if not state.pack[<int>TERRAIN_FOOD]:
        state.outcome = OUTCOME_HUNGER
        return
    state.pack[<int>TERRAIN_FOOD] -= 1
    state.distracted = False
    push(state, DO_DAWN, 0)
    push_effects(state, &rules.setup.night, 0)
    while threats:
        push(state, DO_STRIKE, lowest_bit(threats))
        threats &= threats - 1
    if not state.sheltered:
        push_effects(state, &rules.setup.exposed, 0)
    if load(state) > rules.setup.soft_limit:
        push_effects(state, &rules.setup.overloaded, 0)


cdef inline bint waits(const Rules* rules, const State* state) noexcept nogil:
    """Whether the next operation needs a choice or a reveal."""
    cdef Move[64] moves  # six Insects have 24 flights, a Tipi 30 trades, and a look at most 64 Paths
    cdef int do = doing(state)
    if do == DO_ACT or do == DO_NIGHT or do == DO_STOW:
        return True
    if do == DO_PEEK or do == DO_UNCOVER:
        return not known(state) & bit(subject(state))
    if do == DO_THREAT or do == DO_DESTINY:
        return drawable(rules, state, do) != 0
    if do == DO_TOKEN:
        return state.challenges[state.slot] == NONE and drawable(rules, state, do) != 0
    if do == DO_CHALLENGE:
        return state.challenges[state.slot] != NONE and state.tokens >= rules.cards[state.challenges[state.slot]].paths
    if do == DO_TRIM:
        return load(state) > rules.setup.hard_limit
    if do == DO_GAIN_ANY or do == DO_LOSE_ANY or do == DO_TRADE or DO_INSECT <= do <= DO_KILL_MONSTER:
        return list_moves(rules, state, moves) != 0
    return (do == DO_LOOK or do == DO_LOOK_FAR) and list_moves(rules, state, moves) != 0


cdef inline void perform(const Rules* rules, State* state, int do, int what) noexcept nogil:
    """An operation with nothing to wait for."""
    if do == DO_UNCOVER:
        uncover(rules, state, what)
    elif do == DO_TOKEN:
        if state.challenges[state.slot] == NONE:
            state.outcome = OUTCOME_TIME
        state.tokens += 1
        push(state, DO_CHALLENGE, 0)
    elif do == DO_END:
        state.turn = (state.turn + 1) % state.crew
    elif do == DO_GAIN:
        gain(rules, state, what)
    elif do == DO_LOSE or do == DO_LOSE_ANY:
        what = what if do == DO_LOSE else TERRAIN_WATER
        state.pack[what] -= state.pack[what] > 0
    elif do == DO_GAIN_MEAT:
        state.meat += state.meat < MAX_STOCK
    elif do == DO_RANIDAE or do == DO_CALM:
        state.distracted = do == DO_CALM
    elif do == DO_SCOUT:
        state.scouting = True
    elif do == DO_REMOVE_TOKEN:
        state.tokens -= state.tokens > 0
    elif do == DO_FIRE:
        state.fire = True
    elif do == DO_SHELTER:
        state.sheltered |= shelter_sites(state) != 0
        state.shelters |= first_of(shelter_sites(state))
    elif do == DO_REFRESH:
        state.exhausted = 0
    elif do == DO_STRIKE:
        push_effects(state, &rules.cards[what].otherwise, 0)
    elif do == DO_DAWN:
        state.day += 1
        state.exhausted = state.fire = state.sheltered = state.distracted = False
        if state.day > rules.setup.days:
            state.day, state.outcome = rules.setup.days, OUTCOME_TIME


cdef inline bint settle(const Rules* rules, State* state) noexcept nogil:
    """True if a turn ended. It leaves out the proof that the boat cannot be filled, which is slow."""
    cdef bint turn_ended = False
    cdef int do, what
    while state.outcome == OUTCOME_PLAYING:
        if state.boat == FULL_BOAT:
            state.killed += count_bits(state.insects & state.explored)
            state.insects &= ~state.explored
        if state.killed >= KILLS_TO_WIN:
            state.outcome = OUTCOME_WON
        elif not state.pack[<int>TERRAIN_WATER]:
            state.outcome = OUTCOME_THIRST
        elif waits(rules, state):
            return turn_ended
        else:
            do, what = doing(state), subject(state)
            pop(state)
            perform(rules, state, do, what)
            turn_ended |= do == DO_END
    while state.agenda_size:
        pop(state)
    return turn_ended


cdef inline void check_boat(const Rules* rules, State* state) noexcept nogil:
    if not (state.outcome or state.agenda_size or state.boat == FULL_BOAT) and boat_is_hopeless(rules, state):
        state.outcome = OUTCOME_IMPOSSIBLE


cdef inline void resolve_challenge(const Rules* rules, State* state, bint paid) noexcept nogil:
    cdef const Card* card = &rules.cards[state.challenges[state.slot]]
    state.challenges[state.slot], state.tokens = NONE, 0
    state.slot = (state.slot + 1) % <int>DAILY
    if not state.slot:
        push(state, DO_NIGHT if state.day < rules.setup.days else DO_DAWN, 0)
    push_effects(state, &card.then if paid else &card.otherwise, 0)
    if paid:
        pay(state, card)


cdef inline int unnamed_slot(const Rules* rules, const State* state) noexcept nogil:
    """Of the first Challenge that lies face up and has not been named, or NONE."""
    cdef int slot
    if not state.outcome and (not state.agenda_size or doing(state) == DO_TOKEN) and drawable(rules, state, DO_TOKEN):
        for slot in range(state.slot, <int>DAILY):
            if state.challenges[slot] == NONE:
                return slot
    return NONE


cdef inline void draw(const Rules* rules, State* state, int index) noexcept nogil:
    cdef int do = doing(state), skull = subject(state)
    if do != DO_THREAT and do != DO_DESTINY:
        state.challenges[unnamed_slot(rules, state)] = index
    else:
        pop(state)
        if do == DO_DESTINY or rules.cards[index].lasting:
            state.held |= bit(index)
        if do == DO_THREAT:
            push_effects(state, &rules.cards[index].then, skull)
    state.drawn |= bit(index)


cdef inline void act_freely(const Rules* rules, State* state, int act, int first, int second) noexcept nogil:
    if act == ACT_DISTRACT:
        state.guess = first
        state.guesses += 1
        if state.meat:
            state.meat -= 1
        else:
            state.pack[<int>TERRAIN_WATER] -= 1
        for _ in range(count_bits(threats_that(rules, state, True))):
            push(state, DO_LOSE_ANY, 0)
        return
    if act == ACT_USE:
        push_effects(state, &rules.cards[first].then, 0)
    if act == ACT_USE and rules.cards[first].exhausts:
        state.exhausted |= bit(first)
    else:
        state.held &= ~bit(first)
        state.own[state.turn] &= ~bit(first)
    if second:
        state.boat ^= 1 << second - 1
    else:
        pay(state, &rules.cards[first])


cdef inline void choose(const Rules* rules, State* state, int act, int first, int second) noexcept nogil:
    """A move that answers the next operation."""
    pop(state)
    if act == ACT_PAY or act == ACT_REFUSE:
        resolve_challenge(rules, state, act == ACT_PAY)
    elif act == ACT_SLEEP:
        sleep(rules, state)
    elif act == ACT_SHUTTLE:
        state.boat |= 1 << first
    elif act == ACT_KEEP or act == ACT_TAKE:
        gain(rules, state, first)
    elif act == ACT_TRADE:
        state.pack[first] -= 1
        gain(rules, state, second)
    elif act == ACT_PLACE or act == ACT_KILL:
        state.insects ^= bit(first)
        state.killed += act == ACT_KILL
    elif act == ACT_MOVE:
        state.insects ^= bit(first) | bit(second)
    elif act == ACT_SLAY:
        state.held &= ~bit(first)
    elif act == ACT_LOOK:
        push(state, DO_PEEK, first)


cdef inline bint play(const Rules* rules, State* state, Move move) noexcept nogil:
    cdef int index, act = move & 255, first = move >> 8 & 255, second = move >> 16 & 255
    if act == ACT_EXPLORE or act == ACT_PASS:
        push(state, DO_END, 0)
        push(state, DO_TOKEN, 0)
        if act == ACT_PASS:
            state.guess, state.scouting = NONE, False
        else:
            push(state, DO_UNCOVER, first)
            if around(state.insects) & bit(first):
                push(state, DO_LOSE_ANY, 0)
    elif act == ACT_FOUND:
        state.terrain[first] |= bit(subject(state))
        for index in range(4):
            state.numbers[index] |= <u64>(second >> index & 1) << subject(state)
    elif act == ACT_DRAW:
        draw(rules, state, first)
    elif act == ACT_DISCARD:
        state.pack[first] -= 1
        if doing(state) == DO_LOSE_ANY:
            pop(state)
    elif act == ACT_DISTRACT or act == ACT_USE or act == ACT_REMOVE:
        act_freely(rules, state, act, first, second)
    else:
        choose(rules, state, act, first, second)
    return settle(rules, state)
