"""One account of a table's language: the ways in which it may say things, and what each word means in each way.

A threat has two topics, what it is and where it strikes. A table may say either by which symbols it sends, by their
order, or by their number. Each such way has its own words, and Bayes' rule weighs a word's meanings from the rounds
since it was first sent. The ways are weighed in turn by how well each foretold the threats before they were shown.
"""

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.alien_transmission.messages cimport Words
from advisor.ext.alien_transmission.model cimport MAX_ENTRIES, Entry, Glossary, Lexicon, Vocabulary, Way
from advisor.ext.basics cimport lowest_bit, u64

cdef enum:
    ALL_TOPICS = (1 << TOPIC_COUNT) - 1

# The threats that a message may be about.
cdef struct Deck:
    float kinds[MAX_CARDS]  # the share of each
    float sorts[TOPIC_COUNT][MAX_SORTS]

# How much likelier a phrase makes each sort of threat, in each way.
cdef struct Hearing:
    float ratios[MAX_WAYS][MAX_SORTS]

# What a round says of each meaning, as likelihoods.
cdef struct Evidence:
    float meanings[TOPIC_COUNT][MAX_MEANINGS]
    float idle


cdef inline void count_deck(const Vocabulary* vocabulary, u64 seen, Deck* deck) noexcept nogil:
    cdef int card, kind, topic, sort, unseen = 0
    for kind in range(vocabulary.kind_count):
        deck.kinds[kind] = 0
    for card in range(THREATS):
        if not seen >> card & 1:
            deck.kinds[vocabulary.kind_of[card]] += 1
            unseen += 1
    for topic in range(TOPIC_COUNT):
        for sort in range(vocabulary.sort_count[topic]):
            deck.sorts[topic][sort] = 0
    for kind in range(vocabulary.kind_count):
        deck.kinds[kind] /= unseen
        for topic in range(TOPIC_COUNT):
            deck.sorts[topic][vocabulary.sort_of[kind][topic]] += deck.kinds[kind]


cdef inline bint has_form(const Way* way, int word) noexcept nogil:
    return way.forms >> (word >> FORM_SHIFT) & 1


cdef inline int find(const Glossary* glossary, int word) noexcept nogil:
    cdef int index
    for index in range(glossary.count):
        if glossary.entries[index].word == word:
            return index
    return -1


cdef inline void normalize(Entry* entry, int count) noexcept nogil:
    """No meaning is ever quite ruled out, since a table may change its mind."""
    cdef float total = entry.idle
    cdef int meaning
    for meaning in range(count):
        total += entry.meanings[meaning]
    total = 1 / total
    entry.idle = entry.idle * total + <float>1e-5
    for meaning in range(count):
        entry.meanings[meaning] = entry.meanings[meaning] * total + <float>1e-6


cdef inline void init_entry(const Vocabulary* vocabulary, const Way* way, int met, int word,
                            Entry* entry) noexcept nogil:
    """A new word is likeliest to be for something that has not come up before."""
    cdef int meaning, count = vocabulary.meaning_count[way.topic]
    entry.word, entry.sent, entry.rounds, entry.idle = word, 0, 0, way.idle
    for meaning in range(count):
        entry.meanings[meaning] = vocabulary.meaning_priors[way.topic][meaning]
        if met >> meaning & 1:
            entry.meanings[meaning] *= <float>0.07
    normalize(entry, count)


cdef inline float stray_rate(const Way* way) noexcept nogil:
    """The chance that a word is sent by a slip."""
    return way.hit * <float>0.007


cdef inline float idle_rate(const Entry* entry) noexcept nogil:
    return (entry.sent + <float>0.3) / (entry.rounds + 2)


cdef inline void rate(const Vocabulary* vocabulary, const Way* way, const Entry* entry, float* rates) noexcept nogil:
    """The chance that the word is sent, for each sort of threat."""
    cdef float stray = stray_rate(way), base = entry.idle * idle_rate(entry) + (1 - entry.idle) * stray
    cdef float meant
    cdef int sort, rest
    for sort in range(vocabulary.sort_count[way.topic]):
        meant, rest = 0, vocabulary.sorts[way.topic][sort]
        while rest:
            meant += entry.meanings[lowest_bit(rest)]
            rest &= rest - 1
        rates[sort] = base + (way.hit - stray) * meant


cdef inline void sum_up(const Vocabulary* vocabulary, const Way* way, Glossary* glossary) noexcept nogil:
    cdef float[MAX_SORTS] rates
    cdef int index, sort, sorts = vocabulary.sort_count[way.topic]
    for sort in range(sorts):
        glossary.unsaid[sort] = 1
    for index in range(glossary.count):
        rate(vocabulary, way, &glossary.entries[index], rates)
        for sort in range(sorts):
            glossary.unsaid[sort] *= 1 - rates[sort]


cdef inline void share_out(const Vocabulary* vocabulary, Lexicon* lexicon) noexcept nogil:
    cdef float[TOPIC_COUNT] totals = [0, 0]
    cdef int index
    for index in range(vocabulary.way_count):
        totals[vocabulary.ways[index].topic] += lexicon.glossaries[index].weight
    for index in range(vocabulary.way_count):
        lexicon.glossaries[index].weight /= totals[vocabulary.ways[index].topic]


cdef inline void hear(
    const Vocabulary* vocabulary, const Lexicon* lexicon, const Deck* deck, const Words* heard, float least,
    Hearing* hearing,
) noexcept nogil:
    """A way with less weight than `least` is passed over. Every way allows that the lookout has slipped."""
    cdef float[MAX_SORTS] rates
    cdef const Way* way
    cdef const Glossary* glossary
    cdef Entry fresh
    cdef float* ratios
    cdef float total, slip = 0.018
    cdef int index, each, known, sort, sorts
    for index in range(vocabulary.way_count):
        way = &vocabulary.ways[index]
        glossary = &lexicon.glossaries[index]
        ratios, sorts, total = hearing.ratios[index], vocabulary.sort_count[way.topic], 0
        for sort in range(sorts):
            ratios[sort] = 1 if glossary.weight < least else glossary.unsaid[sort]
        if glossary.weight < least:
            continue
        for each in range(heard.count):
            if has_form(way, heard.words[each]):
                known = find(glossary, heard.words[each])
                if known < 0:
                    init_entry(vocabulary, way, lexicon.met[way.topic], heard.words[each], &fresh)
                    rate(vocabulary, way, &fresh, rates)
                else:
                    rate(vocabulary, way, &glossary.entries[known], rates)
                for sort in range(sorts):
                    ratios[sort] *= rates[sort] if known < 0 else rates[sort] / (1 - rates[sort])
        for sort in range(sorts):
            total += deck.sorts[way.topic][sort] * ratios[sort]
        total = (1 - slip) / total
        for sort in range(sorts):
            ratios[sort] = slip + ratios[sort] * total


cdef inline void interpret(
    const Vocabulary* vocabulary, const Lexicon* lexicon, const Deck* deck, const Hearing* hearing, float* ratios
) noexcept nogil:
    """Writes how much likelier the phrase makes each kind of threat, all ways taken together."""
    cdef float[TOPIC_COUNT][MAX_SORTS] mixed
    cdef float total = 0
    cdef int index, topic, sort, kind
    for topic in range(TOPIC_COUNT):
        for sort in range(vocabulary.sort_count[topic]):
            mixed[topic][sort] = 0
    for index in range(vocabulary.way_count):
        topic = vocabulary.ways[index].topic
        for sort in range(vocabulary.sort_count[topic]):
            mixed[topic][sort] += lexicon.glossaries[index].weight * hearing.ratios[index][sort]
    for kind in range(vocabulary.kind_count):
        ratios[kind] = mixed[TOPIC_WHAT][vocabulary.sort_of[kind][TOPIC_WHAT]]
        ratios[kind] *= mixed[TOPIC_WHERE][vocabulary.sort_of[kind][TOPIC_WHERE]]
        total += deck.kinds[kind] * ratios[kind]
    for kind in range(vocabulary.kind_count):
        ratios[kind] /= total


cdef inline void judge_ways(
    const Vocabulary* vocabulary, Lexicon* lexicon, const Hearing* hearing, int kind, int topics
) noexcept nogil:
    cdef int index, topic
    for index in range(vocabulary.way_count):
        topic = vocabulary.ways[index].topic
        if topics >> topic & 1:
            lexicon.glossaries[index].weight *= hearing.ratios[index][vocabulary.sort_of[kind][topic]]
    share_out(vocabulary, lexicon)


cdef inline int enter(
    const Vocabulary* vocabulary, const Way* way, Glossary* glossary, int met, const Words* heard
) noexcept nogil:
    """Gives each word that is new an entry. Returns a bit for the entry of each word."""
    cdef int each, index, present = 0
    for each in range(heard.count):
        if has_form(way, heard.words[each]):
            index = find(glossary, heard.words[each])
            if index < 0 and glossary.count < MAX_ENTRIES:
                index = glossary.count
                glossary.count += 1
                init_entry(vocabulary, way, met, heard.words[each], &glossary.entries[index])
            if index >= 0:
                present |= 1 << index
    return present


cdef inline void take_lesson(
    const Vocabulary* vocabulary, Lexicon* lexicon, const Words* heard, const int* meant, int topics
) noexcept nogil:
    """These words, and no others, were sent for these meanings: a bit for each, by topic. Only `topics` count."""
    cdef float[2][MAX_MEANINGS] chances  # of a word with each meaning: that it is left out, and that it is sent
    cdef const Way* way
    cdef Glossary* glossary
    cdef Entry* entry
    cdef int index, each, meaning, count, present, sent
    for index in range(vocabulary.way_count):
        way = &vocabulary.ways[index]
        glossary = &lexicon.glossaries[index]
        if not topics >> way.topic & 1:
            continue
        count = vocabulary.meaning_count[way.topic]
        for meaning in range(count):
            chances[1][meaning] = way.hit if meant[way.topic] >> meaning & 1 else stray_rate(way)
            chances[0][meaning] = 1 - chances[1][meaning]
        present = enter(vocabulary, way, glossary, lexicon.met[way.topic], heard)
        for each in range(glossary.count):
            entry, sent = &glossary.entries[each], present >> each & 1
            entry.idle *= idle_rate(entry) if sent else 1 - idle_rate(entry)
            entry.sent, entry.rounds = entry.sent + sent, entry.rounds + 1
            for meaning in range(count):
                entry.meanings[meaning] *= chances[sent][meaning]
            normalize(entry, count)
        sum_up(vocabulary, way, glossary)
    for index in range(TOPIC_COUNT):
        lexicon.met[index] |= meant[index]


cdef inline void take_answers(
    const Vocabulary* vocabulary, Lexicon* lexicon, const Words* heard, const Evidence* evidence, bint guesses,
    bint lesson_follows,
) noexcept nogil:
    """What the receivers did tells of the words that they were sent. Without `guesses`, only of known words."""
    cdef const Way* way
    cdef Glossary* glossary
    cdef Entry* entry
    cdef int index, each, known, meaning
    for index in range(vocabulary.way_count):
        way = &vocabulary.ways[index]
        glossary = &lexicon.glossaries[index]
        if guesses:
            enter(vocabulary, way, glossary, lexicon.met[way.topic], heard)
        for each in range(heard.count):
            known = find(glossary, heard.words[each]) if has_form(way, heard.words[each]) else -1
            if known >= 0:
                entry = &glossary.entries[known]
                entry.idle *= evidence.idle
                for meaning in range(vocabulary.meaning_count[way.topic]):
                    entry.meanings[meaning] *= evidence.meanings[way.topic][meaning]
                normalize(entry, vocabulary.meaning_count[way.topic])
        if not lesson_follows:
            sum_up(vocabulary, way, glossary)
