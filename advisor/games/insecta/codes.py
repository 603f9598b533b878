"""The numbers that Python and the engine share. The build spells them as C enums: ``Do.GAIN`` is ``DO_GAIN``."""

from enum import IntEnum

SIDE = 8  # a Path is SIDE * row + column, so a set of Paths is one 64-bit mask
GOODS = 6  # the first terrains, which pay out
MAX_CARDS = 64
MAX_EFFECTS = 8  # in one part of a card
MAX_AGENDA = 64
MAX_CREW = 4
MAX_STOCK = 30  # of one good
DAILY = 3  # Challenges
INSECT_TOKENS = 6
KILLS_TO_WIN = 4
NONE = -1
OP_BITS = 6  # an operation is a Do, and above it a good, a Path, a card or a site

# A site says where a card acts: on the covered Paths nearest to an anchor. It is the anchor's number and two flags.
ANCHORS = 128  # first the 64 Paths, then the other places that never move; `phrases/sites.py` names them
NEAR_TERRAIN = 96  # plus the terrain: its explored Paths
NEAR_CREW = 126  # every explored Path
NEAR_INSECT = 127
EDGE_TOO = 128
SKULL_FIRST = 256  # if a Path set the card off, that Path is the anchor


class Terrain(IntEnum):
    """The Peak is a Rock that is known from the start."""

    WOOD = 0
    WATER = 1
    FOOD = 2
    MUD = 3
    FLOWER = 4
    MUSHROOM = 5
    ROCK = 6
    TIPI = 7
    SKULL = 8
    HILL = 9
    OTHER = 10  # for a terrain of the owner's that is none of these


class Deck(IntEnum):
    CHALLENGES = 0
    THREATS = 1
    DESTINY = 2
    CHARACTERS = 3
    GEAR = 4
    ACTIONS = 5  # Fire, Shelter and Backtrack


class Do(IntEnum):
    """What is left to do in a turn. An empty agenda is ``ACT``."""

    ACT = 0
    # Effects of cards
    GAIN = 1
    LOSE = 2
    GAIN_ANY = 3
    LOSE_ANY = 4
    GAIN_MEAT = 5
    LOSE_MEAT = 6
    TRADE = 7
    INSECT = 8
    CLEAR = 9  # takes a Path token off the map
    MOVE_INSECT = 10  # with 1 above it, not an Insect that this card has moved
    SHOO_INSECT = 11
    KILL_INSECT = 12
    KILL_MONSTER = 13
    LOOK = 14
    LOOK_FAR = 15
    RANIDAE = 16
    CALM = 17
    THREAT = 18
    DESTINY = 19
    SCOUT = 20
    TOKEN = 21
    REMOVE_TOKEN = 22
    FIRE = 23
    SHELTER = 24
    REFRESH = 25
    ANOTHER_TURN = 26
    BY_HAND = 27  # above it the card + 1, or 0
    # The course of a turn
    PEEK = 28
    UNCOVER = 29
    OPEN = 30  # a Path becomes Explored, and its terrain does nothing
    STOW = 31
    REWARD = 32
    TRIM = 33
    CHALLENGE = 34
    NIGHT = 35
    STRIKE = 36
    DAWN = 37
    END = 38  # the turn passes, and its player may still use their cards
    END_DAY = 39  # the turn passes
    AGAIN = 40  # the same player goes on


class Perk(IntEnum):
    """What a card changes for as long as it is in play. From ``BACKPACK`` on, it holds on every player's turn."""

    TOLL = 0
    GUESS = 1
    DIAGONAL = 2
    FROM_ROCK = 3
    SHELTER_LINES = 4
    BACKPACK = 5
    MEAL = 6
    PATHS = 7


class When(IntEnum):
    """What sets off a card in play. From ``MET`` on, it does so on every player's turn."""

    EXPLORING = 0
    RIGHT = 1
    WRONG = 2
    ROW = 3
    MET = 4
    FAILED = 5
    NIGHT = 6
    DAWN = 7


class Act(IntEnum):
    """A move is an Act, with two bytes above it."""

    EXPLORE = 0
    DISTRACT = 1
    USE = 2
    REMOVE = 3  # a Threat, and for Feed the Beast the good from the boat
    DISCARD = 4
    PASS = 5
    SHUTTLE = 6
    KEEP = 7
    TRADE = 8
    TAKE = 9
    PLACE = 10
    MOVE = 11
    KILL = 12
    SLAY = 13
    LOOK = 14
    SKIP = 15
    PAY = 16
    REFUSE = 17
    SLEEP = 18
    FOUND = 19  # a terrain, and for a Hill its number + 1, or 0 if that is not known
    DRAW = 20
    CLEAR = 21


class Outcome(IntEnum):
    PLAYING = 0
    WON = 1
    THIRST = 2
    HUNGER = 3
    TIME = 4
    IMPOSSIBLE = 5


class Refusal(IntEnum):
    """Why a move is not legal."""

    ALLOWED = 0
    NOT_NOW = 1
    NOT_OFFERED = 2  # it is the kind of move that is due, but none of the choices
    EXPLORED = 3
    OCCUPIED = 4
    OUT_OF_REACH = 5
    TOLL = 6
    INSECTICIDE_MADE = 7
    DISTRACTED = 8
    GUESSED = 9
    NO_BAIT = 10
    NO_PATH = 11
    NOT_HELD = 12
    NOT_YOURS = 13
    EXHAUSTED = 14
    NOT_FOR_USE = 15
    BEFORE_EXPLORING = 16
    UNAFFORDABLE = 17
    NO_TARGET = 18
    NOT_ON_BOAT = 19
    MOVED = 20


class Told(IntEnum):
    """What the engine says has happened, with up to two numbers."""

    FOUND = 0  # Path
    EXPLORED = 1  # Path
    GUESSED = 2  # terrain, and whether rightly
    RANIDAE = 3  # whether it is now distracted
    GOODS = 4  # good, change
    MEAT = 5  # change
    BOAT = 6  # good, change
    INSECTICIDE = 7
    INSECT_PLACED = 8  # Path
    INSECT_MOVED = 9  # from, to
    INSECT_KILLED = 10  # Path, the kills so far
    ROW = 11  # row
    TOKENS = 12  # change, the tokens that lie there now
    CHALLENGE = 13  # card, and whether it was met
    DRAWN = 14  # card
    EXHAUSTED = 15  # card
    DISCARDED = 16  # card
    TRIGGERED = 17  # card
    BY_HAND = 18  # card + 1, or 0
    FIRE = 19
    SHELTER = 20  # Path
    NIGHT = 21
    DAWN = 22  # day
    TURN = 23  # seat
