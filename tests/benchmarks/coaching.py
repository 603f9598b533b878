"""Measures the coach: ``python -m tests.benchmarks.coaching PART [--game NAME] [--games N] [--seed K]``.

costs    what a skipped turn costs, and another seed's best plan; how many turns have a reason
waste    the review's sum, against the actions that a table really threw away
tables   the level that the review gives each kind of table, and its chance without advice against its wins
fit      the game's ``LossCurve``, on other seeds. Run it again when the game's weights change

Every search has a fixed number of simulations, on one thread and the reference catalog.
"""

import argparse
import math
import os
from dataclasses import replace
from itertools import count, islice, product
from random import Random
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

import advisor
from advisor.arena.statistics import wilson
from advisor.coaching.chances import LossCurve, weighted_loss, win_at_level
from advisor.companion import entries
from advisor.companion.opening import begin
from advisor.companion.review.grading import grade
from advisor.games import coach_of, get_game
from advisor.protocol import DEFAULT_GAME
from advisor.search import Analysis
from advisor.search.budget import Budget

ADVISING, REVIEWING, PLAYING = 1000, 300, 100  # simulations
SLIPS = 0.1  # of a careless table's actions are picked at random
REVIEWED = 8  # for each game that is reviewed, so many more are played for their result alone
LOOKS = 8  # turns between two looks at the chance without advice


def deal(game, seed, **options):
    seat = {"crew": ["red"]} if game == "alien-transmission" else {}
    return advisor.new(game, seed=seed, catalog="reference", **seat | options)


def searched(position, simulations):
    analysis = Analysis(position, threads=1, seed=0)
    analysis.think(simulations=simulations)
    return analysis


def table(kind, start, seed):
    """A function from a position to the moves that this kind of table makes there."""
    player, _, careless = kind.partition(" ")
    random, guide = Random(seed), get_game(start.game).capabilities.guide(start)

    def choose(position):
        legal = position.engine.legal(position.state)
        if careless and position.pending == "action" and random.random() < SLIPS:
            return [random.choice(legal)]
        if player == "guide" or len(legal) == 1:
            return [guide(position.state)]
        return searched(position, PLAYING).best_moves()[: 1 if careless else None]

    return choose


def decisions_of(start, seed, choose):
    """Each position with a decision, and whether it opens a turn; then the last position."""
    position, opens = start, True
    while position.result == "playing":
        if (card := position.engine.deal(position.state, seed)) is None:
            yield position, opens and position.pending == "action"
            opens &= position.pending != "action"
        for move in choose(position) if card is None else [card]:
            state, ended = position.engine.step(position.state, move)
            position, opens = position.with_state(state), opens or ended
    yield position, False


def reviewed(start, seed, choose):
    """``choose`` also says whether its moves were the advice."""
    history = begin(start, "reference", seed)
    while (position := history.position).result == "playing":
        moves, followed = choose(position)
        played = entries.play(history, history.now, position.spell(moves))
        history.enter([entries.after_steps(history.now, played, followed)])
    return grade(history, Budget(simulations=REVIEWING, threads=1, seed=1))


def share(hits):
    _, low, high = wilson(fmean(hits), len(hits))
    return f"{fmean(hits):.1%} ({low:.1%} to {high:.1%}) of {len(hits)}"


def mean(values):
    error = 1.96 * stdev(values) / math.sqrt(len(values))
    return f"{fmean(values):.2f} ({fmean(values) - error:.2f} to {fmean(values) + error:.2f})"


def costs(game, seed, games):
    """``games`` is the number of turns here."""

    def starts():
        for each in count(seed):
            start = deal(game, each)
            yield from (at for at, opens in decisions_of(start, each, table("advisor", start, each)) if opens)

    skipped, others, told = [], [], []
    for position in islice(starts(), games):
        options = {"simulations": ADVISING, "threads": 1}
        first = advisor.advise(position, seed=1, plan="end" if coach_of(position).skip else None, **options)
        second = advisor.advise(position, seed=2, plan=first.best.steps, **options)
        skipped += [first.own_plan.actions_lost] if first.own_plan else []
        others.append(second.own_plan.actions_lost)
        told.append(bool(first.best.reasons))
    if skipped:
        print("A skipped turn costs 2 or more:", share([cost >= 2 for cost in skipped]), "; mean", mean(skipped))
    print("Another seed's best plan costs at most 1:", share([cost <= 1 for cost in others]), "; mean", mean(others))
    print("The best plan has a reason:", share(told))


def there_and_back(position):
    """Two moves after which nothing has changed but the actions left."""
    engine, wanted = position.engine, replace(position.snapshot, actions_left=position.snapshot.actions_left - 2)
    for first in engine.legal(position.state)[1:]:
        away = engine.apply(position.state, first)
        for second in engine.legal(away):
            if first & 255 == second & 255 and engine.unpack(engine.apply(away, second)) == wanted:
                return [first, second]
    return None


def waste(game, seed, games):
    """Dangerous Planet alone has actions to count."""
    ways = {  # how often, in which positions, and the moves with the actions that they waste
        "skips a turn": (0.15, lambda at, full: full and ([0], at.snapshot.actions_left)),
        "leaves its last action": (0.5, lambda at, _: at.snapshot.actions_left == 1 and ([0], 1)),
        "goes there and back": (0.3, lambda at, full: full and (moves := there_and_back(at)) and (moves, 2)),
    }
    for name, (chance, wasting) in ways.items():
        pairs = [wasteful_game(deal(game, each), each, chance, wasting) for each in range(seed, seed + games)]
        pairs = [(wasted, booked) for wasted, booked in pairs if wasted]
        wasted, booked = map(sum, zip(*pairs, strict=True))
        within = sum(abs(found - true) <= true / 3 for true, found in pairs)
        print(f"{name}: wasted {wasted}, booked {booked:.1f}; by game {mean([b / w for w, b in pairs])};", end=" ")
        print(f"within a third in {within} of {len(pairs)} games", flush=True)


def wasteful_game(start, seed, chance, wasting):
    random, wasted = Random(seed), 0

    def choose(position):
        nonlocal wasted
        now, engine = position.snapshot, position.engine
        if position.pending == "action" and random.random() < chance:
            is_full = now.actions_left >= engine.full_actions(position.state, now.turn)
            if found := wasting(position, is_full):
                wasted += found[1]
                return [engine.legal(position.state)[0]] if found[0] == [0] else found[0], False
        return searched(position, PLAYING).best_moves()[:1], True

    booked = reviewed(start, seed, choose).total("actions_lost")
    return wasted, booked


def reviews(game, kind, seeds):
    def review(seed):
        choose = table(kind, start := deal(game, seed), seed)
        return reviewed(start, seed, lambda position: (choose(position), False))

    return [review(seed) for seed in seeds]


def losses(review):
    """Of each decision that cost something: the actions, and the gap in score."""
    return [
        (each.actions_lost, each.better_plan.score - each.played_plan.score)
        for each in review.grades
        if each.actions_lost
    ]


def looks(game, kind, seeds):
    """For each game, whether it was won, and now and then the chance with advice and the turns left."""
    for seed in seeds:
        start = deal(game, seed)
        *positions, (last, _) = decisions_of(start, seed, table(kind, start, seed))
        starts = [position for position, opens in positions if opens][::LOOKS]
        yield last.result == "won", [(searched(at, REVIEWING).win(), coach_of(at).turns_left) for at in starts]


def tables(game, seed, games):
    loss_curve = coach_of(deal(game, seed)).loss_curve
    for kind in ("advisor", "guide", "guide careless"):
        found = reviews(game, kind, range(seed, seed + (max(3, games // 8) if kind == "advisor" else games)))
        levels, rates = [each.level for each in found], [each.total("actions_lost") / each.own_turns for each in found]
        print(f"{kind}: level {mean(levels)}, loses {mean(rates)} a turn, over {len(found)} games", flush=True)
        if kind != "advisor":
            played = list(looks(game, kind, range(seed, seed + REVIEWED * games)))
            for at in range(3):
                rows = [(won, *seen[at]) for won, seen in played if len(seen) > at]
                shown = fmean(
                    win_at_level(win, fmean(levels), left, loss_curve) for _, win, left in rows or [(0, 0, 0)]
                )
                print(
                    f"  turn {1 + LOOKS * at}: without advice {shown:.1%}, won {share([row[0] for row in rows] or [0])}"
                )


def fit(game, seed, games):
    parts = {"guide": 1, "guide careless": 1, "advisor careless": 0.15}
    found = {kind: reviews(game, kind, range(seed, seed + max(2, round(part * games)))) for kind, part in parts.items()}
    actions, gaps = zip(*(loss for some in found.values() for each in some for loss in losses(each)), strict=True)
    best, rows = LossCurve(0.01, 0.05, sum(min(1, gap) for gap in gaps) / sum(actions), 10), []
    for kind, part in parts.items():
        level = fmean(sum(weighted_loss(*loss, best) for loss in losses(each)) / each.own_turns for each in found[kind])
        played = list(looks(game, kind, range(seed, seed + round(part * REVIEWED * games))))
        rows += [(won, win, level, left) for won, seen in played for win, left in seen if 0 < win < 1]
        print(f"{kind}: level {level:.2f}, wins {share([won for won, _ in played])}", flush=True)
    print("LossCurve({:.3g}, {:.3g}, {:.3g}, {:.3g})".format(*likeliest(best, rows)))


def likeliest(best, rows):
    def surprise(loss_curve):
        chances = ((won, min(max(win_at_level(*look, loss_curve), 1e-3), 1 - 1e-3)) for won, *look in rows)
        return -sum(math.log(chance if won else 1 - chance) for won, chance in chances)

    for step in (2, 2, 2, 2, 1.4, 1.4, 1.4, 1.15, 1.15, 1.05, 1.05):
        factors = product((1 / step, 1, step), repeat=3)
        near = [LossCurve(best.fading * a, best.slope * b, best.worth, best.closing * c) for a, b, c in factors]
        best = min(near, key=surprise)
    return best


def main(arguments=None):
    parts = {each.__name__: each for each in (costs, waste, tables, fit)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--game", default=DEFAULT_GAME)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int)
    chosen = parser.parse_args(arguments)
    with TemporaryDirectory() as os.environ["ADVISOR_HOME"]:
        seed = chosen.seed or (900_000 if chosen.part == "fit" else 500_000)
        parts[chosen.part](chosen.game, seed, chosen.games)


if __name__ == "__main__":
    main()
