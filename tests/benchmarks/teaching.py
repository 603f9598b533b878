"""Measures what the coach teaches: ``python -m tests.benchmarks.teaching PART [--game NAME] [--games N] [--seed K]``.

reasons  whether reasons and hints are true, and whether the first is about the step that a longer search misses most
pace     the last turn that is foretold, against the one that comes
habits   tables of Dangerous Planet with one planted habit each, and whether a review of three games names it first
time     what the coach adds to the default thinking time
"""

import argparse
import os
from collections import Counter, defaultdict
from itertools import count, islice
from random import Random
from statistics import fmean, median
from tempfile import TemporaryDirectory
from time import perf_counter

import advisor
from advisor.coaching.game_plan import GAMES, pace_of, quick_games
from advisor.coaching.omissions import omissions, priced
from advisor.companion import entries
from advisor.companion.opening import begin
from advisor.companion.review import habits as table_habits
from advisor.ext.search.mcts import Search
from advisor.games import coach_of, get_game
from advisor.games.dangerous_planet.codes import Act, Phase
from advisor.games.dangerous_planet.model.snapshot import Move
from advisor.protocol import DEFAULT_GAME
from advisor.search.budget import DEFAULT_SECONDS, Budget
from advisor.search.trials import Effort
from advisor.search.tuning import TUNING
from tests.benchmarks.coaching import REVIEWING, deal, decisions_of, mean, searched, share, table
from tests.coaching.checkers import false_sentences

ADVISING = 60_000  # simulations: from here on, the coach's own effort is that of the default time
LONGER, TRIALS = Effort(3, 48), 24  # about twenty times the coach's own
EVERY = 5  # of a game's turns, one in so many is looked at
FOLLOWING = 1000  # simulations, of a table that follows the advice
VISITS = 200  # of a table with a habit


def turns(game, seed):
    """In Dangerous Planet, every other game is on Insane with an invented box."""
    for each in count(seed):
        start, boxes = deal(game, each), get_game(game).capabilities.invented_boxes
        if boxes and each % 2:
            box = get_game(game).load_catalog(boxes.invent(each))
            start = get_game(game).new(seed=each, catalog=box, difficulty="insane")
        played = [at for at, opens in decisions_of(start, each, table("advisor", start, each)) if opens]
        yield from played[each % EVERY :: EVERY]


def reasons(game, seed, games):
    """``games`` is the number of turns here. A reason also belongs to the steps that its own step cannot do without."""
    false, hits, sentences = [], defaultdict(list), 0
    for position in islice(turns(game, seed), games):
        advice = advisor.advise(position, simulations=ADVISING if game == DEFAULT_GAME else 2000, threads=1, seed=1)
        false += [(sentence, position.text()) for sentence in false_sentences(position, advice)]
        sentences += sum(len(plan.reasons) for plan in advice.plans) + 2
        best, coach = advice.best, coach_of(position)
        found = omissions(coach, best.moves)
        if len(found) > 1:
            found = priced(coach, best.moves, found, LONGER, TRIALS, seed=77)
        costliest = max(found, key=lambda each: each.cost.value, default=None)
        told = next((each for each in found if each.step == best.key_step), None)
        is_hit = bool(told and told.at in (costliest.at, *costliest.needed_by))
        hits["all"].append(is_hit or (best.certain and best.win == 1))
        hits["with several steps"] += hits["all"][-1:] * (len(found) > 1)
    for sentence, text in false:
        print(f"False: {sentence}\n{text}")
    print(f"{len(false)} of {sentences} reasons and hints are false")
    for name, some in hits.items():
        print(f"The first reason is the costliest step's, of turns {name}: {share(some)}")


def pace(game, seed, games):
    errors, spare = defaultdict(list), []
    for each in range(seed, seed + games):
        start, told = deal(game, each), []
        played = list(decisions_of(start, each, lambda position: searched(position, FOLLOWING).best_moves()))
        starts = [position for position, opens in played if opens]
        for turn, position in list(enumerate(starts))[::EVERY] if played[-1][0].result == "won" else ():
            advice, coach = advisor.search.advise(position, simulations=2400, threads=1, seed=1), coach_of(position)
            found = pace_of(coach, advice.best, quick_games(coach, advice, False, GAMES))
            errors[turn].append(found.turns + turn - len(starts) if found else None)
            told.append(found and found.to_spare)
        if told and told[0] is not None:
            last = coach_of(start).quick_play(0).play([])._replace(end=played[-1][0])
            spare.append(
                told[0] - coach.to_spare(last._replace(plies=[last.plies[0]._replace(state=played[-2][0].state)]))
            )
    for turn, some in sorted(errors.items()):
        known = [error for error in some if error is not None]
        if len(known) > 1:
            within = share([error is not None and abs(round(error)) <= 3 for error in some])
            print(f"turn {turn + 1}: within 3 in {within}; late by {mean(known)}")
    print("To spare, as told at the first turn, less what there was:", mean(spare))


def is_exploring(position, move):
    return position.after(move).snapshot.revealed != position.snapshot.revealed


def is_act(*acts):
    return lambda position, move: Move.unpack(move).act in acts


def is_idle_draw(position, move):
    hand = position.snapshot.crew[position.snapshot.turn].hand
    return Move.unpack(move).act == Act.DRAW and sum(hand) >= 3


# In what share of its turns a table has the habit, whether it then shuns or seeks some moves, and which.
PLANTED = {
    "none": (0, False, is_act()),
    "unused-actions": (0.5, True, lambda at, move: Move.unpack(move).act == Act.END and at.snapshot.actions_left <= 2),
    "exploring-late": (0.5, False, is_exploring),
    "collecting-late": (0.7, False, is_act(Act.COLLECT)),
    "late-devices": (0.9, False, is_act(Act.DEPLOY)),
    "late-repairs": (0.9, False, is_act(Act.REPAIR, Act.RESEARCH)),
    "missed-overrides": (1, False, is_act(Act.OVERRIDE)),
    "hoarded-cards": (1, True, is_idle_draw),
}


def habitual_game(habit, seed):
    """The table plays by a short search, except where its habit takes over. It is never shown the advice."""
    (how_often, seeks, applies), history = PLANTED[habit], begin(deal(DEFAULT_GAME, seed), "reference", seed)
    while (position := history.position).result == "playing":
        legal = position.engine.legal(position.state)
        _, _, _, edges = Search(position.engine, 0, TUNING, 8 << 20).study(position.state, VISITS)
        moves = list(dict.fromkeys([*(move for move, *_ in edges), *legal]))
        if position.phase != Phase.OVER and Random(f"{seed} {history.now.entry.turn}").random() < how_often:
            moves.sort(key=lambda move: applies(position, move) != seeks)
        played = entries.play(history, history.now, position.spell(moves[:1]))
        history.enter([entries.after_steps(history.now, played, False)])
    return history


def habits(game, seed, games, only=None):
    """``games`` is the number of tables with each habit."""
    hits = []
    for habit in only or PLANTED:
        named = []
        for number in range(games):
            with TemporaryDirectory() as os.environ["ADVISOR_HOME"]:
                played = [habitual_game(habit, seed + 3 * number + each) for each in range(3)]
                _, found = table_habits.review(played[-1], Budget(simulations=REVIEWING, threads=1, seed=1), None)
                named.append(found[0].name if found else "none")
        hits += [name == habit for name in named if habit != "none"]
        print(f"{habit}: {dict(Counter(named))}", flush=True)
    print("The planted habit is named first:", share(hits))


def time(game, seed, games):
    """``games`` is the number of turns here. It runs on every core, so nothing else should."""
    added = []
    for position in islice(turns(game, seed), games):
        began = perf_counter()
        advisor.advise(position, seed=1)
        added.append((perf_counter() - began) / DEFAULT_SECONDS - 1)
    print(f"Added: median {median(added):.0%}, mean {fmean(added):.0%}, most {max(added):.0%}, over {len(added)} turns")


def main():
    parts = {each.__name__: each for each in (reasons, pace, habits, time)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--game", default=DEFAULT_GAME)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=600_000)
    chosen = parser.parse_args()
    with TemporaryDirectory() as os.environ["ADVISOR_HOME"]:
        parts[chosen.part](chosen.game, chosen.seed, chosen.games)


if __name__ == "__main__":
    main()
