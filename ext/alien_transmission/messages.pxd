"""Messages, the phrases that their symbols make, and the words that a phrase can be heard to hold."""

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.model cimport Box
from advisor.ext.basics cimport lowest_bit

cdef enum:
    SPOKEN_TAGS = TAG_FIRST_SEAT  # those before it; a seat is named by where the symbols are put
    PHRASE_WORDS = 16

cdef struct Words:
    int count
    int words[PHRASE_WORDS]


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


cdef inline int symbol_at(int phrase, int index) noexcept nogil:
    """-1 past the phrase's end."""
    return (phrase >> (SYMBOL_BITS * index) & ((1 << SYMBOL_BITS) - 1)) - 1


cdef inline int with_symbol(int phrase, int index, int symbol) noexcept nogil:
    return phrase + (symbol - symbol_at(phrase, index)) * (1 << (SYMBOL_BITS * index))


cdef inline int length(int phrase) noexcept nogil:
    cdef int count = 0
    while phrase >> (SYMBOL_BITS * count):
        count += 1
    return count


cdef inline int shape_of(int phrase) noexcept nogil:
    """The phrase with each symbol replaced by the place where it first comes: "7 3 7" has the shape of "1 2 1"."""
    cdef int index, first, shape = 0
    for index in range(length(phrase)):
        first = 0
        while symbol_at(phrase, first) != symbol_at(phrase, index):
            first += 1
        shape = with_symbol(shape, index, first)
    return shape


cdef inline int phrase_for(int message, int seat) noexcept nogil:
    """The symbols on the board and those before the seat. A seat that has none reads those of the first that has."""
    cdef int index, sign, phrase = 0, receivers = receivers_of(message)
    if receivers and not receivers >> seat & 1:
        seat = lowest_bit(receivers)
    for index in range(MESSAGE_LENGTH):
        sign = sign_at(message, index) - 1
        if sign >= 0 and sign % 5 in (seat, EVERYONE):
            phrase = with_symbol(phrase, length(phrase), sign // 5)
    return phrase


cdef inline int message_of(int phrase, int receiver) noexcept nogil:
    cdef int index, message = 0
    for index in range(length(phrase)):
        message = with_sign(message, symbol_at(phrase, index), receiver)
    return message


cdef inline void add_word(Words* found, int form, int content) noexcept nogil:
    found.words[found.count] = form << FORM_SHIFT | content
    found.count += 1


cdef inline Words words_in(int phrase) noexcept nogil:
    cdef Words found
    cdef int index, other, symbol, copies, most = 0, met = 0, count = length(phrase)
    found.count = 0
    for index in range(count):
        symbol, copies = symbol_at(phrase, index), 0
        add_word(&found, FORM_FIRST + index, 1 + symbol)
        if not met >> symbol & 1:
            for other in range(index, count):
                if symbol_at(phrase, other) == symbol:
                    copies = with_symbol(copies, length(copies), symbol)
            add_word(&found, FORM_ANYWHERE, 1 + symbol)
            add_word(&found, FORM_COPIES, copies)
            met, most = met | 1 << symbol, max(most, length(copies))
    if count:
        add_word(&found, FORM_LAST, 1 + symbol_at(phrase, count - 1))
        add_word(&found, FORM_OPENING, phrase & ((1 << 2 * SYMBOL_BITS) - 1))
        add_word(&found, FORM_REPEATS, most)
        add_word(&found, FORM_WHOLE, phrase)
    return found
