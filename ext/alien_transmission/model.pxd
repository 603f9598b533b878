"""The structs. A state has no padding, so equal tables are equal bytes. Python sees them as dicts."""

from advisor.ext.alien_transmission.codes cimport *
from advisor.ext.basics cimport i16, i32, u16, u64

cdef enum:
    TOKENS = MARK_INFILTRATED | MARK_FORTIFIED
    PLANET_CODES = 14  # what one planet can hold
    SECTOR_CODES = PLANET_CODES * PLANET_CODES * (CAPACITY + 1)
    HOME_PLAYS = 2 * ACTIONS + 1  # each action on each of a seat's own planets, and no play
    LEVELS = 4  # of foresight: a seat knows the threat in 1, 2, 3 or 4 rounds of 4
    JOURNAL_LINES = 1024  # far more than a round needs; any beyond are left out
    KEYED_BYTES = 160  # of a state: all but the belief and the history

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

cdef struct Rules:
    Box box
    u16* follows  # [sector code][home play][view]: the code after both
    float survival[LEVELS][MAX_DECK + 1][2][SECTOR_CODES]  # by the cards left, and whether one comes unannounced

cdef struct Board:
    i16 population[PLANETS]  # 0 is a fallen planet
    i16 marks[PLANETS]
    i16 ships[SEATS]

cdef struct Line:
    int change
    int at
    int amount

cdef struct Journal:
    int count
    Line lines[JOURNAL_LINES]

cdef struct Round:
    i32 message
    i16 lookout
    i16 threat  # the one that the lookout saw
    i16 plays[SEATS]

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
    # These three follow from the rest.
    float foresight  # the share of rounds in which a seat can expect to know the threat
    i32 level  # the nearest one
    i16 expected[SEATS]  # the play that the symbols suggest to each receiver
    u16 belief[THREATS]  # what the symbols say of the threat, as weights
    Round history[MAX_DECK]
