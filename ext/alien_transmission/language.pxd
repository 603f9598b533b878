"""Learning a table's language, reading a message, and writing one.

Each symbol stands for one tag, used strictly or loosely, or for nothing. Bayes' rule weighs these from the rounds
since the symbol was first sent. No symbol, count or order means anything beforehand. The one thing taken from the
rulebook is that a symbol put before a player may concern that player, and the history weighs that too.
"""

from libc.math cimport expf, logf
from libc.string cimport memset

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.model cimport Box, Round, State
from advisor.ext.basics cimport count_bits, lowest_bit, u16

cdef enum:
    FAMILY_TAGS = (1 << TAG_INNER) - 1
    SPOKEN_TAGS = TAG_FIRST_SEAT  # those before it; a seat is named by where the symbols are put

cdef struct Lexicon:
    float meaning[SYMBOLS][TAG_COUNT]  # what is missing from 1 is the chance that it means none of them
    float base[SYMBOLS]  # the chance that it is sent for a threat without tags
    float lift[SYMBOLS][TAG_COUNT]  # what each tag adds to that
    int sent[SYMBOLS]  # in how many rounds
    int heeded[SYMBOLS]  # in how many of them a receiver played a counter
    float addressing  # the chance that the table puts symbols before the seat that is singled out


cdef inline int sign_at(int message, int index) noexcept nogil:
    return message >> (SIGN_BITS * index) & ((1 << SIGN_BITS) - 1)


cdef inline int with_sign(int message, int symbol, int receiver) noexcept nogil:
    cdef int index = 0
    while sign_at(message, index):
        index += 1
    return message | (1 + 5 * symbol + receiver) << (SIGN_BITS * index)


cdef inline int symbols_of(int message) noexcept nogil:
    cdef int index, found = 0
    for index in range(MESSAGE_LENGTH):
        if sign_at(message, index):
            found |= 1 << (sign_at(message, index) - 1) // 5
    return found


cdef inline int receivers_of(int message) noexcept nogil:
    cdef int index, found = 0
    for index in range(MESSAGE_LENGTH):
        if sign_at(message, index):
            found |= 1 << (sign_at(message, index) - 1) % 5
    return found & ~(1 << EVERYONE)


cdef inline bint is_message(const Box* box, long long message, int lookout) noexcept nogil:
    cdef int index
    if not 0 <= message < 1 << (SIGN_BITS * MESSAGE_LENGTH):
        return False
    for index in range(MESSAGE_LENGTH):
        if sign_at(message, index) > 5 * SYMBOLS or not sign_at(message, index) and message >> (SIGN_BITS * index):
            return False
    return not receivers_of(message) & (1 << lookout | ~box.seated)


cdef inline int receiver_for(int tags, int lookout) noexcept nogil:
    cdef int seats = tags >> TAG_FIRST_SEAT & ~(1 << lookout)
    return lowest_bit(seats) if seats else EVERYONE


cdef inline float address_odds(int message, int tags, int lookout) noexcept nogil:
    """How much likelier these receivers are at a table that addresses whom it concerns than at one that does not."""
    cdef int receiver = receiver_for(tags, lookout), receivers = receivers_of(message)
    if receiver == EVERYONE:
        return 0.3 if count_bits(receivers) == 1 else 1.2
    return 6 if receivers == 1 << receiver else 0.2


cdef inline bint was_heeded(const Box* box, const Round* past) noexcept nogil:
    cdef int index, seat, counters = 0
    for index in range(box.threats[past.threat].effect_count):
        counters |= box.threats[past.threat].effects[index].unless
    for seat in range(SEATS):
        if seat != past.lookout and 0 <= past.plays[seat] < NO_PLAY:
            if box.actions[past.plays[seat] // 4].wards & counters:
                return True
    return False


cdef inline void learn_symbol(const Box* box, const State* state, int symbol, Lexicon* lexicon) noexcept nogil:
    cdef float[2] hit = [0.95, 0.6]  # strict and loose: the chance that it is sent if the threat has its tag
    cdef float[2] slip = [0.005, 0.05]  # and if not
    cdef float[2] usual = [0.75, 0.25]
    cdef float[TAG_COUNT][2] weight
    cdef float nothing = 0.5, total, chance
    cdef int index, tag, manner, tags, earlier = 0, rounds = 0
    cdef bint present
    for index in range(state.round_count):
        tags = box.threats[state.history[index].threat].tags
        present = symbols_of(state.history[index].message) >> symbol & 1
        if not state.history[index].message:
            continue
        if not rounds and not present:
            earlier |= tags
            continue
        for tag in range(TAG_COUNT):
            for manner in range(2):
                if not rounds:  # a new symbol is likeliest to be for something that has not come up before
                    weight[tag][manner] = usual[manner] * (1 if tag < SPOKEN_TAGS else 0.2)
                    weight[tag][manner] *= 0.25 if earlier >> tag & 1 else 1
                chance = hit[manner] if tags >> tag & 1 else slip[manner]
                weight[tag][manner] *= 4 * (chance if present else 1 - chance)  # 4 keeps floats in range
        chance = (lexicon.sent[symbol] + 0.3) / (rounds + 2)
        nothing *= 4 * (chance if present else 1 - chance)
        rounds += 1
        lexicon.sent[symbol] += present
        lexicon.heeded[symbol] += present and was_heeded(box, &state.history[index])
    if not rounds:
        lexicon.base[symbol] = 0.5  # the same for every threat
        return
    total = nothing
    for tag in range(TAG_COUNT):
        total += weight[tag][0] + weight[tag][1]
    lexicon.base[symbol] = nothing / total * (lexicon.sent[symbol] + 0.3) / (rounds + 2)
    for tag in range(TAG_COUNT):
        for manner in range(2):
            chance = weight[tag][manner] / total
            lexicon.meaning[symbol][tag] += chance
            lexicon.base[symbol] += chance * slip[manner]
            lexicon.lift[symbol][tag] += chance * (hit[manner] - slip[manner])


cdef inline void learn(const Box* box, const State* state, Lexicon* lexicon) noexcept nogil:
    cdef int symbol, index
    cdef float log_odds = 0
    cdef const Round* past
    memset(lexicon, 0, sizeof(Lexicon))
    for symbol in range(SYMBOLS):
        learn_symbol(box, state, symbol, lexicon)
    for index in range(state.round_count):
        past = &state.history[index]
        if past.message:
            log_odds += logf(address_odds(past.message, box.threats[past.threat].tags, past.lookout))
    lexicon.addressing = 1 / (1 + expf(-log_odds))


cdef inline float likelihood(const Lexicon* lexicon, int message, int tags, int lookout) noexcept nogil:
    cdef float chance, result = 1 + lexicon.addressing * (address_odds(message, tags, lookout) - 1)
    cdef int symbol, rest, symbols = symbols_of(message)
    for symbol in range(SYMBOLS):
        chance, rest = lexicon.base[symbol], tags
        while rest:
            chance += lexicon.lift[symbol][lowest_bit(rest)]
            rest &= rest - 1
        result *= chance if symbols >> symbol & 1 else 1 - chance
    return result


cdef inline void listen(const Box* box, const State* state, const Lexicon* lexicon, u16* belief) noexcept nogil:
    """Uses only what is public. Silence says nothing, and no unseen card is ever ruled out."""
    cdef float[THREATS] weights
    cdef float most = 0
    cdef int card
    for card in range(THREATS):
        weights[card] = not state.seen >> card & 1
        if state.message and weights[card]:
            weights[card] = likelihood(lexicon, state.message, box.threats[card].tags, state.lookout)
        most = max(most, weights[card])
    for card in range(THREATS):
        belief[card] = 0 if state.seen >> card & 1 else 1 + <int>(60000 * (weights[card] / most))


cdef inline int word_for(const Lexicon* lexicon, int tag, int taken) noexcept nogil:
    """The symbol that has come to mean the tag, by preference one that the table has acted on; -1 if none has."""
    cdef int symbol, found = -1
    cdef float rating, best = 0
    for symbol in range(SYMBOLS):
        if lexicon.meaning[symbol][tag] > 0.3 and not taken >> symbol & 1:
            rating = lexicon.meaning[symbol][tag] * (1 + lexicon.heeded[symbol] / (lexicon.sent[symbol] + <float>1))
            if rating > best:
                found, best = symbol, rating
    return found


cdef inline int speak(const Lexicon* lexicon, int tags, int lookout) noexcept nogil:
    """The table's word for the family and for the place. A tag without one is taught with an unused symbol."""
    cdef int tag, symbol, unused, message = 0
    for tag in range(SPOKEN_TAGS):
        if tags >> tag & 1:
            symbol = word_for(lexicon, tag, symbols_of(message))
            for unused in range(SYMBOLS):
                if symbol < 0 and not lexicon.sent[unused] and not symbols_of(message) >> unused & 1:
                    symbol = unused
            if symbol >= 0:
                message = with_sign(message, symbol, receiver_for(tags, lookout))
    return message


cdef inline float fluency(const Box* box, const State* state, const Lexicon* lexicon) noexcept nogil:
    """The share of coming rounds in which receivers should understand: how often the table speaks, and how clearly."""
    cdef int index, symbol, family, spoken = 0, families = 0
    cdef float clearest, clear = 0, repeats = 0
    for index in range(state.round_count):
        if state.history[index].message:
            family = lowest_bit(box.threats[state.history[index].threat].tags)
            clearest = 0
            for symbol in range(SYMBOLS):
                if symbols_of(state.history[index].message) >> symbol & 1:
                    clearest = max(clearest, lexicon.meaning[symbol][family])
            if families >> family & 1:
                clear, repeats = clear + clearest, repeats + 1
            spoken += 1
            families |= 1 << family
    # Each family that has not come up yet will cost one round to teach.
    cdef float untaught = count_bits(FAMILY_TAGS & ~families) / <float>(state.left + TAG_INNER)
    # This round's silence counts at once. If it waited, the lines that a search follows past it would all look worse.
    cdef float talk = (spoken + (state.message > 0) + 0.1) / (state.round_count + (state.message != NOT_YET) + 0.1)
    return talk * (clear + 2.7) / (repeats + 3) * (1 - untaught)
