"""Which cards pay a cost, found by trying every part of the hand."""

from collections import Counter
from functools import cache
from itertools import combinations

from tests.games.dangerous_planet.second_model.box import ROLES

SWAPS = {"tactical as science": "TS", "tactical as engineering": "TE", "command as science": "CS"}


def payments(table, player, cost, *, repair=False):
    """Each way to pay the Skills in ``cost``, as sorted letters."""
    return _payments(
        "".join(sorted(player.hand.elements())),
        cost,
        _discounts(table, player),
        swaps=("AC",) * ("alien-command" in table.working_relics)
        + tuple(swap for rule, swap in SWAPS.items() if table.rule(rule)),
        pairs=table.rule("two alike as one"),
        wild="A" * ("wild alien" in table.anomalies),
        cards_for_any=1 if repair and player.ability == "Janitor" else 2 if player.ability == "Counselor" else None,
    )


def _discounts(table, player):
    """The sets of discounts that the player may choose from."""
    if player is not table.current:
        return ("",)
    own = ROLES[player.role].discounts + "E" * table.turn.multitool
    if table.rule("share any discounts"):
        return (own, *(own + ROLES[other.role].discounts for other in table.crew if other is not player))
    if player.ability == "Telepath":
        return tuple(own + ROLES[other.role].discounts for other in table.players_at(player.at))
    return (own,)


@cache
def _payments(hand, cost, discount_sets, *, swaps, pairs, wild, cards_for_any):
    def enough(cards):
        return any(_covers(cards, Counter(cost) - Counter(discounts)) for discounts in discount_sets)

    def _covers(cards, owed):
        missing, spare = owed - Counter(cards), Counter(cards) - owed
        for card, need in swaps:
            if spare[card] and missing[need] and _covers(cards.replace(card, need, 1), owed):
                return True
        swapped = spare[wild] if wild else 0
        stand_ins = (spare.total() - swapped) // cards_for_any if cards_for_any else 0
        alike = sum(count // 2 for count in (spare - Counter(A=swapped)).values()) * pairs
        return missing.total() <= swapped + max(stand_ins, alike)

    if not enough(hand):
        return []
    parts = {"".join(part) for size in range(len(hand) + 1) for part in combinations(hand, size)}
    return [part for part in parts if enough(part) and not any(enough(part.replace(card, "", 1)) for card in part)]
