"""Quick games to the end, what they say for the game plan, and the habits that a review can name."""

from collections.abc import Iterator
from statistics import fmean

from advisor.coaching.coach import Aim, Habit
from advisor.coaching.futures import Future, QuickPlay
from advisor.games.insecta.codes import DAILY, NONE, Act, Deck, Outcome, Told
from advisor.games.insecta.engines import believing, face_on, rough_belief
from advisor.games.insecta.model.grid import NAMES, ROW_LETTERS, paths
from advisor.games.insecta.model.snapshot import Move, Snapshot
from advisor.games.insecta.position import Position

SWEEPS, BETWEEN_LOOKS = 40, 4  # a rough sample of maps after so many Paths costs little, and wins three times as often

HEADINGS = BOAT, ROWS, CARDS, SAVING, DANGER = "Boat", "Exploring", "Cards", "Save up", "Danger"
_LOSSES = {
    Outcome.THIRST: "the Water runs out",
    Outcome.HUNGER: "there is no Food at night",
    Outcome.TIME: "the Challenges run out",
    Outcome.IMPOSSIBLE: "the boat can no longer be filled",
}
HABITS = {  # each is also a kind of reason
    "boat": Habit("Loading the boat late", "While the Ranidae is distracted, put on the boat whatever it lacks."),
    "guesses": Habit("Wasted guesses", "Guess when the map makes a Path likely, and then explore that Path."),
    "odds": Habit("Exploring against the odds", "Read the map first, and go where what you need is likeliest."),
    "layout": Habit("Scattered exploring", "Work towards a full row, and keep clear of the Insects' tolls."),
    "insects": Habit("Insects left at large", "Bring each Insect onto an explored Path, where it can be killed."),
    "supplies": Habit("Spent supplies", "Keep Water, tonight's Food, and what today's Challenges ask for."),
    "threats": Habit("Threats left in play", "Remove a Threat before it strikes at night."),
    "cards": Habit("Cards spent too soon", "Keep a Character or Gear for the turn in which it does the most."),
}


class Expedition(QuickPlay):
    """On one of the maps that fit the table, which the players find out as they go."""

    position: Position

    def __init__(self, position: Position, seed: int) -> None:
        super().__init__(position, seed)
        self._map, self._known = (
            self.random.choice(rough_belief(position.catalog, position.now.entries)[1].maps),
            position.now.known.bit_count(),
        )

    def card(self, state: bytes) -> int | None:
        if (card := super().card(state)) is None or Move.unpack(card).act != Act.FOUND:
            return card
        catalog, now = self.position.catalog, Snapshot.of(state)
        if now.known.bit_count() >= self._known + BETWEEN_LOOKS:
            facts, self._known = catalog.facts(now.entries).reconciled()[0], now.known.bit_count()
            self.engine = believing(catalog, facts, facts.sample(0, SWEEPS, SWEEPS))
        return Move.found(face_on(catalog, self._map, now.next[1])).pack()


def turns_to_spare(last: Position) -> float:
    """The tokens that the Challenges would still have taken after this turn's. One not yet drawn is a usual one."""
    now, catalog = last.now, last.catalog
    usual = fmean(catalog.cards[card].text.paths for card in paths(catalog.decks[Deck.CHALLENGES]))
    today = (usual if card == NONE else catalog.cards[card].text.paths for card in now.challenges[now.slot :])
    return max(0.0, sum(today) + usual * DAILY * (catalog.number("limit.days") - now.day) - now.tokens - 1)


def aims(position: Position, game: Future) -> Iterator[Aim]:
    loaded, rows, cards = list[int](), list[int](), position.catalog.cards
    for ply in game.plies:
        move = Move.unpack(ply.move)
        if move.act == Act.USE and cards[move.first].deck == Deck.CHARACTERS:
            yield Aim(CARDS, f"{cards[move.first].name} gets the most use")
        for told, first, second in position.referee.narrate(ply.state, ply.move)[2]:
            loaded += [first] * (told == Told.BOAT and second > 0)
            rows += [first] * (told == Told.ROW)
            if told == Told.GOODS and second < 0 and move.act == Act.PAY:
                yield Aim(SAVING, f"{NAMES[first]}, for the Challenges")
    end = Snapshot.of(game.end.state)
    if loaded and not end.lacking:
        yield Aim(BOAT, f"{NAMES[loaded[-1]]} is most often the last good to come, so look for it early")
    if rows:
        yield Aim(ROWS, f"row {ROW_LETTERS[rows[0]]} is most often the next to be filled")
    if loss := _LOSSES.get(Outcome(end.outcome)):
        yield Aim(DANGER, f"when this crew loses, it is most often because {loss}")
