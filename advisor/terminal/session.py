"""One sitting at a game: what has been advised and asked, and how an entry is made and acknowledged."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rich.console import RenderableType
from rich.text import Text

from advisor.base.errors import InputError
from advisor.companion import entries
from advisor.companion.history import History, Moment, Version
from advisor.companion.thinker import Thinker, loss
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol import Position
from advisor.protocol.advice import Advice
from advisor.protocol.companion import Played, Question
from advisor.terminal.keyboard import Keyboard
from advisor.terminal.screen import Screen
from advisor.text.layout import columns
from advisor.text.odds import odds

LATER_SHARE = 0.4  # of the effort, for a turn's later decisions: they are smaller, and the tree has a start on them
FORCED_SHARE = 0.1  # where there is one legal step, and only its odds and what follows it are to be found


class Session:
    def __init__(
        self, history: History, owner: OwnersCatalog, thinker: Thinker, keyboard: Keyboard, screen: Screen, tutor: bool
    ) -> None:
        self.history = history
        self.companion = history.companion
        self.owner = owner
        self.thinker = thinker
        self.keyboard = keyboard
        self.screen = screen
        self.tutor = tutor  # the advice is held back, and the player's own steps are rated
        self.advice: Advice | None = None  # as it was shown for this position; Enter plays its best plan
        self.just_entered: list[RenderableType] = []  # what has been shown for steps since the last prompt
        self.sealed: Version | None = None  # as `pass` left it: undoing that would bring back secrets
        self._practice = history.log.header.mode == "practice"
        self._searched: Position | None = None
        self._unknown: set[str] = set()  # the optional questions that were passed over in this turn
        self._headed: int | None = None  # the turn whose heading has been shown
        self._thought: int | None = None  # the turn that has had its full effort

    @property
    def position(self) -> Position:
        return self.history.position

    @property
    def deciding(self) -> bool:
        return self.position.engine.actor(self.position.state) >= 0

    def question(self) -> Question | None:
        question = self.companion.awaited(self.position)
        if (
            question
            and question.default is not None
            and (not self.keyboard.interactive or question.key in self._unknown)
        ):
            return None
        return question

    def pass_over(self, question: Question) -> None:
        self._unknown.add(question.key)

    def confirm(self, question: str, default: bool) -> bool:
        answer = self.keyboard.read(f"{question} [{'Y/n' if default else 'y/N'}] ").casefold()
        return answer in ("y", "yes") if answer else default

    # Advice

    def head(self) -> None:
        self.screen.show(*self._heading())
        self._headed = self.history.now.entry.turn

    def _heading(self) -> list[RenderableType]:
        """Once a turn. Without a box, the screen is the only table, so it is drawn as well."""
        position, turn = self.position, self.history.now.entry.turn
        if self._headed == turn:
            return []
        rule = self.screen.rule(f"{f'Turn {turn}' if turn else 'Set-up'}: {self.companion.heading(position)}")
        return [rule, position.game.draw(position)] if self._practice else [rule]

    def think(self, share: float | None = None, seconds: float | None = None) -> None:
        """Ctrl-C only cuts it short."""
        position, turn = self.position, self.history.now.entry.turn
        position.decision()
        if share is None and len(position.engine.legal(position.state)) == 1:
            share = FORCED_SHARE
        elif share is None:
            share, self._thought = LATER_SHARE if self._thought == turn else 1.0, turn
        with (
            self.screen.progress("Thinking", "Ctrl-C for the best plan so far") as on_progress,
            suppress(KeyboardInterrupt),
        ):
            self.thinker.think(position, share, on_progress, seconds)
        self._searched = position

    def advise(self) -> Advice:
        if self._searched is not self.position:
            self.think()
        return self._show(self.thinker.advice(self.position))

    def advise_unasked(self) -> None:
        """Waits for Enter if the advice would push the checklist off the screen."""
        if self._searched is not self.position:
            self.think()
        advice, screen = self.thinker.advice(self.position), self.screen
        parts = [*self.just_entered, *self._heading(), self.companion.advice(self.position, advice)]
        if self.just_entered and self.keyboard.interactive and not self._practice and not screen.fits(parts):
            screen.say("Enter shows the next plan.", "dim")
        else:
            self._show(advice)

    def _show(self, advice: Advice) -> Advice:
        self.advice = advice
        self.head()
        self.screen.show(self.companion.advice(self.position, advice))
        if advice.decision == "override":  # the pieces have just been moved
            self.screen.show(self.companion.totals(self.position))
        return advice

    # Entries

    def play(self, texts: Sequence[str], question: Question | None = None) -> None:
        before, advice = self.history.now, self.advice
        played = entries.play(self.history, before, texts, question)
        chosen = [step for step in played.steps if not self.companion.is_reveal(step)]
        followed = advice is not None and bool(chosen) and tuple(chosen) == advice.best.steps[: len(chosen)]
        if self.tutor and chosen and not followed and not self._meant(played):
            return
        self.enter([entries.after_steps(before, played, followed)], played=played)
        if advice and followed and played.moves == advice.best.moves[: len(played.moves)]:
            self._go_on_with(advice, played)

    def enter(self, moments: Sequence[Moment], played: Played | None = None) -> None:
        """Saves entries, and only then says so."""
        self.history.enter(moments)
        self.advice = None
        parts = [entry_line(len(self.history.timeline) - 1, self.history.now)]
        if played and (checklist := self.companion.checklist(played, moments[-1].entry.followed)):
            parts.append(checklist)
        if not played or played.turns_ended:
            parts.append(self.companion.totals(self.position))
        if played and played.turns_ended:
            self._unknown.clear()
        self.screen.show(*parts)
        self.just_entered = parts if played else []

    def start_afresh(self) -> None:
        """After the history has jumped."""
        self.advice = self._headed = self._searched = None
        self._unknown.clear()
        self.thinker.forget()

    def _go_on_with(self, advice: Advice, played: Played) -> None:
        """The rest of a plan that has been begun stays the advice, and needs no more waiting."""
        best = advice.best
        steps = best.steps[len(played.steps) :]
        if steps and self.deciding and not self.question() and self.position.decision() == advice.decision:
            rest = replace(best, steps=steps, moves=best.moves[len(played.moves) :])
            self.advice = replace(advice, plans=(rest,), opposite=None, own_plan=None)
            self.screen.show(Text.assemble("Next: ", ("; ".join(steps), "cyan")))

    def _meant(self, played: Played) -> bool:
        """The tutor's warning. False if the player takes the steps back."""
        steps = played.steps
        own = steps[: next((at for at, step in enumerate(steps) if self.companion.is_reveal(step)), len(steps))]
        try:
            if not own or len(self.position.moves()) < 2:
                return True
            self.position.read_plan(own)
        except InputError:
            return True
        self.think()
        if not loss(self.thinker.advice(self.position, own)):
            return True
        self.think(1.0)  # a second look, so that noise raises no false alarm
        advice = self.thinker.advice(self.position, own)
        if not (cost := loss(advice)):
            return True
        assert advice.own_plan
        warning = f"Tutor: that costs about {round(100 * cost)} points: {odds(advice.own_plan)}"
        self.screen.say(f"{warning} against {odds(advice.best)}. Enter shows the better plan.", "yellow")
        return not self.keyboard.interactive or self.confirm("Play it anyway?", False)


def entry_line(number: int, moment: Moment) -> RenderableType:
    return columns([(Text(f"[{number}]", "dim"), Text(str(moment.entry), "cyan"))], None, None)
