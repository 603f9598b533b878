"""Playing a move, and working through the agenda until the next decision or reveal."""

from advisor.ext.basics cimport bit, lowest_bit, pop_lowest, u64
from advisor.ext.game cimport ACTOR_CHANCE, ACTOR_OVER, Move
from advisor.ext.insecta.codes cimport *
from advisor.ext.insecta.logic cimport around, first_of
from advisor.ext.insecta.model cimport (
    FULL_BOAT, MAX_CHOICES, Card, Effects, Journal, Rules, State, doing, excess, in_force, kind_of, known, length_of,
    make_op, meal, row_of, subject, tell, terrain_at, toll,
)
from advisor.ext.insecta.moves cimport list_moves, moves_insect, shelter_sites, surcharge


cdef inline void push(State* state, int do, int what) noexcept nogil:
    """The catalog forbids the chains of cards that could fill the agenda."""
    if state.agenda_size < MAX_AGENDA:
        state.agenda[state.agenda_size] = make_op(do, what)
        state.agenda_size += 1


cdef inline void pop(State* state) noexcept nogil:
    state.agenda_size -= 1
    state.agenda[state.agenda_size] = 0
    if not (moves_insect(doing(state)) and subject(state)):
        state.moved = 0


cdef inline void push_effects(State* state, const Effects* effects, int origin) noexcept nogil:
    """`origin` is the Path + 1 that set them off, or 0."""
    cdef int index, do, what
    for index in range(effects.count - 1, -1, -1):
        do, what = kind_of(effects.ops[index]), effects.ops[index] >> <int>OP_BITS
        if do == DO_THREAT:
            what = origin
        elif origin and (do == DO_INSECT or do == DO_CLEAR) and what & <int>SKULL_FIRST:
            what = origin - 1
        push(state, do, what)


cdef inline void trigger(const Rules* rules, State* state, int when, int path, Journal* journal) noexcept nogil:
    """`path` is the one that is explored, or NONE."""
    cdef u64 cards = rules.setup.triggers[when] & in_force(state, when >= WHEN_MET)
    cdef int index
    while cards:
        index = pop_lowest(&cards)
        if when != WHEN_EXPLORING or rules.cards[index].terrains >> terrain_at(state, path) & 1:
            tell(journal, TOLD_TRIGGERED, index, 0)
            push_effects(state, &rules.cards[index].triggered, path + 1)


cdef inline void spend(State* state, int good, int number, Journal* journal) noexcept nogil:
    state.pack[good] -= number
    if number:
        tell(journal, TOLD_GOODS, good, -number)


cdef inline void pay(State* state, const Card* card, Journal* journal) noexcept nogil:
    cdef int good
    for good in range(<int>GOODS):
        spend(state, good, card.cost[good], journal)
    for _ in range(card.any_cost):
        push(state, DO_LOSE_ANY, 0)


cdef inline void gain(const Rules* rules, State* state, int good, Journal* journal) noexcept nogil:
    if state.pack[good] < (rules.setup.most_water if good == TERRAIN_WATER else <int>MAX_STOCK):
        spend(state, good, -1, journal)
    if excess(rules, state, rules.setup.hard_limit) > 0:
        push(state, DO_TRIM, 0)


cdef inline void change_meat(State* state, int change, Journal* journal) noexcept nogil:
    if 0 <= state.meat + change <= MAX_STOCK:
        state.meat += change
        tell(journal, TOLD_MEAT, change, 0)


cdef inline void turn_ranidae(State* state, bint distracted, Journal* journal) noexcept nogil:
    if state.distracted != distracted and state.boat != FULL_BOAT:
        tell(journal, TOLD_RANIDAE, distracted, 0)
    state.distracted = distracted


cdef inline void kill(State* state, u64 insects, Journal* journal) noexcept nogil:
    state.insects &= ~insects
    while insects:
        state.killed += 1
        tell(journal, TOLD_INSECT_KILLED, pop_lowest(&insects), state.killed)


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


cdef inline void open_path(const Rules* rules, State* state, int path, Journal* journal) noexcept nogil:
    state.explored |= bit(path)
    tell(journal, TOLD_EXPLORED, path, 0)
    if not row_of(rules, path // <int>SIDE) & ~state.explored:
        tell(journal, TOLD_ROW, path // <int>SIDE, 0)
        push(state, DO_REWARD, 0)
        trigger(rules, state, WHEN_ROW, path, journal)


cdef inline void uncover(const Rules* rules, State* state, int path, Journal* journal) noexcept nogil:
    cdef int index, terrain = terrain_at(state, path)
    open_path(rules, state, path, journal)
    if state.guess != NONE:
        tell(journal, TOLD_GUESSED, state.guess, state.guess == terrain)
        turn_ranidae(state, state.distracted or state.guess == terrain, journal)
        state.right_guesses += state.guess == terrain
        trigger(rules, state, WHEN_RIGHT if state.guess == terrain else WHEN_WRONG, path, journal)
    state.guess, state.scouting = NONE, False
    trigger(rules, state, WHEN_EXPLORING, path, journal)
    cdef int below = state.agenda_size
    push_effects(state, &rules.setup.exploring[terrain], path + 1)
    if terrain < GOODS and state.distracted and not state.boat >> terrain & 1:
        for index in range(state.agenda_size - 1, below - 1, -1):
            if state.agenda[index] == make_op(DO_GAIN, terrain):
                state.agenda[index] = make_op(DO_STOW, terrain)
                return


cdef inline void sleep(const Rules* rules, State* state, Journal* journal) noexcept nogil:
    cdef u64 threats = 0 if state.fire else state.held & rules.setup.decks[<int>DECK_THREATS]
    if state.pack[<int>TERRAIN_FOOD] < meal(rules, state):
        state.outcome = OUTCOME_HUNGER
        return
    spend(state, TERRAIN_FOOD, meal(rules, state), journal)
    turn_ranidae(state, False, journal)
    push(state, DO_DAWN, 0)
    push_effects(state, &rules.setup.night, 0)
    while threats:
        push(state, DO_STRIKE, pop_lowest(&threats))
    if not state.sheltered:
        push_effects(state, &rules.setup.exposed, 0)
    if excess(rules, state, rules.setup.soft_limit) > 0:
        push_effects(state, &rules.setup.overloaded, 0)
    trigger(rules, state, WHEN_NIGHT, NONE, journal)


cdef inline void end_otherwise(State* state, int do) noexcept nogil:
    if state.agenda_size and state.agenda[0] == DO_END:
        state.agenda[0] = do


cdef inline void dawn(const Rules* rules, State* state, Journal* journal) noexcept nogil:
    turn_ranidae(state, False, journal)
    state.exhausted = state.fire = state.sheltered = state.finishing = False
    if state.day >= rules.setup.days:
        state.outcome = OUTCOME_TIME
        return
    state.day += 1
    tell(journal, TOLD_DAWN, state.day, 0)
    end_otherwise(state, DO_END_DAY)
    trigger(rules, state, WHEN_DAWN, NONE, journal)


cdef inline void end_turn(State* state, int do, Journal* journal) noexcept nogil:
    """Free actions may follow an Explore. So the turn passes with no step of its own, and its player keeps the use
    of their cards until the next player acts."""
    state.finishing = do == DO_END and state.crew > 1 and state.own[state.turn] & ~state.exhausted != 0
    state.turn = (state.turn + (do != DO_AGAIN)) % state.crew
    tell(journal, TOLD_TURN, state.turn, 0)


cdef inline bint waits(const Rules* rules, const State* state) noexcept nogil:
    """Whether the next operation needs a choice or a reveal."""
    cdef Move[MAX_CHOICES] moves
    cdef int do = doing(state), challenge = state.challenges[state.slot]
    if do == DO_ACT or do == DO_NIGHT or do == DO_STOW:
        return True
    if do == DO_PEEK or do == DO_UNCOVER:
        return not known(state) & bit(subject(state))
    if do == DO_THREAT or do == DO_DESTINY:
        return drawable(rules, state, do) != 0
    if do == DO_TOKEN:
        return challenge == NONE and drawable(rules, state, do) != 0
    if do == DO_CHALLENGE:
        return challenge != NONE and state.tokens >= length_of(rules, state, challenge)
    if do == DO_TRIM:
        return excess(rules, state, rules.setup.hard_limit) > 0
    if do == DO_GAIN_ANY or do == DO_LOSE_ANY or do == DO_REWARD or DO_TRADE <= do <= DO_LOOK_FAR:
        return list_moves(rules, state, moves) != 0
    return False


cdef inline void perform(const Rules* rules, State* state, int do, int what, Journal* journal) noexcept nogil:
    """An operation with nothing to wait for."""
    if do == DO_UNCOVER:
        uncover(rules, state, what, journal)
    elif do == DO_OPEN:
        if known(state) & bit(what):
            open_path(rules, state, what, journal)
    elif do == DO_TOKEN:
        if state.challenges[state.slot] == NONE:
            state.outcome = OUTCOME_TIME
        state.tokens += 1
        tell(journal, TOLD_TOKENS, 1, state.tokens)
        push(state, DO_CHALLENGE, 0)
    elif do >= DO_END:
        end_turn(state, do, journal)
    elif do == DO_GAIN:
        gain(rules, state, what, journal)
    elif do == DO_LOSE or do == DO_LOSE_ANY:
        what = what if do == DO_LOSE else TERRAIN_WATER
        spend(state, what, state.pack[what] > 0, journal)
    elif do == DO_GAIN_MEAT or do == DO_LOSE_MEAT:
        change_meat(state, 1 if do == DO_GAIN_MEAT else -1, journal)
    elif do == DO_RANIDAE or do == DO_CALM:
        turn_ranidae(state, do == DO_CALM, journal)
    elif do == DO_SCOUT:
        state.scouting = True
    elif do == DO_REMOVE_TOKEN and state.tokens:
        state.tokens -= 1
        tell(journal, TOLD_TOKENS, -1, state.tokens)
    elif do == DO_FIRE:
        state.fire = True
        tell(journal, TOLD_FIRE, 0, 0)
    elif do == DO_SHELTER and shelter_sites(state):
        tell(journal, TOLD_SHELTER, lowest_bit(shelter_sites(state)), 0)
        state.sheltered = True
        state.shelters |= first_of(shelter_sites(state))
    elif do == DO_REFRESH:
        state.exhausted = 0
    elif do == DO_ANOTHER_TURN:
        end_otherwise(state, DO_AGAIN)
    elif do == DO_BY_HAND:
        tell(journal, TOLD_BY_HAND, what, 0)
    elif do == DO_STRIKE and rules.cards[what].otherwise.count:
        tell(journal, TOLD_TRIGGERED, what, 0)
        push_effects(state, &rules.cards[what].otherwise, 0)
    elif do == DO_DAWN:
        dawn(rules, state, journal)


cdef inline bint settle(const Rules* rules, State* state, Journal* journal) noexcept nogil:
    """True if a turn ended. It leaves out the proof that the boat cannot be filled, which is slow."""
    cdef bint turn_ended = False
    cdef int do, what
    while state.outcome == OUTCOME_PLAYING:
        if state.boat == FULL_BOAT:
            kill(state, state.insects & state.explored, journal)
            state.moved &= state.insects
        if state.killed >= KILLS_TO_WIN:
            state.outcome = OUTCOME_WON
        elif not state.pack[<int>TERRAIN_WATER]:
            state.outcome = OUTCOME_THIRST
        elif waits(rules, state):
            return turn_ended
        else:
            do, what = doing(state), subject(state)
            pop(state)
            perform(rules, state, do, what, journal)
            turn_ended |= do >= DO_END
    while state.agenda_size:
        pop(state)
    return turn_ended


cdef inline void resolve_challenge(const Rules* rules, State* state, bint paid, Journal* journal) noexcept nogil:
    cdef const Card* card = &rules.cards[state.challenges[state.slot]]
    tell(journal, TOLD_CHALLENGE, state.challenges[state.slot], paid)
    state.challenges[state.slot], state.tokens = NONE, 0
    state.slot = (state.slot + 1) % <int>DAILY
    if not state.slot:
        push(state, DO_NIGHT if state.day < rules.setup.days else DO_DAWN, 0)
    trigger(rules, state, WHEN_MET if paid else WHEN_FAILED, NONE, journal)
    push_effects(state, &card.then if paid else &card.otherwise, 0)
    if paid:
        pay(state, card, journal)


cdef inline int unnamed_slot(const Rules* rules, const State* state) noexcept nogil:
    """Of the first Challenge that lies face up and has not been named, or NONE."""
    cdef int slot
    if not state.outcome and (not state.agenda_size or doing(state) == DO_TOKEN) and drawable(rules, state, DO_TOKEN):
        for slot in range(state.slot, <int>DAILY):
            if state.challenges[slot] == NONE:
                return slot
    return NONE


cdef inline void draw(const Rules* rules, State* state, int index, Journal* journal) noexcept nogil:
    cdef int do = doing(state), origin = subject(state)
    tell(journal, TOLD_DRAWN, index, 0)
    if do != DO_THREAT and do != DO_DESTINY:
        state.challenges[unnamed_slot(rules, state)] = index
    else:
        pop(state)
        if do == DO_DESTINY or rules.cards[index].lasting:
            state.held |= bit(index)
        if do == DO_THREAT:
            push_effects(state, &rules.cards[index].then, origin)
    state.drawn |= bit(index)


cdef inline void guess(const Rules* rules, State* state, int terrain, Journal* journal) noexcept nogil:
    cdef int extra = surcharge(rules, state)
    state.guess, state.finishing = terrain, False
    state.guesses += 1
    if extra >= 0 and state.meat:
        change_meat(state, -1, journal)
    elif extra >= 0:
        spend(state, TERRAIN_WATER, 1, journal)
    for _ in range(extra):
        push(state, DO_LOSE_ANY, 0)


cdef inline void discard_card(State* state, int index, Journal* journal) noexcept nogil:
    cdef int seat
    state.held &= ~bit(index)
    for seat in range(state.crew):
        state.own[seat] &= ~bit(index)
    tell(journal, TOLD_DISCARDED, index, 0)


cdef inline void use(const Rules* rules, State* state, int index, Journal* journal) noexcept nogil:
    if state.own[state.turn] & bit(index):
        state.finishing = False
    if rules.cards[index].exhausts:
        state.exhausted |= bit(index)
        tell(journal, TOLD_EXHAUSTED, index, 0)
    elif not rules.setup.decks[<int>DECK_ACTIONS] & bit(index):
        discard_card(state, index, journal)
    push_effects(state, &rules.cards[index].then, 0)
    pay(state, &rules.cards[index], journal)


cdef inline void remove_threat(const Rules* rules, State* state, int index, int from_boat,
                               Journal* journal) noexcept nogil:
    discard_card(state, index, journal)
    if from_boat:
        state.boat ^= 1 << from_boat - 1
        tell(journal, TOLD_BOAT, from_boat - 1, -1)
    else:
        pay(state, &rules.cards[index], journal)


cdef inline void choose(const Rules* rules, State* state, int act, int first, int second,
                        Journal* journal) noexcept nogil:
    """A move that answers the next operation."""
    if act == ACT_MOVE:
        state.insects ^= bit(first) | bit(second)
        state.moved |= bit(second)
        tell(journal, TOLD_INSECT_MOVED, first, second)
    pop(state)
    if act == ACT_PAY or act == ACT_REFUSE:
        resolve_challenge(rules, state, act == ACT_PAY, journal)
    elif act == ACT_SLEEP:
        tell(journal, TOLD_NIGHT, 0, 0)
        sleep(rules, state, journal)
    elif act == ACT_SHUTTLE:
        state.boat |= 1 << first
        tell(journal, TOLD_BOAT, first, 1)
        if state.boat == FULL_BOAT:
            tell(journal, TOLD_INSECTICIDE, 0, 0)
    elif act == ACT_KEEP or act == ACT_TAKE:
        gain(rules, state, first, journal)
    elif act == ACT_TRADE:
        spend(state, first, 1, journal)
        gain(rules, state, second, journal)
    elif act == ACT_PLACE:
        state.insects |= bit(first)
        tell(journal, TOLD_INSECT_PLACED, first, 0)
    elif act == ACT_KILL:
        kill(state, bit(first), journal)
    elif act == ACT_SLAY:
        discard_card(state, first, journal)
    elif act == ACT_LOOK or act == ACT_CLEAR:
        if act == ACT_CLEAR:
            push(state, DO_OPEN, first)
        push(state, DO_PEEK, first)


cdef inline bint play(const Rules* rules, State* state, Move move, Journal* journal) noexcept nogil:
    cdef int index, act = move & 255, first = move >> 8 & 255, second = move >> 16 & 255
    if act == ACT_EXPLORE or act == ACT_PASS:
        state.finishing = False
        push(state, DO_END, 0)
        push(state, DO_TOKEN, 0)
        if act == ACT_PASS:
            state.guess, state.scouting = NONE, False
        else:
            push(state, DO_UNCOVER, first)
            for _ in range(toll(rules, state) if around(state.insects) & bit(first) else 0):
                push(state, DO_LOSE_ANY, 0)
    elif act == ACT_FOUND:
        state.terrain[first] |= bit(subject(state))
        for index in range(4):
            state.numbers[index] |= <u64>(second >> index & 1) << subject(state)
        tell(journal, TOLD_FOUND, subject(state), 0)
    elif act == ACT_DRAW:
        draw(rules, state, first, journal)
    elif act == ACT_DISCARD:
        spend(state, first, 1, journal)
        if doing(state) == DO_LOSE_ANY:
            pop(state)
    elif act == ACT_DISTRACT:
        guess(rules, state, first, journal)
    elif act == ACT_USE:
        use(rules, state, first, journal)
    elif act == ACT_REMOVE:
        remove_threat(rules, state, first, second, journal)
    else:
        choose(rules, state, act, first, second, journal)
    return settle(rules, state, journal)
