"""Telling when a Tool has been used up for nothing."""

from collections import Counter
from dataclasses import replace

from advisor.games.dangerous_planet.model.rules import NO_SKILLS
from advisor.games.dangerous_planet.model.snapshot import Member, Snapshot


def dominates(table: Snapshot, other: Snapshot) -> bool:
    """A Tool never does harm in the hand, since it may be the card that is discarded at the limit."""
    pairs = list(zip(map(_sides_left, table.crew), map(_sides_left, other.crew), strict=True))
    kept = all(mine >= theirs for mine, theirs in pairs) and any(mine > theirs for mine, theirs in pairs)
    return kept and _without_tools(table) == _without_tools(other)


def _sides_left(member: Member) -> Counter[tuple[int, int]]:
    return Counter((tool.kind, side) for tool in member.tools for side in range(tool.flipped, 2))


def _without_tools(table: Snapshot) -> Snapshot:
    """A discount that is still unspent could as well be had from the Tool later."""
    return replace(table, crew=[replace(member, tools=[]) for member in table.crew], discount=NO_SKILLS)
