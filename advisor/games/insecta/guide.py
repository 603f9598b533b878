"""A sensible player with a pencil: it strikes out what the rules forbid, and knows no odds.

It guesses where it is sure, and otherwise where a rule leaves few places. It looks for what the boat lacks only
while the Ranidae is calm, works on the fullest rows, and completes one only when that lures an Insect.
"""

from advisor.games.insecta.codes import DAILY, KILLS_TO_WIN, NONE, SIDE, Act, Deck, Do, Terrain
from advisor.games.insecta.model.grid import paths
from advisor.games.insecta.model.snapshot import Move
from advisor.games.insecta.phrases.cards import kind_of
from advisor.games.insecta.position import Position

WATER_RESERVE = 3  # kept from gambles
GAMBLE = 0.5  # of the places that are left for a terrain, the share that a rule must claim
FRESH_DAY = 4  # Paths left today that make a gamble worth its cost


class Guide:
    def __init__(self, position: Position) -> None:
        self._facts, self._now, self._catalog = position.facts, position.now, position.catalog
        self._limits = self._facts.limits
        self._moves = [Move.unpack(move) for move in position.legal]

    def move(self) -> int:
        free_action = next((move for move in self._moves if self._wanted(move)), None)
        if free_action or self._moves[0].act != Act.EXPLORE:
            return (free_action or self._moves[0]).pack()
        return self._explore().pack()

    def _wanted(self, move: Move) -> bool:
        now, night = self._now, self._now.next[0] == Do.NIGHT
        if move.act == Act.DISCARD and night:
            overloaded = sum(now.pack) - now.pack[Terrain.WATER] - 1 > self._catalog.number("limit.soft")
            return overloaded and now.pack[move.first] == max(now.pack[3:] + now.pack[:1])
        if move.act == Act.REMOVE:
            return not move.second and night and sum(now.pack[3:]) + now.pack[Terrain.WOOD] >= 2
        if move.act != Act.USE or now.guess != NONE:
            return False
        card = self._catalog.cards[move.first]
        first, free = kind_of(card.text.then[0]), not (any(card.text.cost) or card.text.any_cost)
        hungry = not now.pack[Terrain.FOOD] and now.day < self._catalog.number("limit.days")
        habits = {
            Do.SHELTER: night,
            Do.FIRE: night and any(self._catalog.cards[each].text.monster for each in paths(now.held)),
            Do.GAIN_ANY: hungry and (self._left_today() <= 2 or night),
            Do.GAIN: free and now.pack[Terrain.WATER] <= WATER_RESERVE + 2,
            Do.GAIN_MEAT: bool(now.lacking) and not now.meat and now.pack[Terrain.FOOD] > 2,
            Do.MOVE_INSECT: bool(self._lurable(0)),
            Do.LOOK: free and bool(now.lacking),
            Do.LOOK_FAR: free,
            Do.KILL_MONSTER: True,
            Do.KILL_INSECT: True,
            Do.SCOUT: self._moves[0].act == Act.PASS,
            Do.SHOO_INSECT: self._moves[0].act == Act.PASS,
        }
        return habits.get(first, card.deck == Deck.DESTINY)

    def _explore(self) -> Move:
        now, options = self._now, self._facts.narrowed()
        left = {
            move.first: [terrain for terrain in Terrain if options[terrain] >> move.first & 1]
            for move in self._moves
            if move.act == Act.EXPLORE
        }
        if now.guess != NONE:
            fitting = [path for path in left if now.guess in left[path]] or list(left)
            return Move(Act.EXPLORE, min(fitting, key=lambda path: self._doubt(path, left[path], options)))
        if any(move.act == Act.DISTRACT for move in self._moves) and (guess := self._guess(left, options)) is not None:
            return Move(Act.DISTRACT, guess)
        return Move(Act.EXPLORE, max(left, key=lambda path: self._appeal(path, left[path], options)))

    def _guess(self, left: dict[int, list[Terrain]], options: list[int]) -> Terrain | None:
        """A sure one early in the day; a gamble where a rule leaves few places, or when time is short."""
        now, today = self._now, self._left_today()
        days_left = self._catalog.number("limit.days") - now.day
        (need, _), terrain = max((self._need(path, each, options), each) for path in left for each in left[path])
        if sure := [terrains[0] for terrains in left.values() if len(terrains) == 1]:
            terrain = max(sure, key=now.lacking.__contains__)
            return terrain if today >= FRESH_DAY or terrain in now.lacking or not days_left else None
        spare = now.meat or now.pack[Terrain.WATER] > WATER_RESERVE
        worth_it = need >= (GAMBLE if days_left > 1 else GAMBLE / 2) and today > FRESH_DAY
        return terrain if not days_left or (spare and worth_it) else None

    def _need(self, path: int, terrain: Terrain, options: list[int]) -> tuple[float, bool]:
        """Where a rule still owes a terrain, the fewer Paths that are left for it the better."""
        now, owed = self._now, 0.0
        for limit in self._limits:
            if (
                limit.terrain == terrain
                and limit.region >> path & 1
                and (not limit.when or limit.when & now.terrain[limit.trigger])
            ):
                places = (options[terrain] & limit.region & ~now.known).bit_count()
                owed = max(owed, (limit.low - (now.terrain[terrain] & limit.region).bit_count()) / max(places, 1))
        return owed, terrain in now.lacking

    def _doubt(self, path: int, terrains: list[Terrain], options: list[int]) -> float:
        need = 2 if len(terrains) == 1 else self._need(path, Terrain(self._now.guess), options)[0]
        return -30 * need - self._geography(path)

    def _appeal(self, path: int, terrains: list[Terrain], options: list[int]) -> float:
        now = self._now
        lacking = [terrain for terrain in terrains if terrain in now.lacking]
        for_the_boat = 6 * len(lacking) / len(terrains)
        if now.distracted:
            need = max((self._need(path, each, options)[0] for each in lacking), default=0)
            return self._geography(path) + for_the_boat + 8 * need
        last = any(options[terrain] & ~now.explored == 1 << path for terrain in lacking)
        return self._geography(path) - for_the_boat - 100 * last - 3 * (len(terrains) == 1 and bool(now.lacking))

    def _geography(self, path: int) -> float:
        now, grid = self._now, self._catalog.grid
        row = grid.rows[path // SIDE] & ~now.explored
        toll = 2 * bool(grid.neighbours(path, diagonally=True) & now.insects)
        if now.killed + (now.insects & now.explored).bit_count() >= KILLS_TO_WIN:
            return -toll
        if row == 1 << path:
            return (5 if self._lurable(1 << path) else -10) - toll
        approach = bool(self._lurable(1 << path) and not self._lurable(0))
        return 2 * approach - row.bit_count() / 2 - 2 * bool(row & now.insects) - toll

    def _lurable(self, also_explored: int) -> int:
        """The Insects that one move would bring onto an Explored Path."""
        now, grid = self._now, self._catalog.grid
        ground = (now.explored | also_explored) & ~now.insects
        return sum(1 << path for path in paths(now.insects & ~now.explored) if grid.neighbours(path) & ground)

    def _left_today(self) -> int:
        cards, now = self._catalog.cards, self._now
        return (
            sum(DAILY if card == NONE else cards[card].text.paths for card in now.challenges[now.slot :]) - now.tokens
        )
