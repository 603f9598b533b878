"""The lexicon before the first round. It has only the stated meanings, as strong evidence that rounds can outweigh."""

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.lexicon cimport (
    Deck, Hearing, count_deck, enter, has_form, hear, judge_ways, normalize, share_out, sum_up, take_lesson,
)
from advisor.ext.alien_transmission.messages cimport Words, add_word, words_in
from advisor.ext.alien_transmission.model cimport Entry, Glossary, Lexicon, Statement, Vocabulary, Way
from advisor.ext.basics cimport lowest_bit

cdef enum:
    STATED_ODDS = 200  # for a symbol's stated meaning
    INFERRED_ODDS = 10  # for one that is kept from an earlier game, which makes it about as sure as one round does
    STATED_LESSONS = 2  # the rounds that a stated phrase counts for


cdef inline void take_symbol(
    const Vocabulary* vocabulary, const Way* way, Glossary* glossary, int form, const Statement* statement
) noexcept nogil:
    """A symbol that is stated for the other topic is idle in this one."""
    cdef Words word
    cdef int other, count = vocabulary.meaning_count[way.topic], meaning = statement.meanings[way.topic]
    cdef int odds = INFERRED_ODDS if statement.is_inferred else STATED_ODDS
    word.count = 0
    add_word(&word, form, statement.phrase)
    cdef int present = enter(vocabulary, way, glossary, 0, &word)
    if not present:
        return
    cdef Entry* entry = &glossary.entries[lowest_bit(present)]
    entry.idle = 1 if meaning >= 0 else STATED_ODDS
    for other in range(count):
        entry.meanings[other] = odds if other == meaning else <float>1 / count
    normalize(entry, count)


cdef inline void take_symbols(const Vocabulary* vocabulary, Lexicon* lexicon, int index) noexcept nogil:
    """In one way. A stated symbol has its meaning however the table turns out to speak."""
    cdef const Way* way = &vocabulary.ways[index]
    cdef const Statement* statement
    cdef int each, meaning, form
    for each in range(vocabulary.stated_count):
        statement = &vocabulary.stated[each]
        meaning = statement.meanings[way.topic]
        if statement.kind < 0 and (meaning >= 0 or ignores_places(way)):
            for form in range(FORM_WHOLE + 1):
                if form != FORM_REPEATS:
                    take_symbol(vocabulary, way, &lexicon.glossaries[index], form, statement)
            if meaning >= 0:
                lexicon.met[way.topic] |= 1 << meaning
    sum_up(vocabulary, way, &lexicon.glossaries[index])


cdef inline bint ignores_places(const Way* way) noexcept nogil:
    return has_form(way, FORM_ANYWHERE << FORM_SHIFT)


cdef inline float first_weight(const Vocabulary* vocabulary, const Way* way) noexcept nogil:
    """Stated symbols speak for a way that ignores their places, as far as they are what is stated of its topic."""
    cdef float stated = 0, symbols = 0
    cdef int each
    for each in range(vocabulary.stated_count):
        if vocabulary.stated[each].meanings[way.topic] >= 0:
            stated += 1
            symbols += vocabulary.stated[each].kind < 0 and ignores_places(way)
    return way.prior * (1 + STATED_ODDS * symbols * symbols / max(<float>1, stated * stated))


cdef inline void take_phrase(
    const Vocabulary* vocabulary, Lexicon* lexicon, const Deck* deck, const Statement* statement
) noexcept nogil:
    cdef Words heard = words_in(statement.phrase)
    cdef Hearing hearing
    cdef int topic, topics = 0
    cdef int[TOPIC_COUNT] meant
    for topic in range(TOPIC_COUNT):
        topics |= (statement.meanings[topic] >= 0) << topic
        meant[topic] = 1 << statement.meanings[topic] if statement.meanings[topic] >= 0 else 0
    hear(vocabulary, lexicon, deck, &heard, 0, &hearing)
    judge_ways(vocabulary, lexicon, &hearing, statement.kind, topics)
    take_lesson(vocabulary, lexicon, &heard, meant, topics)


cdef inline void begin(const Vocabulary* vocabulary, Lexicon* lexicon) noexcept nogil:
    """Fills in a lexicon of zeros."""
    cdef Deck deck
    cdef int index
    for index in range(vocabulary.way_count):
        lexicon.glossaries[index].weight = first_weight(vocabulary, &vocabulary.ways[index])
        take_symbols(vocabulary, lexicon, index)
    share_out(vocabulary, lexicon)
    count_deck(vocabulary, 0, &deck)
    for _ in range(STATED_LESSONS):
        for index in range(vocabulary.stated_count):
            if vocabulary.stated[index].kind >= 0:
                take_phrase(vocabulary, lexicon, &deck, &vocabulary.stated[index])
    for index in range(vocabulary.way_count):  # only real rounds may wear a stated symbol down
        take_symbols(vocabulary, lexicon, index)
