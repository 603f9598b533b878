"""Finding what to say. Of the millions of messages, only those in the shapes that the table uses are worth a thought.

A phrase is found by hill climbing. It starts as an earlier phrase, or as unused symbols, and one symbol at a time is
replaced for as long as that makes the receivers likelier to understand. Where the table has shown no other shape, a
threat gets one symbol for what it is, and a second for where it strikes.
"""

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.language cimport SAID_TAGS, Language, read
from advisor.ext.alien_transmission.messages cimport (
    length, message_of, phrase_for, receiver_for, shape_of, symbol_at, with_symbol,
)
from advisor.ext.alien_transmission.model cimport Box, State

cdef enum:
    FRESH = 2  # phrases of unused symbols, with which a book starts: one symbol, and two
    MAX_PHRASES = FRESH + MAX_DECK + MAX_STATED
    MAX_MESSAGES = 12  # that a lookout considers

cdef struct Phrasebook:
    int count
    int phrases[MAX_PHRASES]
    int shape_counts[2]
    int shapes[2][MAX_PHRASES]  # those in use for threats without a place, and with one
    int symbols  # a bit for each that may stand in a phrase: the used ones, and the first unused
    float readings[MAX_PHRASES][MAX_CARDS]


cdef inline bint has(const int* items, int count, int item) noexcept nogil:
    cdef int index
    for index in range(count):
        if items[index] == item:
            return True
    return False


cdef inline int add_once(int* items, int count, int item) noexcept nogil:
    """Returns the new count."""
    if not has(items, count, item):
        items[count] = item
        count += 1
    return count


cdef inline int has_place(const Box* box, int kind) noexcept nogil:
    return (box.vocabulary.tags[kind] & SAID_TAGS) >> TAG_INNER != 0


cdef inline int gather(const Box* box, const State* state, int rounds, int* phrases) noexcept nogil:
    """The phrases that the first rounds have had, and the stated ones. Returns how many."""
    cdef int index, count = 0
    for index in range(rounds):
        if state.history[index].message:
            count = add_once(phrases, count, phrase_for(state.history[index].message, state.seat))
    for index in range(box.vocabulary.stated_count):
        count = add_once(phrases, count, box.vocabulary.stated[index].phrase)
    return count


cdef inline void understanding(const Box* box, const Language* language, int phrase, float* chances) noexcept nogil:
    """The chance of each reading, less a little for symbols that the receivers have often let pass."""
    cdef float ignored = 0
    cdef int index, symbol
    read(box, language, phrase, chances)
    for index in range(length(phrase)):
        symbol = symbol_at(phrase, index)
        ignored += (language.asked[symbol] - language.heeded[symbol]) / (language.asked[symbol] + 1) / length(phrase)
    for index in range(box.vocabulary.kind_count):
        chances[index] *= 1 - <float>0.3 * ignored


cdef inline void add_shape(Phrasebook* book, int placed, int phrase) noexcept nogil:
    book.shape_counts[placed] = add_once(book.shapes[placed], book.shape_counts[placed], shape_of(phrase))


cdef inline void coin_phrases(Phrasebook* book) noexcept nogil:
    """From the two symbols that the other phrases use least."""
    cdef int[SYMBOLS] uses
    cdef int index, at, first = 0, second = 1
    for index in range(SYMBOLS):
        uses[index] = 0
    book.symbols = 0
    for index in range(FRESH, book.count):
        for at in range(length(book.phrases[index])):
            uses[symbol_at(book.phrases[index], at)] += 1
            book.symbols |= 1 << symbol_at(book.phrases[index], at)
    for index in range(1, SYMBOLS):
        if uses[index] < uses[first]:
            first, second = index, first
        elif uses[index] < uses[second]:
            second = index
    book.phrases[0] = with_symbol(0, 0, first)
    book.phrases[1] = with_symbol(book.phrases[0], 1, second)
    book.symbols |= 1 << first


cdef inline void open_book(
    const Box* box, const State* state, const Language* language, Phrasebook* book
) noexcept nogil:
    cdef int index, kind
    book.count = FRESH + gather(box, state, state.round_count, &book.phrases[FRESH])
    coin_phrases(book)
    for index in range(FRESH):
        book.shape_counts[index] = 0
        add_shape(book, index, book.phrases[index])
    for index in range(state.round_count):
        if state.history[index].message and state.history[index].lookout != state.seat:
            kind = box.vocabulary.kind_of[state.history[index].threat]
            add_shape(book, has_place(box, kind), phrase_for(state.history[index].message, state.seat))
    for index in range(box.vocabulary.stated_count):
        if box.vocabulary.stated[index].kind >= 0:
            add_shape(book, has_place(box, box.vocabulary.stated[index].kind), box.vocabulary.stated[index].phrase)
    for index in range(book.count):
        understanding(box, language, book.phrases[index], book.readings[index])


# What a phrase is to bring about.
cdef struct Aim:
    int tags  # the threat's family and place
    int placed  # whether the threat has a place, which says what shapes fit
    float worth[MAX_CARDS]  # of the receivers' expecting each kind


cdef inline void aim_at(const Box* box, int kind, bint any_remedy, Aim* aim) noexcept nogil:
    """At the family and the place; the family alone is worth more than the place alone.

    With `any_remedy`, a family is as good as the true one if the same action helps against it.
    """
    cdef int other, differences
    cdef bint what, where
    aim.tags, aim.placed = box.vocabulary.tags[kind] & SAID_TAGS, has_place(box, kind)
    for other in range(box.vocabulary.kind_count):
        differences = box.vocabulary.tags[other] & SAID_TAGS ^ aim.tags
        what, where = not differences & ((1 << TAG_INNER) - 1), not differences >> TAG_INNER
        what |= any_remedy and box.vocabulary.remedies[other] & box.vocabulary.remedies[kind] != 0
        aim.worth[other] = 1 if what and where else 0.2 if what else 0.03 if where else 0


cdef inline float worth(const Box* box, const float* chances, const Aim* aim) noexcept nogil:
    cdef float total = 0
    cdef int kind
    for kind in range(box.vocabulary.kind_count):
        total += chances[kind] * aim.worth[kind]
    return total


cdef inline bint fits(const Phrasebook* book, const Aim* aim, int phrase) noexcept nogil:
    return has(book.shapes[aim.placed], book.shape_counts[aim.placed], shape_of(phrase))


cdef inline int replaced(int phrase, int index, int symbol, bint everywhere) noexcept nogil:
    cdef int at, old = symbol_at(phrase, index)
    for at in range(length(phrase)):
        if at == index or everywhere and symbol_at(phrase, at) == old:
            phrase = with_symbol(phrase, at, symbol)
    return phrase


cdef inline int with_first_unused(const Phrasebook* book, int phrase) noexcept nogil:
    """One unused symbol is as good as another, so a phrase that needs only one takes the first."""
    cdef int index, first = symbol_at(book.phrases[1], 0), second = symbol_at(book.phrases[1], 1), found = -1
    for index in range(length(phrase)):
        if symbol_at(phrase, index) == first:
            return phrase
        if symbol_at(phrase, index) == second and not book.symbols >> second & 1:
            found = index
    return phrase if found < 0 else replaced(phrase, found, first, True)


cdef inline int hill_climb(
    const Box* box, const Language* language, const Phrasebook* book, int start, const Aim* aim, float* rating
) noexcept nogil:
    """From one of the book's phrases, whose shape it may keep. A step has to gain clearly."""
    cdef float[MAX_CARDS] chances
    cdef float new_symbols = 1.15  # people find them easier than an old one in a new place
    cdef float value, preference, best, least
    cdef int index, symbol, everywhere, other, base = 0, phrase = book.phrases[start]
    rating[0] = worth(box, book.readings[start], aim)
    while phrase != base and rating[0] < 0.6:
        base, best, least = phrase, 0, rating[0] * <float>1.05
        for index in range(length(base)):
            for symbol in range(SYMBOLS):
                if not book.symbols >> symbol & 1 or symbol == symbol_at(base, index):
                    continue
                for everywhere in range(2):
                    other = replaced(base, index, symbol, everywhere)
                    if everywhere and other == replaced(base, index, symbol, False):
                        continue
                    if shape_of(other) == shape_of(base) or fits(book, aim, other):
                        understanding(box, language, other, chances)
                        value = worth(box, chances, aim)
                        preference = value * (new_symbols if symbol == symbol_at(book.phrases[0], 0) else 1)
                        if value > least and preference > best:
                            phrase, best, rating[0] = other, preference, value
    return with_first_unused(book, phrase)


cdef inline int nearest(const Box* box, const Phrasebook* book, const Aim* aim) noexcept nogil:
    """The earlier phrase of a fitting shape that is worth most, or the fresh one if there is none."""
    cdef float best = 0
    cdef int index, found = aim.placed
    for index in range(FRESH, book.count):
        if worth(box, book.readings[index], aim) > best and fits(book, aim, book.phrases[index]):
            found, best = index, worth(box, book.readings[index], aim)
    return found


cdef inline int best_phrase(
    const Box* box, const Language* language, const Phrasebook* book, const Aim* aim, float* rating
) noexcept nogil:
    """The place may be in the shape, so if the nearest phrase leads nowhere, the nearest for the place is tried."""
    cdef Aim where = aim[0]
    cdef float other_rating
    cdef int kind, other, start = nearest(box, book, aim), phrase = hill_climb(box, language, book, start, aim, rating)
    for kind in range(box.vocabulary.kind_count):
        where.worth[kind] = not (box.vocabulary.tags[kind] & SAID_TAGS ^ aim.tags) >> TAG_INNER
    if rating[0] < 0.6 and nearest(box, book, &where) != start:
        other = hill_climb(box, language, book, nearest(box, book, &where), aim, &other_rating)
        if other_rating > rating[0] * <float>1.05:
            phrase, rating[0] = other, other_rating
    other_rating = worth(box, book.readings[aim.placed], aim)
    if other_rating > rating[0]:
        phrase, rating[0] = book.phrases[aim.placed], other_rating
    return phrase


cdef inline int consider(
    const Box* box, const State* state, const Language* language, const Phrasebook* book, int* messages
) noexcept nogil:
    """The messages that the lookout should weigh, the clearest first. Returns how many.

    A phrase that the table understands is always used, since a language lives by being kept to. Where there is none,
    the lookout may also bring in new symbols, ask for a remedy by another threat's name, say only half, or be silent.
    """
    cdef Aim aim
    cdef int[MAX_MESSAGES] phrases
    cdef float rating
    cdef int index, count = 1, found = 0, kind = box.vocabulary.kind_of[state.drawn[0]]
    cdef int receiver = receiver_for(box.vocabulary.tags[kind], state.lookout)
    aim_at(box, kind, False, &aim)
    phrases[0] = best_phrase(box, language, book, &aim, &rating)
    if rating < 0.4:
        count = add_once(phrases, count, hill_climb(box, language, book, aim.placed, &aim, &rating))
        if language.keeps > 0.5:  # a table that learns would take the half for a new way of speaking
            count = add_once(phrases, count, hill_climb(box, language, book, 0, &aim, &rating))
        aim_at(box, kind, True, &aim)
        count = add_once(phrases, count, best_phrase(box, language, book, &aim, &rating))
        count = add_once(phrases, count, 0)
    for index in range(count):
        found = add_once(messages, found, message_of(phrases[index], receiver))
        found = add_once(messages, found, message_of(phrases[index], EVERYONE))
    return found
