"""The structs. A state has no padding, so equal tables are equal bytes. Python sees them as dicts."""

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.basics cimport i16, i32, u16, u64

cdef enum:
    TOKENS = MARK_INFILTRATED | MARK_FORTIFIED
    PLANET_CODES = 14  # what one planet can hold
    SECTOR_CODES = PLANET_CODES * PLANET_CODES * (CAPACITY + 1)
    HOME_PLAYS = 2 * ACTIONS + 1  # each action on each of a seat's own planets, and no play
    LEVELS = 4  # of foresight: a seat knows the threat in 1, 2, 3 or 4 rounds of 4
    MAX_ENTRIES = 30  # words in one way; a way that needs more fits the table badly anyway
    MAX_FACTS = 1024  # far more than a round needs; any beyond are left out
    KEYED_BYTES = 144  # of a state: all but the history, and what follows from it

cdef struct Action:
    int pay_ships
    int pay_population
    int build
    int grow
    int fortify
    int purge
    int wards  # marks for this round
    int send_population
    int send_ships
    int reclaim

cdef struct Effect:
    int verb
    int amount
    int sectors  # a bit for each seat
    int pick
    int whole_board  # the pick is among all planets, not within each sector
    int needs  # marks that a planet must all have
    int unless  # marks, any of which spares it
    int unless_ships  # this many in its starbase spare it; 0 if none do

cdef struct Threat:
    Effect effects[MAX_EFFECTS]
    int effect_count
    int draws  # more cards in this round
    int storm  # more cards in the next
    int tags  # a bit for each

# A way in which a table may say one topic: with words of these forms, each of which has one meaning or none.
cdef struct Way:
    int topic
    int forms  # a bit for each
    float prior
    float hit  # the chance that a word is sent when the threat has its meaning
    float idle  # the odds that a new word has no meaning in this topic

# A meaning that the player has stated, or that the group has kept from an earlier game. It is either that of one
# symbol wherever it stands, or that of a whole phrase, which is then taken as a lesson.
cdef struct Statement:
    int phrase
    int meanings[TOPIC_COUNT]  # -1 for a topic that it leaves open
    int kind  # of a threat that the whole phrase is sent for; -1 for a symbol
    bint is_inferred

# What the meanings say of the box's threats. Those that no word could tell apart are of one kind.
cdef struct Vocabulary:
    int meaning_count[TOPIC_COUNT]
    float meaning_priors[TOPIC_COUNT][MAX_MEANINGS]
    int sort_count[TOPIC_COUNT]
    int sorts[TOPIC_COUNT][MAX_SORTS]  # a bit for each meaning
    int kind_count
    int kind_of[MAX_CARDS]
    int sort_of[MAX_CARDS][TOPIC_COUNT]  # by kind, as the next two are
    int tags[MAX_CARDS]
    int remedies[MAX_CARDS]  # a bit for each action that helps against it
    int way_count
    Way ways[MAX_WAYS]
    int stated_count
    Statement stated[MAX_STATED]

cdef struct Box:
    Action actions[ACTIONS]
    Threat threats[MAX_CARDS]
    int threat_count
    int first_copy[THREATS]  # a card's copies lie together, and are used up in order
    int seated  # a bit for each seat that has a player; the other sectors are out of the game
    int orbits[PLANETS]  # each planet's number
    int view_of[MAX_CARDS][SEATS]  # a view is a threat as one sector meets it; many are alike
    Threat views[MAX_CARDS * SEATS]
    int view_count
    Vocabulary vocabulary

cdef struct Entry:
    int word
    float sent  # in how many of the rounds
    float rounds  # since it was first sent
    float idle  # the chance that it has none of the meanings
    float meanings[MAX_MEANINGS]

cdef struct Glossary:
    float weight  # among the ways of its topic
    int count
    float unsaid[MAX_SORTS]  # the chance that a threat of each sort is sent with none of the words
    Entry entries[MAX_ENTRIES]

cdef struct Lexicon:
    int met[TOPIC_COUNT]  # a bit for each meaning that a lesson has had
    Glossary glossaries[MAX_WAYS]

cdef struct Rules:
    Box box
    Lexicon stated  # before the first round
    u16* follows  # [sector code][home play][view]: the code after both
    float survival[LEVELS][MAX_DECK + 1][2][SECTOR_CODES]  # by the cards left, and whether one comes unannounced

cdef struct Board:
    i16 population[PLANETS]  # 0 is a fallen planet
    i16 marks[PLANETS]
    i16 ships[SEATS]

cdef struct Fact:
    int change
    int at
    int amount

cdef struct Journal:
    int count
    Fact facts[MAX_FACTS]

cdef struct Round:
    i32 message
    i16 lookout
    i16 threat  # the one that the lookout saw
    i16 plays[SEATS]

cdef struct Answer:
    float chance
    i16 plays[SEATS]  # of the receivers

# What follows from the rest of a state.
cdef struct Forecast:
    float foresight[SEATS]  # the share of the coming rounds in which each seat can expect to know the threat
    float knowing  # the chance that the other receivers know this round's threat, whatever it is
    Answer answers[ANSWERS]  # what they may do otherwise. In the first, all make the best of what the symbols say
    u16 belief[THREATS]  # what the symbols say of the threat, as weights

cdef struct State:
    Board board
    u64 seen  # the box's threats that earlier rounds have used
    i16 seat  # whose knowledge this is
    i16 lookout
    i16 size  # of the deck
    i16 left  # this round's cards included
    i16 storm
    i16 all_sectors  # the variant
    i16 outcome
    i16 drawn_count
    i16 drawn[MAX_DECK]  # this round's threats, as far as the seat has seen them
    i16 plays[SEATS]  # likewise
    i16 emptied[SEATS]  # whether the sector had no planet at the end of the last round
    i32 message
    i32 round_count
    Forecast forecast
    Round history[MAX_DECK]
