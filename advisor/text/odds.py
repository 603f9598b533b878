"""A plan's odds in words. An estimate is never rounded to 0% or 100%: only a proved result is certain."""

from advisor.protocol.advice import Plan
from advisor.text.sentences import count


def percent(chance: float) -> str:
    points = round(100 * chance)
    return "<1%" if points < 1 else ">99%" if points > 99 else f"{points}%"


def odds(plan: Plan) -> str:
    """Such as "62% (58% to 66%)"."""
    if plan.certain:
        return "certain win" if plan.win > 0.5 else "certain loss"
    low, high = map(percent, plan.interval)
    return percent(plan.win) if low == high else f"{percent(plan.win)} ({low} to {high})"


def margin(plan: Plan, best: Plan) -> str:
    """How ``plan`` compares with the best one, such as "7 points worse"."""
    if plan.certain and best.certain and plan.win == best.win:
        return "the same result"
    if plan.too_close_to(best):
        return "too close to call"
    points = round(100 * abs(best.win - plan.win))
    return f"{count(points, 'point') if points else 'under a point'} {'worse' if plan.win < best.win else 'better'}"
