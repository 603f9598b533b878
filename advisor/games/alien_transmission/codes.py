"""The numbers that Python and the engine share. The build spells them as C enums: ``Do.KILL`` is ``DO_KILL``."""

from enum import IntEnum

SEATS = 4
OPEN_TABLE = 4  # in place of a seat: one mind plays all four
WHOLE_TABLE = 5  # in place of a seat: the state holds every seat's secrets, and no seat is shown it
EVERYONE = 4  # in place of a symbol's receiver
PLANETS = 8  # twice the seat is its inner planet, and the next its outer one
CAPACITY = 4  # of a planet, and of a starbase
ACTIONS = 12
THREATS = 48
MAX_DECK = 28
MAX_CARDS = 104  # the box's threats, and those that a table shows although the catalog lacks them
MAX_EFFECTS = 4
SYMBOLS = 12
MESSAGE_LENGTH = 4
SIGN_BITS = 6  # a message is a row of signs, each 1 + 5 * symbol + receiver
SYMBOL_BITS = 4  # a phrase is a message without its receivers: a row of 1 + symbol
FORM_SHIFT = 16  # a word is its form above its content
MAX_MEANINGS = 18  # in one topic: the families and the actions
MAX_SORTS = 32  # sets of meanings that threats have, in one topic; any more are taken as the last
MAX_WAYS = 20
MAX_STATED = 64
ANSWERS = 5  # ways in which the receivers may answer a message, that a state tells apart
NOT_YET = -1  # a play or a message
NO_PLAY = 48  # of a seat that can play nothing; any other play is 4 * action + place
KIND_SHIFT = 32  # a move is its kind above its content
SEAT_SHIFT = 8  # the content of a play's move is its seat above the play


class Place(IntEnum):
    INNER = 0
    OUTER = 1
    LEFT = 2
    RIGHT = 3


class Mark(IntEnum):
    """Bits on a planet. The first two are tokens, and the others last for one round."""

    INFILTRATED = 1
    FORTIFIED = 2
    QUARANTINED = 4
    GUARDED = 8
    CALMED = 16
    PATROLLED = 32


class Do(IntEnum):
    INFILTRATE = 0
    KILL = 1
    HALVE = 2
    WRECK = 3
    RAZE = 4


class Pick(IntEnum):
    ALL = 0
    INNERMOST = 1
    OUTERMOST = 2


class Tag(IntEnum):
    """What there is to say of a threat: its family, where in a sector it strikes, and a seat that it singles out."""

    PANDEMIC = 0
    DISSENT = 1
    INFILTRATION = 2
    SABOTAGE = 3
    INVASION = 4
    LULL = 5
    INNER = 6
    OUTER = 7
    BOTH = 8
    FIRST_SEAT = 9
    SECOND_SEAT = 10
    THIRD_SEAT = 11
    FOURTH_SEAT = 12


class Topic(IntEnum):
    """What a word can be about."""

    WHAT = 0  # a family, or an action to play
    WHERE = 1  # a planet of each sector, or one sector


class Form(IntEnum):
    """What a word can be: something that a message has or lacks. Its content is a symbol, unless it says otherwise."""

    FIRST = 0
    SECOND = 1
    THIRD = 2
    FOURTH = 3
    LAST = 4
    ANYWHERE = 5
    COPIES = 6  # a phrase of one symbol, as often as the message has it
    OPENING = 7  # the phrase of the first two symbols
    REPEATS = 8  # how often the most frequent symbol comes
    WHOLE = 9  # the whole phrase


class Kind(IntEnum):
    THREAT = 0
    MESSAGE = 1
    PLAY = 2


class Phase(IntEnum):
    THREAT = 0  # a card is to be seen
    SEND = 1  # the advised seat is the lookout
    RECEIVE = 2
    ACT = 3
    SHOW = 4  # the other seats turn their actions over
    RESOLVE = 5  # never rests
    OVER = 6


class Obstacle(IntEnum):
    """Why an action cannot be played."""

    NONE = 0
    TOO_FEW_SHIPS = 1
    NOTHING_FALLEN = 2
    NEEDS_NEIGHBOUR = 3
    NEEDS_PLANET = 4
    NOTHING_TO_SEND = 5
    FALLEN = 6
    TOO_FEW_PEOPLE = 7


class Change(IntEnum):
    """One line of the journal of a round. Its ``at`` is a planet, unless it says otherwise."""

    PLAYED = 0  # at a seat; the amount is the play
    FORESTALLED = 1  # likewise: an earlier play has made this one pointless
    THREAT = 2  # the amount is the card
    SHIPS = 3  # at a seat; gained, or lost if the amount is negative
    POPULATION = 4
    CROWDED_OUT = 5  # at a seat: one population that was sent there found no room
    FELL = 6
    RECLAIMED = 7  # with this population
    MARKED = 8  # with these marks
    UNMARKED = 9
    SPARED = 10  # by these marks, or with none by its ships


class Outcome(IntEnum):
    PLAYING = 0
    WON = 1
    ALL_FALLEN = 2
    SECTOR_FALLEN = 3
