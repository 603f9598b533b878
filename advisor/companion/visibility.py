"""What each seat may see of a saved game, and enter into it. Where a game has no secrets, that is all of it."""

from collections.abc import Iterator, Sequence

from advisor.base.errors import InputError
from advisor.base.faces import worded
from advisor.base.names import look_up
from advisor.companion import entries
from advisor.companion.replies import LogLine
from advisor.companion.saved.history import History, Moment
from advisor.companion.saved.records import Entry
from advisor.gamekit.companion import Played, Question
from advisor.gamekit.view import Event
from advisor.protocol import Position
from advisor.text.sentences import listing


class Visibility:
    def __init__(self, history: History) -> None:
        self._history, self._seats = history, history.game.capabilities.seats
        self._seen: tuple[Position | None, dict[str | None, Position]] = None, {}
        self._spoken_steps: dict[tuple[str, ...], str] = {}  # every view asks for the whole log

    @property
    def seats(self) -> Sequence[str]:
        return self._seats.seats(self._history.position) if self._seats and self._history.timeline else ()

    @property
    def awaited(self) -> Sequence[str]:
        return self._seats.awaited(self._history.position) if self._seats and self.seats else ()

    def known(self, seat: str | None) -> str | None:
        """The seat as the game spells it; None in a game with no secrets."""
        seats = self.seats
        return look_up("seat", seat, {name: name for name in seats}) if seats and seat is not None else None

    def position(self, seat: str | None) -> Position:
        """The same object until the table changes."""
        whole, seat = self._history.position, self.known(seat)
        if not (self._seats and self.seats):
            return whole
        if self._seen[0] is not whole:
            self._seen = whole, {}
        if seat not in (seen := self._seen[1]):
            seen[seat] = self._seats.seen_by(whole, seat)
        return seen[seat]

    def seen_at(self, moment: Moment, seat: str | None = None) -> Position:
        """As a seat saw it, or else an onlooker."""
        whole = self._history.position_at(moment)
        return self._seats.seen_by(whole, seat) if self._seats and self._seats.seats(whole) else whole

    def play(self, texts: Sequence[str], question: Question | None, seat: str | None) -> Played:
        history = self._history
        if self._seats and self.seats:
            played = history.companion.play(
                history.position, self._seats.own_steps(history.position, self.known(seat), texts)
            )
            return entries.deal(history, history.position, played)
        return entries.play(history, history.now, texts, question)

    def before(self, position: Position, step: str) -> Position:
        """What was known to whoever chose this step."""
        return self._seats.before_step(position, step) if self._seats and self._seats.seats(position) else position

    def allow(self, command: str) -> None:
        """These two read the whole table again, so whether they succeed, and why not, could tell of a secret."""
        if (
            command in ("amend", "card")
            and self._seats
            and self.seats
            and self._seats.has_secrets(self._history.position)
        ):
            what, undo = worded(f'"{command}"', "that"), worded('"undo"', "Undo")
            raise InputError(f"{what} has to wait until the cards are turned over; {undo} takes back your own entry")

    def allow_undoing(self, times: int, seat: str | None) -> None:
        history, versions = self._history, self._history.last_versions(times + 1)
        lines = self.log(seat)[min(version.length for version in versions) - 1 :]
        if any(line.text != str(history.timeline[line.number].entry) for line in lines):
            raise InputError("that would take back a card that another seat has laid face down")

    def events(self, played: Played) -> Sequence[Event]:
        """They tell of nothing that still lies face down."""
        return self._history.game.view.events(played.start, played.moves)

    def log(self, seat: str | None, last: int | None = None) -> list[LogLine]:
        history, timeline = self._history, self._history.timeline
        numbers = range(1 if last is None else len(timeline) - last, len(timeline))
        lines = [LogLine(at, timeline[at - 1].entry.turn, str(timeline[at].entry)) for at in numbers]
        if not (self._seats and self.seats):
            spoken = (self.spoken(timeline[line.number].entry) for line in lines)
            return [line._replace(spoken=each * (each != line.text)) for line, each in zip(lines, spoken, strict=True)]
        hide, now, seat, remarks = self._seats.line_for, history.position, self.known(seat), dict[int, str]()
        for correction, chosen in self._given_back():
            remarks[correction] = f"face-down cards go back to {listing([name.title() for name in chosen])}"
            remarks |= dict.fromkeys(chosen.values(), f"given back by entry {correction}")
        return [
            LogLine(number, turn, hide(text, history.position_at(timeline[number]), now, seat), remarks.get(number, ""))
            for number, turn, text, *_ in lines
        ]

    def spoken(self, entry: Entry) -> str:
        if (key := (*entry.lines,)) not in self._spoken_steps and entry.kind == "steps":
            self._spoken_steps[key] = self._history.position.spoken(*key)
        return self._spoken_steps[key] if entry.kind == "steps" else str(entry)

    def notice(self, seat: str | None) -> str:
        """For a seat whose choice a correction has given back, until it has chosen again."""
        timeline, seat = self._history.timeline, self.known(seat)
        for correction, chosen in reversed([*self._given_back()]):
            entry = timeline[correction].entry
            has_chosen = self._seats and seat in self._seats.chosen(self._history.position)
            if seat in chosen and entry.turn == timeline[-1].entry.turn and not has_chosen:
                next_step = "Choose again." if seat in self.awaited else "There is nothing that you can play now."
                return f'After the correction "{entry}", your card was given back. {next_step}'
        return ""

    def _given_back(self) -> Iterator[tuple[int, dict[str, int]]]:
        """Each correction that gave face-down choices back, with the entry that had made each, by seat."""
        history, made = self._history, dict[str, int]()
        for number, moment in enumerate(history.timeline if self._seats else ()):
            chosen = self._seats.chosen(history.position_at(moment)) if self._seats else ()
            if moment.entry.kind == "set" and (gone := {seat: at for seat, at in made.items() if seat not in chosen}):
                yield number, gone
            movers = {line.partition(" ")[0] for line in moment.entry.lines}
            made = {seat: number if seat in movers else made.get(seat, 0) for seat in chosen}
