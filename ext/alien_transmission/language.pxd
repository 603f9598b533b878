"""Learning a table's language from the history, and reading a message in it.

The evidence is what the others sent, and how they answered. The advised seat's own messages prove nothing, but they
may teach, so two accounts are kept. A table that *learns* starts with no language, and takes up whatever is sent,
by anyone. A table that *keeps* a code of its own knew it from the start, and learns nothing from the advised seat.
Each account is weighed by how well it foretold the others' messages and actions. The one thing taken from the
rulebook is that a symbol put before a player may concern that player, and the history weighs that too.
"""

from libc.math cimport expf

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.lexicon cimport (
    ALL_TOPICS, Deck, Evidence, Hearing, count_deck, hear, interpret, judge_ways, take_answers, take_lesson,
)
from advisor.ext.alien_transmission.messages cimport (
    Words, length, phrase_for, receiver_for, receivers_of, symbol_at, words_in,
)
from advisor.ext.alien_transmission.model cimport Box, Lexicon, Round, Rules, State, Vocabulary
from advisor.ext.basics cimport bit, count_bits, lowest_bit, u64

cdef enum:
    LEARNS = 0
    KEEPS = 1
    ACCOUNTS = 2
    SAID_TAGS = (1 << TAG_FIRST_SEAT) - 1  # the families and the places

cdef struct Language:
    float keeps  # the chance that the table is of that sort
    float addressing  # the chance that it puts symbols before the seat that is singled out
    float asked[SYMBOLS]  # the rounds in which each was sent, and the receivers could be seen to counter or not
    float heeded[SYMBOLS]  # those in which they did
    u64 seen  # the threats that the lookouts have shown
    Deck deck
    Lexicon lexicons[ACCOUNTS]


cdef inline float share_of(const Language* language, int account) noexcept nogil:
    return language.keeps if account == KEEPS else 1 - language.keeps


cdef inline float address_odds(int message, int tags, int lookout) noexcept nogil:
    """How much likelier these receivers are at a table that addresses whom it concerns than at one that does not."""
    cdef int receiver = receiver_for(tags, lookout), receivers = receivers_of(message)
    if receiver == EVERYONE:
        return 0.1 if count_bits(receivers) == 1 else 1.05
    return 10 if receivers == 1 << receiver else 0.2


cdef inline float answer_odds(const Box* box, int kind, int seat, int play) noexcept nogil:
    """How much likelier this play is from a seat that expects this kind of threat than from one that has no idea.

    A ward lasts one round, so it is played for a reason. Any other remedy may be no more than upkeep.
    """
    cdef int tags = box.vocabulary.tags[kind], remedies = box.vocabulary.remedies[kind], action = play // 4
    cdef bint is_ward = box.actions[action].wards
    if not remedies or tags >> TAG_FIRST_SEAT & ~(1 << seat):  # there is nothing for this seat to counter
        return 0.5 if is_ward else 1
    if not remedies >> action & 1:
        return 0.5 if is_ward else 0.6
    if tags >> TAG_BOTH & 1:  # either planet will do, so each is less likely
        return 2.8 if is_ward else 1.26
    if tags >> (TAG_INNER + play % 2) & 1:
        return 4 if is_ward else 1.8
    return 1.5 if is_ward else 1


cdef inline bint weigh_answers(const Box* box, const Round* past, int advised, float* odds) noexcept nogil:
    """For each kind of threat. False if the round has no answer of another seat's."""
    cdef int kind, seat, answers = 0
    for kind in range(box.vocabulary.kind_count):
        odds[kind] = 1
    for seat in range(SEATS):
        if seat != past.lookout and seat != advised and 0 <= past.plays[seat] < NO_PLAY:
            answers += 1
            for kind in range(box.vocabulary.kind_count):
                odds[kind] *= answer_odds(box, kind, seat, past.plays[seat])
    return answers


cdef inline void by_meaning(
    const Vocabulary* vocabulary, const Deck* deck, const float* odds, Evidence* evidence
) noexcept nogil:
    cdef float[MAX_MEANINGS] shares
    cdef float share
    cdef int topic, kind, meaning, rest
    evidence.idle = 0.5  # receivers who do not know a word either have no idea, or go by the other words
    for kind in range(vocabulary.kind_count):
        evidence.idle += <float>0.5 * deck.kinds[kind] * odds[kind]
    for topic in range(TOPIC_COUNT):
        for meaning in range(vocabulary.meaning_count[topic]):
            evidence.meanings[topic][meaning] = shares[meaning] = 1e-6
        for kind in range(vocabulary.kind_count):
            share, rest = deck.kinds[kind] + <float>0.002, vocabulary.sorts[topic][vocabulary.sort_of[kind][topic]]
            while rest:
                evidence.meanings[topic][lowest_bit(rest)] += share * odds[kind]
                shares[lowest_bit(rest)] += share
                rest &= rest - 1
        for meaning in range(vocabulary.meaning_count[topic]):
            evidence.meanings[topic][meaning] /= shares[meaning]


cdef inline float foretold(const Language* language, int kinds, const float* ratios, const float* odds) noexcept nogil:
    """The odds of the answers, from receivers who go by a reading. They act on it only as far as it is clear."""
    cdef float total = 0, clearness
    cdef int kind
    for kind in range(kinds):
        clearness = min(<float>1, <float>0.2 + <float>0.1 * ratios[kind])
        total += language.deck.kinds[kind] * ratios[kind] * (1 + (odds[kind] - 1) * clearness)
    return total


cdef inline void note_heed(Language* language, int phrase, float odds) noexcept nogil:
    """`odds` are those of the answers, for the true threat."""
    cdef int index
    for index in range(length(phrase) if odds != 1 else 0):
        language.asked[symbol_at(phrase, index)] += 1
        language.heeded[symbol_at(phrase, index)] += odds > 1


cdef inline void study(const Box* box, Language* language, const Round* past, int advised, bint teach) noexcept nogil:
    """One round. Without `teach`, neither account takes the advised seat's own message as a lesson."""
    cdef const Vocabulary* vocabulary = &box.vocabulary
    cdef float careless = 0.1  # the chance that the answers have nothing to do with the message
    cdef float switching = 0.003  # that a table turns from one sort into the other
    cdef int account, topic, kind = vocabulary.kind_of[past.threat], phrase = phrase_for(past.message, advised)
    cdef Words heard = words_in(phrase)
    cdef float[MAX_CARDS] ratios
    cdef float[MAX_CARDS] odds
    cdef float[ACCOUNTS] fits
    cdef int[TOPIC_COUNT] meant
    cdef float fit
    cdef Hearing hearing
    cdef Evidence evidence
    cdef Lexicon* lexicon
    cdef bint lesson, own = past.lookout == advised, answered = weigh_answers(box, past, advised, odds)
    by_meaning(vocabulary, &language.deck, odds, &evidence)
    for topic in range(TOPIC_COUNT):
        meant[topic] = vocabulary.sorts[topic][vocabulary.sort_of[kind][topic]]
    for account in range(ACCOUNTS):
        lexicon, lesson = &language.lexicons[account], not own or teach and account == LEARNS
        hear(vocabulary, lexicon, &language.deck, &heard, 0, &hearing)
        interpret(vocabulary, lexicon, &language.deck, &hearing, ratios)
        fit = odds[kind] if account == KEEPS and not own else foretold(language, vocabulary.kind_count, ratios, odds)
        fits[account] = share_of(language, account) * (careless + (1 - careless) * fit) * (1 if own else ratios[kind])
        if answered:
            take_answers(vocabulary, lexicon, &heard, &evidence, account == KEEPS, lesson)
        if lesson:
            judge_ways(vocabulary, lexicon, &hearing, kind, ALL_TOPICS)
            take_lesson(vocabulary, lexicon, &heard, meant, ALL_TOPICS)
    language.keeps = switching + (1 - 2 * switching) * fits[KEEPS] / (fits[LEARNS] + fits[KEEPS])
    note_heed(language, phrase, odds[kind])
    if not own:
        fit = language.addressing * address_odds(past.message, vocabulary.tags[kind], past.lookout)
        language.addressing = fit / (fit + 1 - language.addressing)


cdef inline void learn(
    const Rules* rules, const State* state, int rounds, bint teach, Language* language
) noexcept nogil:
    """From the history's first rounds. Silence says nothing."""
    cdef const Box* box = &rules.box
    cdef const Round* past
    cdef int index
    language.keeps, language.addressing, language.seen = 0.2, 0.5, 0
    for index in range(SYMBOLS):
        language.asked[index] = language.heeded[index] = 0
    for index in range(ACCOUNTS):
        language.lexicons[index] = rules.stated
    for index in range(rounds):
        past = &state.history[index]
        if past.message:
            count_deck(&box.vocabulary, language.seen, &language.deck)
            study(box, language, past, state.seat, teach)
        if past.threat < THREATS:
            language.seen |= bit(past.threat)
    count_deck(&box.vocabulary, language.seen, &language.deck)


cdef inline void read_as(
    const Box* box, const Language* language, int account, int phrase, float* chances
) noexcept nogil:
    """The chance of each kind of threat, by one account."""
    cdef Words heard = words_in(phrase)
    cdef Hearing hearing
    cdef int kind
    if phrase:
        hear(&box.vocabulary, &language.lexicons[account], &language.deck, &heard, 0.003, &hearing)
        interpret(&box.vocabulary, &language.lexicons[account], &language.deck, &hearing, chances)
    for kind in range(box.vocabulary.kind_count):
        chances[kind] = language.deck.kinds[kind] * (chances[kind] if phrase else 1)


cdef inline float weight_of(const Language* language, int account) noexcept nogil:
    """Its share, but none for an account that has all but lost, which then need not be read."""
    return max(<float>0, min(<float>1, (share_of(language, account) - <float>0.05) / <float>0.9))


cdef inline void read(const Box* box, const Language* language, int phrase, float* chances) noexcept nogil:
    """Likewise, by both."""
    cdef float[MAX_CARDS] some
    cdef int account, kind
    for kind in range(box.vocabulary.kind_count):
        chances[kind] = 0
    for account in range(ACCOUNTS):
        if weight_of(language, account):
            read_as(box, language, account, phrase, some)
            for kind in range(box.vocabulary.kind_count):
                chances[kind] += weight_of(language, account) * some[kind]


cdef inline void heed_address(
    const Box* box, const Language* language, int message, int lookout, float* chances
) noexcept nogil:
    """Symbols before one seat count for something even at a table that has not put them there so far."""
    cdef float total = 0, trust = language.addressing if message else 0
    cdef int kind
    if receivers_of(message):
        trust += <float>0.3 * (1 - trust)
    for kind in range(box.vocabulary.kind_count):
        chances[kind] *= 1 + trust * (address_odds(message, box.vocabulary.tags[kind], lookout) - 1)
        total += chances[kind]
    for kind in range(box.vocabulary.kind_count):
        chances[kind] /= total


cdef inline void by_tag(const Box* box, const float* chances, float* tags) noexcept nogil:
    """From the chance of each kind to that of each family and place."""
    cdef int kind, tag, rest
    for tag in range(TAG_FIRST_SEAT):
        tags[tag] = 0
    for kind in range(box.vocabulary.kind_count):
        rest = box.vocabulary.tags[kind] & SAID_TAGS
        while rest:
            tags[lowest_bit(rest)] += chances[kind]
            rest &= rest - 1


cdef inline float clarity(
    const Box* box, const Language* language, int account, const int* phrases, int count, int left
) noexcept nogil:
    """The share of the coming threats whose family and place this account will have words for.

    A tag is as clear as the best of these phrases makes it. What is unclear costs one round to teach.
    """
    cdef float[MAX_CARDS] chances
    cdef float[TAG_FIRST_SEAT] shares
    cdef float[TAG_FIRST_SEAT] said
    cdef float[TAG_FIRST_SEAT] clear
    cdef float discount = 0.4  # what is taught later counts for less, since the next rounds decide most games
    cdef float due, each, total = 0
    cdef int index, kind, tag, rest
    by_tag(box, language.deck.kinds, shares)
    clear[:] = shares
    for index in range(count):
        read_as(box, language, account, phrases[index], chances)
        by_tag(box, chances, said)
        for tag in range(TAG_FIRST_SEAT):
            clear[tag] = max(clear[tag], said[tag])
    for tag in range(TAG_FIRST_SEAT):
        due = <float>1e-3 + left * shares[tag]
        clear[tag] += (1 - clear[tag]) * discount * (1 - (1 - expf(-due)) / due)
    for kind in range(box.vocabulary.kind_count):
        each, rest = language.deck.kinds[kind], box.vocabulary.tags[kind] & SAID_TAGS
        while rest:
            each *= clear[lowest_bit(rest)]
            rest &= rest - 1
        total += each
    return total
