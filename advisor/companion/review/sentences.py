"""The sentences, figures and chart that the text and the page share."""

from collections.abc import Sequence

from advisor.companion.review.grades import SET_UP, Grade, Review, Turn
from advisor.companion.scorecards import Scorecard
from advisor.text.charts import Chart, Point, Series
from advisor.text.odds import amount, percent
from advisor.text.sentences import count

LUCK_NOTE = "Luck is what the cards and tiles did, and includes the error of the estimates."
_SWINGS = 3
_NOTABLE = 0.05
_STEADY = 0.15  # a level within this share of the earlier ones has not changed


def title(review: Review) -> str:
    turns = count(review.turns[-1].turn if review.turns else 0, "turn")
    if review.result == "playing":
        return f"Unfinished after {turns}"
    return f"{review.result.title()} in {turns}: {review.ending}"


def subtitle(review: Review) -> str:
    return f"{review.title}; {review.began}"


def points(change: float) -> str:
    return f"{round(100 * change):+}".replace("+0", "0")


def chart(review: Review) -> Chart:
    marked = {mistake.turn for mistake in review.mistakes}
    span = max(1, len(review.turns))
    dots = [
        Point(at / span, turn.win, label=f"{when(turn)}: {percent(turn.win)}", marked=turn.turn in marked)
        for at, turn in enumerate(review.turns)
    ]
    every = 1 if span <= 12 else 5 * (1 + span // 60)
    ticks = [(at / span, str(turn.turn)) for at, turn in enumerate(review.turns) if turn.turn % every == 0]
    line = Series("", [*dots, Point(1, review.end, label=f"The end: {review.end:.0%}")])
    return Chart("Chance to win at the start of each turn", "Turn", ticks, [line], mark="a mistake")


def balance(review: Review) -> list[tuple[str, str]]:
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
        ("Your decisions", points(-cost / 100)),
        ("Luck", points((end - start + cost - corrections) / 100)),
        *([("Turns with a correction", points(corrections / 100))] if corrections else []),
        ("Chance now" if review.result == "playing" else "Result", f"{end}%"),
    ]


def summary(review: Review) -> str:
    following = f"You took {review.followed} of {count(review.decisions, 'decision')} straight from the advice."
    if review.level is None:
        return following
    lost, turns = review.total("actions_lost"), count(review.own_turns, "turn")
    rate, level = f"{lost / review.own_turns:.1f}", f"{review.level:.1f}"
    weighed = f" Weighed by what was at stake, that makes your level {level}." * (level != rate)
    return f"{following} Your own decisions lost {lost:.1f} {review.unit}s in {turns}, or {rate} a turn.{weighed}"


def players(review: Review) -> list[tuple[str, ...]]:
    """With a heading. Empty if the table only followed the advice."""
    rows = [
        (each.player, str(each.turns), f"{each.actions_lost:.1f}", f"{each.per_turn:.1f}", str(each.mistakes))
        for each in review.players
        if each.player != SET_UP or each.actions_lost
    ]
    return [("", "Turns", f"{review.unit.title()}s lost", "A turn", "Mistakes"), *rows] if review.own_turns else []


def no_mistakes(review: Review) -> str:
    return f"No decision lost a whole {review.unit}."


def when(turn: Turn | Grade) -> str:
    return f"Turn {turn.turn}, {turn.player}" if turn.player else SET_UP


def price(review: Review, mistake: Grade) -> str:
    if mistake.played_plan.throws_away:
        return "it threw the game away"
    return f"{amount(mistake.actions_lost, review.unit)} lost"


def chances(review: Review, mistake: Grade) -> str:
    """It names the turn's start too, where that is not the chance that the decision started from."""
    began, before = _shown(next(turn.win for turn in review.turns if turn.turn == mistake.turn)), _shown(mistake.best)
    after = _shown(mistake.win)
    change = f"stayed at {before}" if before == after else f"went from {before} to {after}"
    earlier = f" The turn had begun at {began}, before its earlier cards and steps." * (began != before)
    return f"The chance to win {change}.{earlier}"


def swings(review: Review) -> str:
    """Empty if no turn's luck stands out."""
    largest = sorted(review.turns, key=lambda turn: -abs(turn.luck))[:_SWINGS]
    told = [f"turn {turn.turn} ({points(turn.luck)})" for turn in largest if abs(turn.luck) >= _NOTABLE]
    return f"Largest swings of luck: {', '.join(told)}." if told else ""


def turn_rows(review: Review) -> list[tuple[str, ...]]:
    """With a heading."""
    rows = [
        (
            when(turn),
            f"{turn.actions_lost:.1f}",
            percent(turn.win),
            *map(points, (-turn.cost, turn.luck, turn.corrections)),
        )
        for turn in review.turns
    ]
    width = 6 if review.total("corrections") else 5
    return [
        row[:width]
        for row in (("", f"{review.unit.title()}s lost", "Chance", "Decisions", "Luck", "Corrections"), *rows)
    ]


def trend_rows(cards: Sequence[Scorecard]) -> list[tuple[str, ...]]:
    """With a heading."""
    rows = [
        (
            card.began[:16].replace("T", " "),
            card.result.replace("playing", "unfinished"),
            str(card.turns),
            f"{card.level:.1f}",
        )
        for card in cards
    ]
    return [("Game", "Result", "Own turns", f"Level: {cards[-1].unit}s lost a turn"), *rows]


def trend_verdict(cards: Sequence[Scorecard]) -> str:
    """The later half of two or more games against the earlier."""
    halves = cards[: len(cards) // 2], cards[len(cards) // 2 :]
    then, now = (sum(card.weighed for card in half) / sum(card.turns for card in half) for half in halves)
    way = (
        "about as much as" if abs(now - then) <= _STEADY * max(then, 1) else "less than" if now < then else "more than"
    )
    return f"Lately you lose {way} before: {now:.1f} a turn, against {then:.1f}."


def _shown(chance: float) -> str:
    return f"{chance:.0%}" if chance in (0, 1) else percent(chance)
