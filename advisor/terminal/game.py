"""A game at the terminal: what it has shown of a session, and how it shows an entry and the advice."""

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import TypeVar

from rich.console import RenderableType
from rich.text import Text

from advisor.base.names import look_up
from advisor.cards.values import Card
from advisor.companion.advising.adviser import Adviser, OnProgress
from advisor.companion.replies import LogLine, Reply, SeatView
from advisor.companion.session import Session
from advisor.protocol import Position
from advisor.protocol.advice import Advice
from advisor.terminal import board
from advisor.terminal.explanation import alarm, brief, guess, in_line, news, step_words
from advisor.terminal.keyboard import QUIT, Keyboard
from advisor.terminal.screen import Screen
from advisor.text.layout import STEP, columns
from advisor.text.sentences import chances

T = TypeVar("T")

MOST_CHOICES = 6  # that are each put in words
POLL = 0.05  # seconds; on Windows, Ctrl-C does not end a wait that has no limit


class TerminalGame:
    def __init__(self, session: Session, keyboard: Keyboard, screen: Screen, hints: bool = False) -> None:
        """With ``hints``, it gives no advice until it is asked, and Enter asks for a hint."""
        self.hints = hints
        self.session = session
        self.history, self.companion = session.history, session.companion
        self.game = session.game
        self.seat: str | None = None  # that has the computer, in a game that keeps each seat's secrets
        self.keyboard = keyboard
        self.screen = screen
        self.just_entered: list[RenderableType] = []  # what has been shown for steps since the last prompt
        self.offered: Counter[Card] = Counter()  # to the catalog, and not taken as they were
        self._practice = session.history.log.header.mode == "practice"
        self._shown: Advice | None = None
        self._headed: int | None = None  # the turn whose heading has been shown
        self._drawn: int | None = None  # and that whose table has been
        self._briefed: int | None = None  # and that whose news have been told
        self._hinted: tuple[Advice | None, int] = None, 0  # how many of this advice's hints have been given
        self._found: Advice | None = None  # the rest of a plan whose first steps were taken on advice
        self._watched: Position | None = None
        self._alarm: tuple[int, str] | None = None  # the last one, with its turn

    @property
    def position(self) -> Position:
        return self.session.position(self.seat)

    @property
    def view(self) -> SeatView:
        return self.session.view(self.seat)

    @property
    def adviser(self) -> Adviser:
        return self.session.adviser(self.seat)

    @property
    def deciding(self) -> bool:
        return self.position.is_deciding

    @property
    def silent(self) -> bool:
        return self.hints or self.session.tutor

    @property
    def plays(self) -> str:
        """What plays the plan. Enter never does where it asks for hints, since it is pressed several times in a row."""
        return '"ok"' if self.hints else "Enter"

    @property
    def advice(self) -> Advice | None:
        """The advice that stands, if the player has seen it. Enter plays its best plan."""
        return self._shown if self._shown is self.adviser.advice else None

    def show_table(self) -> None:
        self.screen.show(self._table())
        self._drawn = self.history.now.entry.turn

    def _table(self) -> RenderableType:
        return board.draw(self.history.arranged(self.position))

    def confirm(self, question: str, default: bool) -> bool:
        answer = self.keyboard.read(f"{question} [{'Y/n' if default else 'y/N'}] ").casefold()
        return answer in ("y", "yes") if answer else default

    # Seats

    def pass_if_done(self) -> None:
        """In a game with seats, the computer goes to the next one that has something to enter."""
        if (awaited := self.view.awaited) and self.seat not in awaited:
            self.pass_to(awaited[0])

    def pass_to(self, typed: str) -> None:
        """The seat of this name, or else the next one."""
        seats, secrets = self.view.seats, self.game.capabilities.seats
        after = seats.index(self.seat) + 1 if self.seat else 0
        seat = look_up("seat", typed, {name: name for name in seats}) if typed else seats[after % len(seats)]
        secret = bool(secrets and secrets.has_secrets(self.position))
        self.seat, self._headed, self.just_entered = seat, None, []
        self.hand_over(secret)
        if not self._practice:
            self.show_table()
        self.say_notice()

    def say_notice(self) -> None:
        if notice := self.view.notice:
            self.screen.say(notice, "yellow")

    def hand_over(self, secret: bool) -> None:
        if secret:
            self.screen.wipe()
            self.keyboard.forget()
        self.screen.say(
            f"{'The secrets are hidden. ' * secret}Pass the computer to {self.game.view.player(self.position)}."
        )
        while self.keyboard.interactive and (typed := self.keyboard.read("Enter when it is yours> ")):
            if typed.casefold() in QUIT:
                raise EOFError
            self.screen.say("Enter alone goes on, and shows that seat's screen.", "dim")

    # Advice

    def head(self, *following: RenderableType) -> None:
        """Once a turn. The table is drawn too if all fits the screen, or if the screen is the only table."""
        if heading := self._heading():
            may_draw = self.keyboard.interactive and self._drawn != self.history.now.entry.turn
            fits = may_draw and self.screen.fits([*self.just_entered, *heading, self._table(), *following])
            self.screen.show(*heading)
            if self._practice or fits:
                self.show_table()
        self._headed = self.history.now.entry.turn

    def _heading(self) -> list[RenderableType]:
        if self._headed == (turn := self.history.now.entry.turn):
            return []
        return [self.screen.rule(f"{f'Turn {turn}' if turn else 'Set-up'}: {self.game.view.status(self.position)}")]

    def _new_alarm(self, advice: Advice) -> list[Text]:
        """The same one is not sounded twice in a turn."""
        sounded, self._alarm = self._alarm, (self.history.now.entry.turn, advice.alarm or "")
        return list(alarm(advice)) if sounded != self._alarm else []

    def _news(self, advice: Advice) -> list[RenderableType]:
        """It is told once a turn."""
        told, self._briefed = self._briefed, self.history.now.entry.turn
        return list(news(advice, self.silent)) if told != self._briefed else []

    def wait_for(self, job: Callable[[OnProgress], Future[T]]) -> T:
        """Ctrl-C only cuts the thinking short."""
        with self.screen.progress("Thinking", "Ctrl-C for the best plan so far") as on_progress:
            future = job(on_progress)
            while not future.done():
                try:
                    wait([future], POLL)
                except KeyboardInterrupt:
                    self.session.search.cut_short()
        return future.result()

    @contextmanager
    def pondering(self) -> Iterator[Callable[[], str]]:
        """Searches in the background, and yields the bottom line: who acts with what, and how the plan holds up."""
        said, heading = [""], self.game.view.status(self.position)
        self.adviser.ponder(said.append)
        try:
            yield lambda: f"{heading}. {said[-1]}"
        finally:
            self.session.search.cut_short()

    def advise(self) -> Advice:
        return self.show(self.wait_for(self.adviser.advise))

    def watch(self) -> None:
        """While it is silent: the turn's heading with the chances, the alarm, and what there is to choose from."""
        position, opens_turn = self.position, bool(self._heading())
        if self._watched is position:
            return
        advice, self._watched = self.wait_for(lambda _: self.adviser.watch()), position
        parts: list[RenderableType] = [*self._new_alarm(advice)]
        if opens_turn and not advice.best.certain:
            parts += [Text(f"From here the table {chances(advice.best)} with advice.", "dim"), *self._news(advice)]
        if len(position.moves()) == 1:
            (step,) = self.game.view.steps(position)
            parts.append(
                Text.assemble(
                    f"{self.plays} plays the only legal step: ",
                    (position.spoken(step.text), STEP),
                    f" ({step.label})",
                    guess(step),
                )
            )
        elif position.decision() != "actions":
            parts.append(self._choices())
        self.head(*parts)
        self.screen.show(*parts)

    def _choices(self) -> RenderableType:
        steps = self.game.view.steps(self.position)
        if not 0 < len({step.label for step in steps}) == len(steps) <= MOST_CHOICES:
            return f"Choose: {self.position.spoken(*self.position.moves())}"
        rows = (
            ("Choose:" * (not at), Text(self.position.spoken(step.text), STEP), step_words(step))
            for at, step in enumerate(steps)
        )
        return columns(rows, None, None, None)

    def hint(self) -> None:
        """The next one. The last is the plan."""
        advice = self.adviser.advice or self.wait_for(self.adviser.advise)
        given = self._hinted[1] if self._hinted[0] is advice else 0
        self._hinted = advice, given + 1
        if self.advice and self.hints:
            self.screen.say('That was the last hint. "ok" plays the plan, or type your own steps.', "dim")
        elif given + 1 >= len(advice.hints) or len(self.position.moves()) == 1:
            self.show(advice)
            self.screen.say(f"{self.plays} plays it, or type your own steps.", "dim")
        else:
            self.screen.say(f"Hint {given + 1} of {len(advice.hints)}: {advice.hints[given]}", "yellow")

    def advise_unasked(self) -> None:
        """Waits for Enter if the advice would push the checklist off the screen."""
        advice, screen = self.wait_for(self.adviser.advise), self.screen
        untold = news(advice, self.silent) if self._briefed != self.history.now.entry.turn else ()
        parts = [*self.just_entered, *self._heading(), *alarm(advice), *untold, brief(self.position, advice)]
        if self.just_entered and self.keyboard.interactive and not self._practice and not screen.fits(parts):
            screen.show(*self._new_alarm(advice), Text("Enter shows the next plan.", "dim"))
        else:
            self.show(advice)

    def show(self, advice: Advice) -> Advice:
        self.seen(advice)
        parts = [*self._new_alarm(advice), *self._news(advice), brief(self.position, advice)]
        self.head(*parts)
        self.screen.show(*parts)
        if advice.decision == "override":  # the pieces have just been moved
            self.screen.show(board.totals(self.position))
        return advice

    def seen(self, advice: Advice) -> None:
        self._shown = advice

    # Entries

    def submit(self, entry: str) -> Reply:
        """For an entry that the caller shows in its own way, after which the turn is headed again."""
        reply = self.session.submit(entry, self.session.version, self.seat)
        self._headed = None
        return reply

    def enter(self, entry: str) -> None:
        knows_plan = self.advice is not None
        is_hinted = self._hinted[0] is self.adviser.advice and self._hinted[1] > 1
        advised = knows_plan or is_hinted or (self._found is not None and self._found is self.adviser.advice)
        submit = partial(self.session.submit, entry, seat=self.seat, advised=advised)  # told where to look, or more
        with self.screen.progress("Thinking", "") if self.session.tutor else nullcontext() as on_progress:
            reply = submit(self.session.version, on_progress=on_progress)
        if reply.held:
            if not self._insists(reply):
                return
            reply = submit(reply.version, anyway=True)
        if not reply.entered:
            self.say_notes(reply)
            return
        played, parts = reply.turns_ended is not None, [entry_line(reply.entered[-1])]
        unsaid = ("effect", "harm") if reply.followed else ("effect", "harm", "step")
        if events := [event for event in reply.events if event.kind in unsaid]:
            parts.append(board.checklist(events))
        if not played or reply.turns_ended:
            parts.append(board.totals(self.position))
        elif self.position.pending == "action" and not self.view.seats:
            parts.append(Text(f"Now: {self.game.view.status(self.position)}", "dim"))
        self.screen.show(*parts)
        self.say_notes(reply)
        self.say_notice()
        self.just_entered = parts if played else []
        if self.history.now.entry.kind == "set":
            self._headed = None
        self._found = self.adviser.advice if reply.followed else None
        if (rest := self.adviser.advice) and (knows_plan or not self.silent):
            self.seen(rest)
            self.screen.show(Text.assemble("Next: ", in_line(self.position, rest.best)))
        self.pass_if_done()

    def _insists(self, held: Reply) -> bool:
        """A pipe cannot be asked, so its steps are played."""
        self.say_notes(held)
        if not self.keyboard.interactive:
            if held.rated:
                self.screen.show(Text.assemble("Better: ", in_line(self.position, held.rated.best)))
            return True
        plan = "the better plan" if held.rated else "the plan"
        answer = self.keyboard.read(f'Enter shows {plan}, "y" plays yours, "n" lets you think again> ')
        if not answer:
            self.advise()
            self.screen.say("Nothing was played. The Up key brings your own steps back.", "dim")
        elif answer.casefold() not in ("y", "yes", "n", "no"):
            self.screen.say("Nothing was played. Enter sends what you have just typed.", "dim")
            self.keyboard.offer(answer, len(answer))
        return answer.casefold() in ("y", "yes")

    def say_notes(self, reply: Reply) -> None:
        for note in reply.notes:
            self.screen.say(note.text, "yellow" if note.warning else "")


def entry_line(line: LogLine) -> RenderableType:
    return columns([(Text(f"[{line.number}]", "dim"), entry_text(line, "cyan"))], None, None)


def entry_text(line: LogLine, style: str = "") -> Text:
    return Text.assemble((line.spoken or line.text, style), (f" ({line.remark})" * bool(line.remark), "yellow"))
