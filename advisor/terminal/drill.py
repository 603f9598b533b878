"""``advisor drill`` at a terminal."""

from collections.abc import Sequence

from rich.text import Text

from advisor.base.errors import InputError
from advisor.base.names import fold
from advisor.companion.review.drill import Exercise, Puzzle
from advisor.companion.session import check_length
from advisor.games import view_of
from advisor.search.budget import Budget
from advisor.terminal import board
from advisor.terminal.explanation import alarm
from advisor.terminal.keyboard import QUIT, Keyboard
from advisor.terminal.screen import Screen
from advisor.text.layout import STEP, columns
from advisor.text.sentences import amount, count

WORDS = ("hint", "answer", "moves", "undo", "quit")
HELP = (
    'Type your steps. "hint" gives a hint, "answer" the answer and "moves" the legal steps. '
    '"undo" starts the puzzle again, and "quit" leaves.'
)


def drill(exercises: Sequence[Exercise], budget: Budget, keyboard: Keyboard, screen: Screen) -> None:
    screen.say(HELP, "dim")
    results = []
    try:
        for number, exercise in enumerate(exercises, 1):
            began, turn = exercise.card.began[:10], exercise.decision.turn
            screen.show(screen.rule(f"Puzzle {number} of {len(exercises)}: turn {turn} of the game of {began}"))
            results.append(solved := _set(exercise, budget, keyboard, screen))
            if solved:
                exercise.mark_solved()
    except EOFError:
        pass
    screen.say(f"\nYou solved {sum(results)} of {count(len(results), 'puzzle')}.", "bold")


def _set(exercise: Exercise, budget: Budget, keyboard: Keyboard, screen: Screen) -> bool:
    """Whether it was solved, without the plan being shown."""
    position = exercise.decision.position
    puzzle, hints, solved = exercise.puzzle(budget), 0, False
    screen.show(board.draw(position))
    advice = puzzle.advice()
    screen.show(*alarm(advice))
    while not solved:
        line = keyboard.read("> ", [*puzzle.here.moves(), *WORDS], lambda: view_of(position).status(puzzle.here))
        word = fold(line)
        if word in QUIT:
            raise EOFError
        if word == "answer" or (word == "hint" and hints == len(advice.hints) - 1):
            break
        if word == "hint":
            screen.say(f"Hint: {advice.hints[hints]}", "yellow")
            hints += 1
        elif word == "undo":
            puzzle.start_again()
            screen.show(board.draw(position))
        elif word in ("", "help", "?", "moves"):
            screen.say("; ".join(puzzle.here.moves()) if word == "moves" else HELP, "dim")
        else:
            solved = _answer(puzzle, line, screen)
    best, played = puzzle.advice().best, exercise.slip.played
    cost = f", which lost {amount(exercise.slip.actions_lost, advice.unit)}"
    rows = [
        (
            Text("Best:", "bold"),
            Text.assemble((puzzle.position.spoken(*best.steps), STEP), f"\n{' '.join(best.reasons)}"),
        ),
        (Text("In the game:", "bold"), Text.assemble((puzzle.position.spoken(*played), STEP), cost)),
    ]
    screen.show(columns(rows, None, None))
    return solved


def _answer(puzzle: Puzzle, line: str, screen: Screen) -> bool:
    try:
        check_length(line)
        verdict = puzzle.answer(line)
    except InputError as error:
        screen.refuse(error)
        return False
    outcome = "Solved." if verdict.done else "Go on." if verdict.good else "Try again from the start."
    screen.say(f"{verdict.text} {outcome}", "green" if verdict.good else "yellow")
    return verdict.done
