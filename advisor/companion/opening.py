"""Finding or making the saved game that a player asks for, and the recent ones to choose from."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from advisor.base.errors import InputError
from advisor.base.names import split_list
from advisor.base.options import seed_or_random
from advisor.cards.box import Box
from advisor.cards.file import REFERENCE, is_owners
from advisor.companion import entries
from advisor.companion.saved.history import History
from advisor.companion.saved.log import is_saved_game, read_header, saved_games
from advisor.companion.saved.records import Mode
from advisor.gamekit.companion import Answers
from advisor.gamekit.fields import NONE
from advisor.games import get_game
from advisor.games.loading import load_position
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol import CatalogChoice, Position


@dataclass(frozen=True)
class Request:
    file: str | None = None  # a saved game to resume, or a position to start from
    mode: Mode | None = None  # with no file, None is a new game
    game: str | None = None
    catalog: CatalogChoice = None
    crew: str | int | None = None  # these two for a practice game
    difficulty: str | None = None
    tutor: bool = False
    hints: bool = False
    players: int | None = None


def open_game(request: Request, seed: int | None = None) -> tuple[History, bool]:
    """The game, and whether it is an earlier one. ``seed`` shuffles the decks of a practice game."""
    mode = request.mode
    if request.file is not None and request.players is not None:
        raise InputError(f"{request.file} says who plays; leave out --players")
    if request.file is not None and is_saved_game(request.file):
        if mode:
            raise InputError(f"{request.file} is a saved game, which goes on as it began; leave out --{mode}")
        return History.open(Path(request.file)), True
    seed = seed_or_random(seed) if mode == "practice" else None
    if request.file is not None:
        if mode in ("new", "join"):
            raise InputError(f"give a FILE or --{mode}, not both")
        return begin(load_position(request.file, request.catalog), request.catalog, seed), False
    game = get_game(request.game)
    if seed is None:
        if request.players is not None:
            game.new(seed=0, catalog=REFERENCE, players=request.players)  # so that a bad number saves nothing
        history = History.create(
            game.name,
            OwnersCatalog(game.name, request.catalog).read(),
            mode or "new",
            doubted=is_owners(request.catalog),
        )
        if request.players is not None:
            history.answer({"players": str(request.players)})
        return history, False
    crew = split_list(request.crew, ",") if isinstance(request.crew, str) else request.crew
    position = game.new(
        seed=seed,
        crew=crew,
        difficulty=request.difficulty,
        players=request.players,
        setup=True,
        catalog=request.catalog,
    )
    return begin(position, request.catalog, seed), False


def begin(position: Position, catalog: CatalogChoice, seed: int | None, box: Box | None = None) -> History:
    """A saved game that starts at this position. With a seed, a practice game. ``box`` is in place of the owner's."""
    box = box or OwnersCatalog(position.game, catalog).read()
    mode: Mode = "position" if seed is None else "practice"
    history = History.create(position.game, box, mode, seed, doubted=is_owners(catalog))
    history.start(entries.deal(history, position).end, box, like=position)
    return history


RECENT = 6  # saved games that are looked through for one to resume


def recent_games(
    on_error: Callable[[InputError], None] = lambda _: None, most: int | None = RECENT
) -> Iterator[History]:
    """The last one played comes first. One that cannot be opened is passed over."""
    for path in saved_games()[:most]:
        try:
            yield History.open(path)
        except InputError as error:
            on_error(error)


def is_unfinished(history: History) -> bool:
    return history.now.entry.result == "playing" if history.timeline else bool(history.answers)


def describe(history: History) -> str:
    header = history.log.header
    kind = f"the {'practice ' * (header.mode == 'practice')}game of {header.began[:16].replace('T', ' ')}"
    with suppress(InputError):
        if history.timeline:
            return f"{kind}, turn {history.now.entry.turn}: {history.game.view.title(history.position)}"
    return f"{kind}, in its set-up"


def last_answers(history: History) -> Answers:
    """Those of the last game of this kind that was set up, as its corrections have left them."""
    for path in saved_games():
        with suppress(InputError):
            header = read_header(path)
            is_alike = header.game == history.log.header.game and header.mode in ("new", "join")
            if is_alike and (last := History.open(path)).timeline:
                return final_answers(last)
    return {}


def final_answers(last: History) -> Answers:
    answers, ends = dict(last.answers), (last.timeline[0].document, last.now.document)
    for field in last.companion.fields.fields:
        if field.ask and field.ask.remembered and field.path and not field.kind.is_list:
            was, became = (field.value(deepcopy(document), "") for document in ends)
            if became != was and isinstance(became, str | None):
                answers[field.name] = became or NONE
    return answers
