"""Counts, lists and odds in English. An estimate is never rounded to 0% or 100%: only a proved result is certain."""

from collections.abc import Iterable

from advisor.protocol.advice import MOST_LOST, Advice, Plan


def count(number: int, noun: str) -> str:
    """Such as "1 Bug" or "3 Bugs"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listing(items: Iterable[str]) -> str:
    """Such as "A, B and C"."""
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def capital(text: str) -> str:
    """Unlike ``str.capitalize``, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    return f"{capital(clause)}."


def percent(chance: float) -> str:
    points = round(100 * chance)
    return "<1%" if points < 1 else ">99%" if points > 99 else f"{points}%"


def a_chance(chance: float) -> str:
    """Such as "an 8% chance"."""
    points = round(100 * chance)
    if not 0 < points < 100:
        return "a better than 99% chance" if points else "under a 1% chance"
    return f"{'an' if points in (8, 11, 18) or points // 10 == 8 else 'a'} {points}% chance"


def odds(plan: Plan) -> str:
    """Such as "62% (58% to 66%)"."""
    if plan.certain:
        return "certain win" if plan.win > 0.5 else "certain loss"
    low, high = map(percent, plan.interval)
    return percent(plan.win) if low == high else f"{percent(plan.win)} ({low} to {high})"


def chances(plan: Plan) -> str:
    """Such as "wins 97% (91% to 99%)"."""
    return f"a {odds(plan)}" if plan.certain else f"wins {odds(plan)}"


def without_advice(advice: Advice) -> str:
    """To the nearest ten points, which is as well as it is known. Empty if it is not."""
    if advice.win_alone is None or advice.best.certain:
        return ""
    tens = round(advice.win_alone, 1)
    told = "under 10%" if not tens else "over 90%" if tens == 1 else f"roughly {percent(min(tens, advice.best.win))}"
    return f"Chance without advice: {told}."


def amount(actions: float, unit: str) -> str:
    """Such as "about 3 actions"."""
    if actions >= MOST_LOST:
        return f"{MOST_LOST:.0f} {unit}s or more"
    return (
        f"about {count(whole(actions), unit)}"
        if whole(actions)
        else f"under half {'an' if unit[0] in 'aeiou' else 'a'} {unit}"
    )


def whole(actions: float) -> int:
    """A half counts as one."""
    return int(actions + 0.5)


def margin(plan: Plan, best: Plan, unit: str = "action") -> str:
    """How ``plan`` compares with the best one, such as "about 3 actions worse"; in points if it was not weighed."""
    if plan.certain and best.certain and plan.win == best.win:
        return "the same result"
    if plan.too_close_to(best):
        return "too close to call"
    if plan.win < best.win and plan.is_within_error_of(best) and not plan.certain:
        return "probably worse, by an uncertain amount"
    if plan.resolution:
        return "it throws the game away" if plan.throws_away else f"{amount(plan.actions_lost, unit)} worse"
    points = round(100 * abs(best.win - plan.win))
    return f"{count(points, 'point') if points else 'under a point'} {'worse' if plan.win < best.win else 'better'}"
