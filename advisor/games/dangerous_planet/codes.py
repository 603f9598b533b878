"""The numbers that Python and the engine share. The build turns this file into C enums, so it imports nothing else."""

from enum import IntEnum, auto

# The box.
MAX_CREW = 7
MAX_TILES = 27
MAX_NESTS = 6
MAX_TOOLS = 9
BUG_TOKENS = 40
ARTIFACT_TOKENS = 18
FACE_UP_SKILLS = 3
FACE_UP_ALERTS = 2

# Locations. Tile t is 1 + 2t (near) and 2 + 2t (far); Nest k (A is 0) is FIRST_NEST + 2k (near) and the next (far).
SHUTTLE = 0
FIRST_NEST = 55
LOCATIONS = 67
NOWHERE = 255  # also "no card", "no target"

# The room in the engine's tables.
MAX_CARDS = 144  # kinds of Alert and tile, the catalog's and the table's together
MAX_OPS = 12  # in one effect
MAX_AGENDA = 36
MAX_RELICS = 16  # kinds
MAX_ANOMALY_KINDS = 32
MAX_ANOMALIES = 8  # in play at once
MAX_TOOL_KINDS = 15
MAX_POWERS = 32  # of the crew's Roles and the Relics together; the same for triggers
MAX_BONUSES = 8  # in one turn
MAX_GLIMPSES = 12  # face-down cards that the players know
MAX_HAND = 16
MAX_ACTIONS = 20
MAX_LOOPS = 9  # uses in one turn of the powers that could otherwise go on for ever
MAX_AMOUNT = 60  # of an operation that a PER has multiplied
EVERY = 99  # an amount that means "all of them"
RANKS = 16  # the item of a FIND is RANKS * Thing + Rank
IN_DECK = 64  # a glimpse is of the tile with that near location, or of the Alert with (place - IN_DECK) before it


class Counted(IntEnum):
    """Numbers its members from 0."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


class Skill(Counted):
    COMMAND = auto()
    ENGINEERING = auto()
    SCIENCE = auto()
    TACTICAL = auto()
    ALIEN = auto()


class System(Counted):
    TELEPORTER = auto()
    COMM = auto()
    SCANNERS = auto()
    COMPUTERS = auto()
    SENSORS = auto()


class Device(Counted):
    """In the order in which they fire when nobody chooses."""

    ZAPPER = auto()
    BLASTER = auto()
    RAILGUN = auto()
    SHOCK_FIELD = auto()
    STASIS_FIELD = auto()
    FORCE_FIELD = auto()


class Deck(Counted):
    YELLOW = auto()
    ORANGE = auto()
    RED = auto()
    TILES = auto()


class Outcome(Counted):
    PLAYING = auto()
    WON = auto()
    LOST_HULL = auto()
    LOST_ARTIFACTS = auto()
    LOST_BUGS = auto()
    LOST_ALERTS = auto()
    OVERFLOW = auto()  # effects set off more effects than the agenda holds


class Phase(Counted):
    """What a state waits for."""

    ACTION = auto()
    OVERRIDE = auto()
    PICK = auto()
    CHOOSE = auto()
    DISCARD = auto()  # this one and the next two are the choices that steps may skip
    FIRE = auto()
    HIT = auto()
    TILE = auto()  # this one and the next four are reveals
    SKILL = auto()
    ALERT = auto()
    RELIC = auto()
    TOOL = auto()
    OVER = auto()


class Scope(Counted):
    """Whom or what an operation acts on. "You" is the current player, or the owner of a trigger.

    An effect's *focus* is the tile being revealed, or else yours, until a FIND moves it. The scopes that refer to the
    focus are replaced on the agenda as soon as it is known.
    """

    YOU = auto()
    NEXT = auto()  # the next player
    ALL = auto()
    ANY = auto()  # one that the players choose
    HERE = auto()  # your location, or one player in it that you choose
    SHUTTLE = auto()  # every player in the Shuttle
    TUNNELS = auto()  # every player outside it
    PATH = auto()  # everything between Nest `arg` and the Shuttle, the Shuttle left out
    SEAT = auto()  # player `arg`; only on the agenda
    NEST = auto()  # Nest `arg`
    EACH_NEST = auto()
    NEAR = auto()  # of the focus; becomes AT
    FAR = auto()
    AT = auto()  # location `arg`; only on the agenda
    EACH_PLAYER = auto()  # each tunnel location that holds one
    EACH_ARTIFACT = auto()
    EACH_DEVICE = auto()
    EACH_STACK = auto()
    WITHIN = auto()  # one location, chosen, at most `arg` from you; EVERY for anywhere
    ADJACENT = auto()  # one location, chosen, next to yours
    TOUCHING = auto()  # one face-down tile, chosen, that touches yours (or the Shuttle, if you are there)
    FRONTIER = auto()  # one face-down tile, chosen, that touches a revealed one or the Shuttle
    ONE = auto()  # the System or Device `arg`
    OTHERS = auto()  # every player but the current one
    OTHERS_HERE = auto()  # those of them in your location; only of a FIND
    INJURED = auto()  # every player who is; only of a FIND
    ALL_HERE = auto()  # every player in your location
    THERE = auto()  # the focus; becomes TILE, AT, NEST or SEAT
    TILE = auto()  # both locations of the tile whose near one is `arg`; only on the agenda
    THIS_PATH = auto()  # the one that the last FIND of a PATH found; becomes PATH
    THIS_NEST = auto()  # at its end; becomes NEST
    EMPTY = auto()  # without Bugs; for a Nest, without any on its path
    BY_BUGS = auto()  # at most `arg` from a Bug; only of a FIND
    TOGETHER = auto()  # the crew between them: the current player first, then in turn order; only of a DISCARD
    NOWHERE = auto()  # of a FIND that was to look where an earlier one found nothing; only on the agenda


class Thing(Counted):
    """What a FIND looks for. Its target is a seat for PLAYER, a near location for the tiles, and else a location."""

    NEST = auto()
    TILE = auto()  # a revealed one
    FACE_DOWN_TILE = auto()
    LOCATION = auto()  # on a revealed tile
    STACK = auto()
    DEVICE = auto()
    ARTIFACT = auto()
    PLAYER = auto()
    PATH = auto()  # a Nest whose path runs through the scope. It settles "this path", and leaves the focus alone


class Rank(Counted):
    """Which of the things a FIND takes. The players choose among equals."""

    ANY = auto()
    EACH = auto()  # the operations that it governs are done for each in turn
    NEAREST = auto()  # to the Shuttle
    FARTHEST = auto()
    LARGEST = auto()  # a player by cards, a pile by Artifacts, a Nest by the Bugs on its path, all else by Bugs
    SMALLEST = auto()
    NEAREST_YOU = auto()
    FARTHEST_FROM_YOU = auto()
    NEAREST_NEST = auto()
    MOST_BUGS = auto()  # in the place itself, so not on a Nest's path
    FEWEST_BUGS = auto()
    NEAREST_BUG = auto()


class Per(Counted):
    """What a PER counts."""

    SWARM = auto()
    PLAYER = auto()
    INJURED_PLAYER = auto()
    PLAYER_IN_TUNNELS = auto()
    OFFLINE_SYSTEM = auto()
    ANOMALY = auto()
    DEVICE = auto()  # on the board
    RELIC = auto()


class When(Counted):
    """What an IF or an UNLESS asks. The first five are about the current player."""

    INJURED = auto()
    UNINJURED = auto()
    IN_TUNNELS = auto()
    IN_SHUTTLE = auto()
    AMONG_BUGS = auto()
    OFFLINE = auto()  # the System `arg`
    ONLINE = auto()
    SWARM = auto()  # is at least `arg`
    HULL = auto()  # has at most `arg` markers
    SOME = auto()  # the Per `arg` counts at least one


class Do(Counted):
    """Operations. Each lists the fields of ``Op`` that it reads; the others are 0.

    PLAYERS stands for the scopes YOU, NEXT, ALL, ANY, HERE, SHUTTLE, TUNNELS, PATH, SEAT, OTHERS, ALL_HERE and THERE.
    THIS_PATH and THIS_NEST may stand wherever PATH and NEST may.
    """

    BUGS = auto()  # n; NEST, NEAR, FAR, AT, HERE, THERE, PATH, the five EACH_. A whole tile means its far location
    ARTIFACTS = auto()  # n; NEAR, FAR, AT
    OFFLINE = auto()  # ONE, ANY, ALL
    REPAIR = auto()  # ONE, ANY, ALL
    INJURE = auto()  # PLAYERS
    HEAL = auto()  # PLAYERS
    RETURN = auto()  # PLAYERS; to the Shuttle
    DISCARD = auto()  # n or EVERY; PLAYERS, TOGETHER; item is a Skill, or NOWHERE for those of the player's choice
    DRAW = auto()  # n; PLAYERS; from the deck. If `item`, as many as the discard before it takes
    PICK = auto()  # n; the current player takes Skills as from the Computers
    RECOVER = auto()  # n; the current player takes Skills from the discards; YOU (any), ONE (the Skill `item`)
    GAIN_TOOL = auto()  # PLAYERS; a spare one, chosen: nobody holds it, and it has not left the game
    LOSE_TOOL = auto()  # PLAYERS; one, chosen
    ADVANCE = auto()  # n locations, or 0 for the Swarm's speed; ALL, PATH, NEST, THERE
    SWARM = auto()  # n, signed
    HULL = auto()  # n, signed
    ACTIONS = auto()  # n, signed; YOU (this turn), NEXT (the next turn)
    ALERT = auto()  # item is a Cause
    ANOMALY = auto()  # item is an index into Rules.anomalies
    RESEARCH = auto()  # ANY, ALL; removes Anomalies at no cost
    RELIC = auto()  # unlocks one
    REVEAL = auto()  # TOUCHING, FRONTIER, ANY, PATH (its first face-down tile), EACH_NEST (on every path), THERE
    DESTROY_DEVICE = auto()  # ONE, ANY, ALL, PATH, THERE
    DESTROY_ARTIFACT = auto()  # ANY (one token), ALL, PATH, THERE (one token in each location)
    KILL = auto()  # n or EVERY in each location, or in one if `item`; HERE, ADJACENT, WITHIN, NEST, PATH, ALL, THERE
    BLAST = auto()  # ADJACENT, WITHIN, THERE; kills every Bug there and injures every player there
    LURE = auto()  # moves a stack by up to n; WITHIN
    FREEZE = auto()  # WITHIN, THERE; places the Stasis marker
    MOVE = auto()  # a walk of up to n; YOU (the current player), ANY, SEAT, THERE (a found player)
    TELEPORT = auto()  # without the Teleporter; YOU (the current player), ANY, SEAT, THERE (a found player)
    ACTIVATE = auto()  # ANY, ALL, HERE; Devices fire
    DISCOUNT = auto()  # n of the Skill `item`, for this turn's next activity that costs that Skill
    BONUS = auto()  # n, signed, to the Mod `item`; YOU (for this turn), NEXT (for its next such activity)
    DOUBLE = auto()  # each stack gets as many Bugs again; ALL, PATH, NEST, THERE
    PUSH = auto()  # stacks go n towards the Nests; HERE, ADJACENT, WITHIN, PATH, ALL, THERE
    HALT = auto()  # ALL, PATH; those Bugs do not advance for the rest of this turn
    RETREAT = auto()  # n towards the Shuttle; PLAYERS
    SUMMON = auto()  # PLAYERS; to the current player's location
    END_TURN = auto()
    REFRESH = auto()  # discards the face-up Skills
    LOOK = auto()  # at a face-down tile; the scopes of REVEAL
    LOOK_AHEAD = auto()  # at the n Alerts under the face-up ones
    SWAP = auto()  # the face-up Alerts
    BURY = auto()  # the next Alert goes under the others of its colour
    COLLECT = auto()  # up to n, with no Science; HERE, ADJACENT, WITHIN, THERE
    RESTORE_DEVICE = auto()  # ANY, ALL; back to the supply
    RESTORE_ARTIFACT = auto()  # a destroyed one; YOU (onto the track), HERE
    DESTROY_COLLECTED = auto()  # one Artifact from the track
    FETCH = auto()  # ANY; a deployed Device comes to your location
    DISCARD_AT_RANDOM = auto()  # n; PLAYERS; the table says which Skills
    DISCARD_DOWN = auto()  # to n Skills; PLAYERS
    FILL_HAND = auto()  # PLAYERS; draws up to the hand limit
    DRAW_TOOL = auto()  # PLAYERS; a spare one, by chance
    PASS = auto()  # n Skills, one at a time, between the current player and another; ANY, HERE, SEAT; item is a Way
    CANCEL = auto()  # overrides the drawn Alert; YOU, ANY (even if it cannot be). Only first in a Tool or a power
    PULL = auto()  # moves a stack by up to n towards you; WITHIN, THERE. Or each stack by n; PATH, ALL
    SWAP_PLACES = auto()  # with the current player; ANY, SEAT
    SEND = auto()  # ANY; the Device in your location goes to a revealed one
    NOTHING = auto()

    # Each of these *governs* the n operations that follow it.
    BY_HAND = auto()  # asks what the card did, and governs what it is like; item is its Deck; a tile's is AT it
    FIND = (
        auto()
    )  # moves the focus; item is a Thing and a Rank; ALL, PATH, HERE, ADJACENT, WITHIN, TUNNELS, EMPTY, THERE, ...
    EITHER = auto()  # the first `item` operations, or the rest: by choice, or if `arg` the first if possible
    PER = auto()  # multiplies the next operation's n; item is a Per
    UP_TO = auto()  # the players may lower the next operation's n
    UNLESS = auto()  # skips them if the When `item` holds
    IF = auto()  # skips them unless it does

    # The engine's own work. These appear on the agenda, never on a card.
    TILE = auto()  # the face of the tile AT this near location is awaited; it counts as revealed already
    GLIMPSE = auto()  # the same for a tile that stays face down
    DEVICES = auto()  # item is a bit for each Device that has yet to fire
    FIRING = auto()  # the Device `item` has n shots left
    PUSHING = auto()  # the Shock Field has moved every stack farther out than the one AT this location
    MARCH = auto()  # an advance of n is under way, as State.march says; the scopes of ADVANCE
    TURN_ALERTS = auto()  # draws the Alert that ends the turn, or both
    OVERRIDE = auto()  # State.drawn awaits override or accept
    ESCAPE = auto()  # the player in SEAT may avoid an injury, the Event `item`; n ways to do so have been declined
    HAND_LIMIT = auto()  # everyone over the limit discards
    NEXT_TURN = auto()
    FIRST_TURN = auto()  # set-up is over


class Way(Counted):
    """In which the Skills of a PASS go."""

    GIVE = auto()
    TAKE = auto()
    TRADE = auto()  # each in either


class Cause(Counted):
    """Why an Alert is drawn."""

    EFFECT = auto()
    TURN = auto()  # only these can be overridden
    OPENING = auto()
    DISCARDED = auto()  # it is not resolved


class Mod(Counted):
    """Numbers that Roles, Relics, Anomalies and bonuses add to. From SHARE_DISCOUNTS on, each is on when above 0."""

    MOVE = auto()  # locations a move
    KILL = auto()  # Bugs an action; EVERY for the whole stack
    HAND = auto()
    ACTIONS = auto()
    DRAW = auto()  # Skills from the Computers
    SWARM = auto()  # this one and the next three count only on Relics, Anomalies and bonuses
    NEW_BUGS = auto()  # more in each placement
    DEVICE_KILLS = auto()
    DEVICE_RANGE = auto()
    MOVE_IS = auto()  # this one and the next two replace the catalog's amount, and do not add up
    KILL_IS = auto()
    DRAW_IS = auto()
    OVERRIDE_COST = auto()  # Command. For this one and the next four, -EVERY waives every Skill
    COLLECT_COST = auto()  # Science, for the whole activity
    REPAIR_COST = auto()  # Engineering
    RESEARCH_COST = auto()  # Science
    DEPLOY_COST = auto()  # the Skill that the Device needs most of
    REPAIR_ACTIONS = auto()
    RESEARCH_ACTIONS = auto()
    DEPLOY_ACTIONS = auto()
    TELEPORT_ACTIONS = auto()
    COMM_ACTIONS = auto()
    HEAL_ACTIONS = auto()
    MOVE_ACTIONS = auto()
    KILL_ACTIONS = auto()
    COLLECT_ACTIONS = auto()
    DRAW_ACTIONS = auto()
    FREE_TELEPORTS = auto()  # a turn
    FREE_COMMS = auto()  # a turn
    PASS_ACTIONS = auto()  # unspent ones that go to the next player
    DEALT_TOOLS = auto()  # more at set-up, at random
    CHOSEN_TOOLS = auto()  # more at set-up, by choice
    # The engine reads the next thirteen together: they are the other ways to pay.
    SHARE_DISCOUNTS = auto()  # also uses those of one player in the same location
    TWO_AS_ONE = auto()
    ALIEN_AS_COMMAND = auto()
    WILD_COMMAND = auto()  # pays for any Skill; the five are in the order of Skill
    WILD_ENGINEERING = auto()
    WILD_SCIENCE = auto()
    WILD_TACTICAL = auto()
    WILD_ALIEN = auto()
    REPAIR_WITH_ANY = auto()
    MATCHING_AS_ONE = auto()  # two of one Skill pay for one of any
    SHARE_ANY_DISCOUNTS = auto()  # as SHARE_DISCOUNTS, from anywhere
    SHARE_CARDS_HERE = auto()  # pays with the Skills of the players in the same location: its own, then in turn order
    SHARE_CARDS = auto()  # of all players
    OVERRIDE_OUT_OF_TURN = auto()
    HAUL_DEVICES = auto()
    REMOTE_ACTIVATE = auto()
    REMOTE_REPAIR = auto()  # the engine reads these five together
    REMOTE_RESEARCH = auto()
    REMOTE_DRAW = auto()
    REMOTE_HEAL = auto()
    DEPLOY_ADJACENT = auto()
    WORK_INJURED = auto()  # an injury bars no activity
    IMMUNE = auto()  # both of the next two
    NO_INJURIES = auto()  # so never hit either
    IGNORED = auto()  # never hit or held up by Bugs
    THROUGH_BUGS = auto()  # walks through them and away from them
    NO_TOOLS = auto()
    NO_ARTIFACTS = auto()
    NO_DISCOUNTS = auto()
    NO_OVERRIDES = auto()
    NO_POWERS = auto()
    NO_SENSORS = auto()  # face-up Skills cannot be taken
    NO_ABILITIES = auto()  # the Roles' modifiers, powers and triggers. Like the next two, it belongs to the whole table
    NO_RELICS = auto()
    NO_FIRING = auto()  # of the Devices at the end of a turn
    # The rest are rare, so the state keeps no sum of them: each is a bit of `rare_mods`.
    TELEPORT_DEVICES = auto()  # hauls them on the player's own teleports
    USE_OFFLINE = auto()  # every System but the Scanners, which belong to the whole table
    # Each Skill pays for the fourth after it, then the third, and so on. ALIEN_AS_COMMAND would be the last.
    COMMAND_AS_ALIEN = auto()
    ENGINEERING_AS_COMMAND = auto()
    SCIENCE_AS_ENGINEERING = auto()
    TACTICAL_AS_SCIENCE = auto()
    ALIEN_AS_TACTICAL = auto()
    COMMAND_AS_TACTICAL = auto()
    ENGINEERING_AS_ALIEN = auto()
    SCIENCE_AS_COMMAND = auto()
    TACTICAL_AS_ENGINEERING = auto()
    ALIEN_AS_SCIENCE = auto()
    COMMAND_AS_SCIENCE = auto()
    ENGINEERING_AS_TACTICAL = auto()
    SCIENCE_AS_ALIEN = auto()
    TACTICAL_AS_COMMAND = auto()
    ALIEN_AS_ENGINEERING = auto()
    COMMAND_AS_ENGINEERING = auto()
    ENGINEERING_AS_SCIENCE = auto()
    SCIENCE_AS_TACTICAL = auto()
    TACTICAL_AS_ALIEN = auto()


SUMMED_MODS = int(Mod.TELEPORT_DEVICES)


class Event(Counted):
    """What sets off a trigger. Those before TURN are activities; an effect that does the same does not count."""

    DEPLOY = auto()
    RESEARCH = auto()
    COLLECT = auto()
    EXPLORE = auto()
    KILL = auto()
    REPAIR = auto()
    OVERRIDE = auto()
    HEAL = auto()
    TELEPORT = auto()  # it happens to the player who is teleported
    MOVE = auto()
    DRAW = auto()
    TURN = auto()  # its start
    TURN_END = auto()  # between the advance and the Alert
    INJURY = auto()  # the effect takes the injury's place
    BUG_INJURY = auto()  # the same, but only for a Bug's damage
    INJURED = auto()  # after an injury


class Act(Counted):
    """Kinds of move. Each lists the fields of ``Move`` that it uses; the others are 0, and an unused target NOWHERE.

    A *target* is what an operation lets the players choose: a seat for PLAYERS scopes; a location (a tile's near one
    for REVEAL and LOOK), and for LURE, PULL and PUSH its destination as `second`; or a System, Device, Skill,
    Anomaly, Tool kind (GAIN_TOOL), Tool card (LOSE_TOOL), option (EITHER and ESCAPE, 0 or 1), amount (UP_TO) or
    ``SKILL_COUNT * way + skill`` (PASS). A *card* is a Skill, or a Tool as ``SKILL_COUNT + 2 * kind + flipped``.

    A USE or POWER that starts with UP_TO has the targets of the next operation, or else a lesser amount as `second`.
    """

    END = auto()
    MOVE = auto()  # target: location; second: the Device taken along, or NOWHERE
    TELEPORT = auto()  # what: seat; target: location; second: as for MOVE
    KILL = auto()
    COLLECT = auto()  # what: how many; payment
    DELIVER = auto()  # Get To The Shuttle, when delivery costs actions
    DRAW = auto()
    GIVE = auto()  # what: card; target: seat
    TAKE = auto()  # what: card; target: seat
    HEAL = auto()
    REPAIR = auto()  # what: System; payment
    RESEARCH = auto()  # what: Anomaly; payment
    DEPLOY = auto()  # what: Device; target: an adjacent location, or NOWHERE; payment
    ACTIVATE = auto()  # what: Device
    USE = auto()  # what: Tool card; target and second of its first operation; payment
    POWER = auto()  # what: index into Rules.powers; target and second of its first operation; payment
    OVERRIDE = auto()  # what: seat; payment
    ACCEPT = auto()
    PICK = auto()  # what: a face-up Skill, or NOWHERE for the top of the deck
    CHOOSE = auto()  # target and second of the operation that waits
    DISCARD = auto()  # what: card; target: seat
    FIRE = auto()  # what: Device; target: one kill or the stack to freeze. Shock Field: NOWHERE, then each fork's end
    HIT = auto()  # what: Victim; target: the seat or the Device
    TILE = auto()  # what: index into Rules.cards; NOWHERE if a card that is resolved by hand did what it is like
    SKILL = auto()  # what: Skill
    ALERT = auto()  # what: as for TILE
    UNLOCK = auto()  # what: index into Rules.relics
    SHOW_SKILL = auto()  # what: Skill; names an unknown face-up card, in any phase
    SHOW_ALERT = auto()  # what: index into Rules.cards; the same, for the first unknown one
    TOOL = auto()  # what: Tool kind


class Victim(Counted):
    PLAYER = auto()
    DEVICE = auto()
    ARTIFACT = auto()
    HULL = auto()


class Told(Counted):
    """What the engine reports. Each lists the fields of ``Fact`` that it uses; `at` and `to` are locations."""

    KILLED = auto()  # number Bugs at
    PLACED = auto()  # number Bugs at
    SHOT = auto()  # what: the Device at, which kills one Bug at `to`
    SHIFTED = auto()  # number Bugs, pushed or lured from at to
    FROZEN = auto()  # number Bugs at
    THAWED = auto()  # at, in place of advancing
    ADVANCED = auto()  # number Bugs from at to; what: where the stack began this advance
    HIT = auto()  # one of a stack of number does damage at; what: the same. The move says to whom
    STOPPED = auto()  # number Bugs end their advance at; what: the same
    HALTED = auto()  # what: a Nest, or NOWHERE for every path
    ARTIFACTS_PLACED = auto()  # number at
    COLLECTED = auto()  # number Artifacts at
    ARTIFACTS_DESTROYED = auto()  # number at; what: how many are destroyed by now
    ARTIFACT_RESTORED = auto()  # what: the same
    DEVICE_PLACED = auto()  # what: a Device that is deployed at, or moved there
    DEVICE_DESTROYED = auto()  # what: the Device; at
    DEVICE_RESTORED = auto()  # what: the Device
    HULL_FELL = auto()  # by `what` to number; at: the Shuttle
    HULL_ROSE = auto()
    OFFLINE = auto()  # what: the System
    ONLINE = auto()
    ANOMALY_BEGAN = auto()  # what: the Anomaly
    ANOMALY_ENDED = auto()
    INJURED = auto()  # what: the seat; at
    HEALED = auto()
    WENT = auto()  # what: the seat; from at to
    DISCARDED = auto()  # what: the seat; number copies of `card`, a Skill
    TOOL_LOST = auto()  # what: the seat; card
    TILE_TURNED = auto()  # at: its near location
    SKILLS_REPLACED = auto()  # what: 1 if they are only discarded, and 2 if only turned up
    ALERT_DRAWN = auto()  # card: an index into Rules.cards; what: a Cause
    ALERT_DISCARDED = auto()  # the same
    ALERT_BURIED = auto()  # the same
    ALERTS_SWAPPED = auto()
    TURN_CUT_SHORT = auto()
    TRACK = auto()  # number Artifacts are now collected
    SWARM_ROSE = auto()  # to number
    SWARM_FELL = auto()
    GAME_ENDED = auto()  # what: the Outcome


class Why(Counted):
    """Why a move is not legal."""

    LEGAL = auto()
    NOT_NOW = auto()  # the state waits for another kind of move
    NO_ACTIONS = auto()
    AMONG_BUGS = auto()
    INJURED = auto()
    FORBIDDEN = auto()  # by a modifier
    TELEPORTER_OFFLINE = auto()
    COMPUTERS_OFFLINE = auto()
    SENSORS_OFFLINE = auto()
    NOT_IN_SHUTTLE = auto()
    NOT_INJURED = auto()
    NO_COLLECTING = auto()
    NO_BUGS = auto()
    NO_SKILLS_LEFT = auto()
    NO_ROOM = auto()  # for a Device
    NO_SITE = auto()  # for one in another location
    NOTHING_CARRIED = auto()
    NO_HAULING = auto()
    IN_A_NEST = auto()
    THERE_ALREADY = auto()
    FACE_DOWN = auto()
    TOO_FAR = auto()
    NO_ARTIFACTS = auto()
    TOO_FEW_ARTIFACTS = auto()
    NOT_OFFLINE = auto()
    NOT_IN_PLAY = auto()  # an Anomaly
    DEPLOYED_ALREADY = auto()
    NO_DEVICE_HERE = auto()
    NOT_HELD = auto()
    SAME_PLAYER = auto()
    APART_WITHOUT_COMM = auto()
    APART_WITHOUT_TELEPORTER = auto()
    NO_TOOLS = auto()  # the player who would get or use it may not hold one
    NOT_YOUR_POWER = auto()
    USED = auto()
    NO_TARGET = auto()
    NO_OVERRIDE = auto()
    NO_ALERT = auto()  # for a Tool or a power that cancels one
    NO_INJURY = auto()  # for a Tool that waits for one
    OUT_OF_TURN = auto()
    NOT_FACE_UP = auto()
    OTHER_HAND = auto()  # another player is to discard
    NOT_A_SKILL = auto()
    NO_SHOT = auto()
    OUT_OF_HARM = auto()
    NOT_A_CHOICE = auto()
    TOO_FEW_ACTIONS = auto()
    TOO_FEW_SKILLS = auto()
    WRONG_CARDS = auto()  # the move could be made, but not with this payment
