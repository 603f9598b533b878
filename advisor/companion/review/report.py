"""A review in words and figures. The terminal, the written page and the browser all draw this one report."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from advisor.companion.review.drill import Exercise
from advisor.companion.review.grades import SET_UP, Grade, Mistake, Review, Turn
from advisor.companion.review.habits import Finding
from advisor.companion.review.scorecards import Scorecard
from advisor.companion.saved.history import History
from advisor.protocol import Position
from advisor.text.chart import Chart, Point, Series
from advisor.text.sentences import amount, count, listing, percent, whole

_SWINGS = 3
_NOTABLE = 0.05
_LEAST_TURNS = 5  # in each half of a trend
_STEADY = 0.15  # a level within this share of the earlier ones has not changed


class Section(NamedTuple):
    title: str
    figures: Sequence[Sequence[str]]  # the first row holds the headings, and every other starts with its name
    sentences: Sequence[str] = ()
    long: bool = False  # a face with little room leaves it out


class Exhibit(NamedTuple):
    """A table, with what was played there and what was better."""

    history: History
    entry: int
    position: Position
    played: Sequence[str]
    better: Sequence[str]
    when: str
    price: str
    why: Sequence[str]


class Lesson(NamedTuple):
    """A habit."""

    name: str
    title: str
    sentences: Sequence[str]
    examples: Sequence[Exhibit]


class Report(NamedTuple):
    title: str
    subtitle: str
    habits: Sequence[Lesson]
    mistakes: Sequence[Exhibit]  # the costliest first
    no_mistakes: str  # is said in their place
    charts: Sequence[Chart]  # each has a point for a turn's start, at its share of the turns
    sections: Sequence[Section]


def report(history: History, review: Review, habits: Sequence[Finding] = (), trend: Sequence[Scorecard] = ()) -> Report:
    played = history.now.entry.turn - (review.result == "playing")  # a seat's last decision may come well before
    turns = count(max(played, review.turns[-1].turn if review.turns else 0), "turn")
    luck = "Luck is what the cards and tiles did, and includes the error of the estimates."
    return Report(
        title=f"{review.result.title()} in {turns}: {review.ending}" if review.ending else f"Unfinished after {turns}",
        subtitle=f"{review.title}; {review.began}",
        habits=[_lesson(history, review, each) for each in habits],
        mistakes=[_mistake(history, review, each) for each in review.mistakes],
        no_mistakes=f"No decision lost a whole {review.unit}.",
        charts=list(_charts(review)),
        sections=[
            Section("Luck and skill", [("", ""), *_balance(review)], [luck, *filter(None, [_swings(review)])]),
            Section("Your decisions", _players(review), [_summary(review)]),
            *([trend_section(trend)] if len(trend) > 1 else []),
            Section("Every turn", _turn_rows(review), long=True),
        ],
    )


def trend_section(cards: Sequence[Scorecard]) -> Section:
    return Section("Your latest games", _trend_rows(cards), [_trend_verdict(cards)] if len(cards) > 1 else [])


def _lesson(history: History, review: Review, found: Finding) -> Lesson:
    def exhibit(example: Exercise) -> Exhibit:
        slip, decision, game = example.slip, example.decision, example.history
        when = f"Turn {decision.turn}" if decision.turn else SET_UP
        when += " of this game" if game is history else f" of the game of {_began(example.card)}"
        price = f"{amount(slip.actions_lost, review.unit)} lost"
        return Exhibit(game, slip.entry, decision.position, slip.played, slip.better, when, price, slip.why)

    games = f"the {found.games} games that were looked at" if found.games > 1 else "one game"
    lost = count(whole(found.actions_lost), review.unit)
    cost = f"It showed in {count(found.turns, 'turn')}, over {games}, and you lost about {lost} in all."
    return Lesson(found.name, found.habit.title, [cost, found.habit.lesson], [*map(exhibit, found.examples)])


def _mistake(history: History, review: Review, mistake: Mistake) -> Exhibit:
    """It names the turn's start too, where that is not the chance that the decision started from."""
    grade, position = mistake.grade, mistake.grade.position
    began = _shown(next(turn.win for turn in review.turns if turn.turn == grade.turn))
    before, after = _shown(grade.best), _shown(grade.win)
    change = f"stayed at {before}" if before == after else f"went from {before} to {after}"
    earlier = f" The turn had begun at {began}, before its earlier cards and steps." * (began != before)
    why = [*grade.reasons, f"The chance to win {change}.{earlier}"]
    later = [step for step in grade.later if not history.companion.is_reveal(step)]
    if set(later) - {"end", "accept"}:
        why.append(f"The turn went on with: {position.spoken(*later)}.")
    if again := [str(each.grade.turn) for each in mistake.again]:
        why.append(f"The same was missed in turn{'s' * (len(again) > 1)} {listing(again)}.")
    lost = f"{amount(mistake.actions_lost, review.unit)} lost"
    lost += f", and {whole(mistake.total - mistake.actions_lost)} more in later turns" * bool(again)
    price = "it threw the game away" if grade.played_plan.throws_away else lost
    return Exhibit(history, grade.entry, position, grade.played, grade.better, _when(grade), price, why)


def _began(card: Scorecard) -> str:
    return card.began[:16].replace("T", " ")


def _points(change: float) -> str:
    return f"{round(100 * change):+}".replace("+0", "0")


def _charts(review: Review) -> Iterator[Chart]:
    """A turn from which no quick game was won has no pace, and so no point."""
    marked = {each.grade.turn for mistake in review.mistakes for each in (mistake, *mistake.again)}
    span = max(1, len(review.turns))
    every = 1 if span <= 12 else 5 * (1 + span // 60)
    ticks = [(at / span, str(turn.turn)) for at, turn in enumerate(review.turns) if turn.turn % every == 0]

    def dots(height: Callable[[Turn], float | None], label: Callable[[Turn], str]) -> list[Point]:
        return [
            Point(at / span, value, label=f"{_when(turn)}: {label(turn)}", marked=turn.turn in marked)
            for at, turn in enumerate(review.turns)
            if (value := height(turn)) is not None
        ]

    if most := max((turn.to_spare or 0 for turn in review.turns), default=0):
        top, title = 4 * math.ceil(most / 4), f"{review.spare_unit.title()}s to spare, with advice from there on"
        spare = dots(lambda turn: turn.to_spare and max(0, turn.to_spare) / top, lambda turn: f"{turn.to_spare:.0f}")
        yield Chart(title, "Turn", ticks, [Series("", spare)], mark="a mistake", top=top)
    wins = [
        *dots(lambda turn: turn.win, lambda turn: percent(turn.win)),
        Point(1, review.end, label=f"The end: {review.end:.0%}"),
    ]
    yield Chart("Chance to win at the start of each turn", "Turn", ticks, [Series("", wins)], mark="a mistake")


def _balance(review: Review) -> list[tuple[str, str]]:
    """From the first chance to the last. Luck takes up the rounding, so that the figures add up as they are shown."""
    start, cost, corrections, end = (
        round(100 * part) for part in (review.start, review.total("cost"), review.total("corrections"), review.end)
    )
    start, end = (
        min(max(start, 1), 99) if 0 < review.start < 1 else start,
        min(max(end, 1), 99) if 0 < review.end < 1 else end,
    )
    return [
        ("Chance at the start", f"{start}%"),
        ("Your decisions", _points(-cost / 100)),
        ("Luck", _points((end - start + cost - corrections) / 100)),
        *([("Turns with a correction", _points(corrections / 100))] if corrections else []),
        ("Chance now" if review.result == "playing" else "Result", f"{end}%"),
    ]


def _summary(review: Review) -> str:
    following = f"You took {review.followed} of {count(review.decisions, 'decision')} straight from the advice."
    if review.level is None:
        return following
    lost, turns = review.total("actions_lost"), count(review.own_turns, "turn")
    rate, level = f"{lost / review.own_turns:.1f}", f"{review.level:.1f}"
    weighed = f" Weighed by what was at stake, that makes your level {level}." * (level != rate)
    return f"{following} Your own decisions lost {lost:.1f} {review.unit}s in {turns}, or {rate} a turn.{weighed}"


def _players(review: Review) -> list[tuple[str, ...]]:
    """Empty if the table only followed the advice."""
    rows = [
        (each.player, str(each.turns), f"{each.actions_lost:.1f}", f"{each.per_turn:.1f}", str(each.mistakes))
        for each in review.players
        if each.player != SET_UP or each.actions_lost
    ]
    return [("", "Turns", f"{review.unit.title()}s lost", "A turn", "Mistakes"), *rows] if review.own_turns else []


def _when(turn: Turn | Grade) -> str:
    return f"Turn {turn.turn}, {turn.player}" if turn.player else SET_UP


def _swings(review: Review) -> str:
    """Empty if no turn's luck stands out."""
    largest = sorted(review.turns, key=lambda turn: -abs(turn.luck))[:_SWINGS]
    told = [f"turn {turn.turn} ({_points(turn.luck)})" for turn in largest if abs(turn.luck) >= _NOTABLE]
    return f"Largest swings of luck: {', '.join(told)}." if told else ""


def _turn_rows(review: Review) -> list[tuple[str, ...]]:
    rows = [
        (
            _when(turn),
            f"{turn.actions_lost:.1f}",
            percent(turn.win),
            *map(_points, (-turn.cost, turn.luck, turn.corrections)),
        )
        for turn in review.turns
    ]
    width = 6 if review.total("corrections") else 5
    return [
        row[:width]
        for row in (("", f"{review.unit.title()}s lost", "Chance", "Decisions", "Luck", "Corrections"), *rows)
    ]


def _trend_rows(cards: Sequence[Scorecard]) -> list[tuple[str, ...]]:
    rows = [
        (
            _began(card),
            card.result.replace("playing", "unfinished"),
            str(card.turns),
            f"{card.level:.1f}",
        )
        for card in cards
    ]
    return [("Game", "Result", "Own turns", "Level (lower is better)"), *rows]


def _trend_verdict(cards: Sequence[Scorecard]) -> str:
    """The later half of two or more games against the earlier."""
    halves = cards[: len(cards) // 2], cards[len(cards) // 2 :]
    if min(sum(card.turns for card in half) for half in halves) < _LEAST_TURNS:
        return "There are too few turns of your own to tell a trend."
    then, now = (sum(card.weighed for card in half) / sum(card.turns for card in half) for half in halves)
    way = "about as" if abs(now - then) <= _STEADY * max(then, 1) else "better than" if now < then else "worse than"
    return f"Lately your level is {way} before: {now:.1f}, against {then:.1f}."


def _shown(chance: float) -> str:
    return f"{chance:.0%}" if chance in (0, 1) else percent(chance)
