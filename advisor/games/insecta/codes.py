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
OP_BITS = 6  # an operation is a Do, and above it a good, a Path or a card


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
    INSECT = 6
    INSECT_WEST = 7
    MOVE_INSECT = 8
    SHOO_INSECT = 9
    KILL_INSECT = 10
    KILL_MONSTER = 11
    RANIDAE = 12
    CALM = 13
    THREAT = 14
    DESTINY = 15
    LOOK = 16
    LOOK_FAR = 17
    SCOUT = 18
    TOKEN = 19
    REMOVE_TOKEN = 20
    FIRE = 21
    SHELTER = 22
    REFRESH = 23
    # The course of a turn
    PEEK = 24
    UNCOVER = 25
    STOW = 26
    TRADE = 27
    TRIM = 28
    CHALLENGE = 29
    NIGHT = 30
    STRIKE = 31
    DAWN = 32
    END = 33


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


class Outcome(IntEnum):
    PLAYING = 0
    WON = 1
    THIRST = 2
    HUNGER = 3
    TIME = 4
    IMPOSSIBLE = 5
