"""The sentences and figures that the text and the page share."""

from advisor.companion.review.grading import Mistake, Review, Turn
from advisor.text.odds import percent
from advisor.text.sentences import count

NO_MISTAKES = "No decision was worse than the best by more than the search's noise."
LUCK_NOTE = "Luck is what the cards and tiles did, and includes the error of the estimates."
_SWINGS = 3
_NOTABLE = 0.05


def title(review: Review) -> str:
    turns = count(review.turns[-1].turn if review.turns else 0, "turn")
    return (
        f"Unfinished after {turns}"
        if review.result == "playing"
        else f"{review.result.title()} in {turns}: {review.ending}"
    )


def subtitle(review: Review) -> str:
    return f"{review.title}; {review.began}"


def points(change: float) -> str:
    return f"{round(100 * change):+}".replace("+0", "0")


def balance(review: Review) -> list[tuple[str, str]]:
    """From the first chance to the last."""
    corrections = review.total("corrections")
    end = percent(review.end) if review.result == "playing" else f"{review.end:.0%}"
    return [
        ("Chance at the start", percent(review.start)),
        (f"Decisions ({count(len(review.mistakes), 'mistake')})", points(-review.total("cost"))),
        ("Luck", points(review.total("luck"))),
        *([("Turns with a correction", points(corrections))] if corrections else []),
        ("Chance now" if review.result == "playing" else "Result", end),
    ]


def following(review: Review) -> str:
    return f"The advice was followed in {review.followed} of {count(review.decisions, 'decision')}."


def when(turn: Turn | Mistake) -> str:
    return f"Turn {turn.turn}, {turn.player}" if turn.player else "Set-up"


def price(mistake: Mistake) -> str:
    return f"{points(-mistake.cost)} points ({percent(mistake.best)} to {percent(mistake.win)})"


def swings(review: Review) -> str:
    """Empty if no turn's luck stands out."""
    largest = sorted(review.turns, key=lambda turn: -abs(turn.luck))[:_SWINGS]
    told = [f"turn {turn.turn} ({points(turn.luck)})" for turn in largest if abs(turn.luck) >= _NOTABLE]
    return f"Largest swings of luck: {', '.join(told)}." if told else ""
