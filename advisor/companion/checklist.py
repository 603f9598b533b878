"""What is to be done on the real table. After an undo or an amendment, the boards before and after it tell."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from advisor.gamekit.view import Board, Event, Item, Panel, Piece, Place
from advisor.text.sentences import capital, count, listing

# Marks that stand for something that lies on the table. The others are the advisor's remarks.
_TANGIBLE = ("face-down", "explored", "fortified", "infiltrated", "injured", "frozen", "offline", "lost", "exhausted")
_NUMBERS = ("track", "count", "good", "flag", "word")
_HIDDEN = {"unknown": "unknown card", "face-down": "face-down card"}
_ORIGIN = re.compile(r", in place of .*| from \S+(?= to )")  # without it, a line says only how things should be
_MOST_BOARDS = 20
_INFERRED = ("odds", "language", "round")  # kinds of panel


@dataclass(frozen=True)
class Checklist:
    """Every line is kept until the list is ticked off or a step is chosen, which both show that it has been done."""

    events: Sequence[Event] = ()
    entry: int = 0  # that set them off
    older: Sequence[tuple[int, Event]] = ()  # each with its entry
    revision: str = ""  # what was undone or amended, if the events put the table right
    boards: Sequence[Board] = ()  # before each of those revisions

    @property
    def earlier(self) -> list[Event]:
        return [event for _, event in self.older]

    def followed_by(self, events: Sequence[Event] = (), entry: int = 0) -> Self:
        return type(self)(events, entry, [*self.older, *((self.entry, each) for each in self.events)])

    def revised(self, revision: str, before: Board, after: Board, void: Container[int], more: Sequence[Event]) -> Self:
        """After several in a row, the real table may be like any board among them. The ``void`` entries' lines go."""
        boards = [*self.boards, before]
        lines = {_ORIGIN.sub("", each.text): each for board in boards for each in put_back(board, after)}
        older = self.older if self.boards else self.followed_by().older
        kept = [(entry, event) for entry, event in older if entry not in void]
        return type(self)([*lines.values(), *more], 0, kept, revision, boards[-_MOST_BOARDS:])


def put_back(before: Board, after: Board) -> list[Event]:
    places, panels = {each.name: each for each in before.places}, {each.title: each for each in before.panels}
    titles = {each.title for each in after.panels}
    gone = (replace(each, items=()) for each in before.panels if each.title not in titles)
    on_board = {piece.setting for piece in (*before.pieces, *after.pieces)}
    changes = [
        *(change for place in after.places for change in _place(places.get(place.name, place), place)),
        *_pieces(before.pieces, after.pieces),
        *(
            (text, ())
            for panel in (*after.panels, *gone)
            if panel.kind not in _INFERRED
            for text in _panel(panels.get(panel.title), panel, on_board)
        ),
    ]
    return [Event("Table", f"{capital(text)}.", paths=[path] * bool(path)) for text, path in dict.fromkeys(changes)]


def _states(before: Sequence[str], after: Sequence[str]) -> list[str]:
    changed = (mark for mark in _TANGIBLE if (mark in before) != (mark in after))
    return ["no longer " * (mark in before) + mark.replace("-", " ") for mark in changed]


def _place(before: Place, after: Place) -> Iterator[tuple[str, tuple[str, ...]]]:
    states, details = _states(before.marks, after.marks), after.details
    if details.get("population") != before.details.get("population"):
        states.append(f"population {details['population']}")
    if details.get("label") and details["label"] != before.details.get("label"):
        states.append(details["label"])
    if states and "far" not in after.marks:  # a tile is two places
        name = f"tile {details['tile']}" if "tile" in details else f"{after.kind} {after.name}"
        yield f"{name}: {'; '.join(states)}", (after.name,)


def _pieces(before: Sequence[Piece], after: Sequence[Piece]) -> Iterator[tuple[str, tuple[str, ...]]]:
    were, are = ({piece.id: piece for piece in each} for each in (before, after))
    for key, piece in (were | are).items():
        old, new = were.get(key), are.get(key)
        if piece.label.endswith("s") and (now := new.count if new else 0) != (was := old.count if old else 0):
            yield f"{piece.label} at {piece.place}: {now or 'none'}, in place of {was or 'none'}", (piece.place,)
        elif not (old and new):
            yield f"{'put' if new else 'take'} the {piece.label} {'on' if new else 'off'} {piece.place}", (piece.place,)
        elif old.place != new.place:
            yield f"move the {piece.label} from {old.place} to {new.place}", (old.place, new.place)
        states = _states(old.marks if old else (), new.marks) if new else []
        if new and new.details.get("damage", 0) != (old.details.get("damage", 0) if old else 0):
            states.append(f"damage {new.details['damage']}")
        if states:
            yield f"{piece.label} at {piece.place}: {'; '.join(states)}", (piece.place,)


def _panel(before: Panel | None, after: Panel, on_board: set[str]) -> Iterator[str]:
    were = {item.label: item for item in before.items} if before else {}
    for item in after.items:
        old = were.get(item.label, item)
        if item.kind in _NUMBERS and item.setting not in ("", *on_board) and item.value != old.value:
            where = f" ({after.title})" * (item.most == 1 or after.kind == "crew")
            yield f"{item.label}{where}: {item.value}, in place of {old.value}"
        if states := _states(old.marks, item.marks):
            yield f"{item.label}: {'; '.join(states)}"
    cards, had = _cards(after.items), _cards(before.items if before else ())
    if after.kind != "devices" and cards != had:
        yield f"{after.title}: {_named(cards)}, in place of {_named(had)}"


def _named(cards: Counter[str]) -> str:
    def several(name: str, many: int) -> str:
        return count(many, name) if name in _HIDDEN.values() else f"{many} {name}" if many > 1 else name

    return listing([several(*each) for each in cards.items()]) if cards else "nothing"


def _cards(items: Sequence[Item]) -> Counter[str]:
    def name(item: Item) -> str:
        label = next((words for mark, words in _HIDDEN.items() if mark in item.marks), item.label)
        label += f" ({item.value})" * (item.kind in ("symbol", "card") and bool(item.value))
        return f'"{label}" ({item.details["when"].lower()})' if "when" in item.details else label

    return Counter(name(item) for item in items if item.kind not in _NUMBERS)
