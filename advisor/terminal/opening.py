"""``advisor play`` from end to end: finding or making the game, its set-up, the conversation, and leaving."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import advisor
from advisor.base.errors import InputError
from advisor.base.seeds import seed_or_random
from advisor.companion import entries
from advisor.companion.history import History
from advisor.companion.log import is_saved_game
from advisor.companion.records import Mode
from advisor.companion.thinker import Effort, Thinker
from advisor.games import get_game
from advisor.games.loading import load_position
from advisor.games.owners_catalog import OwnersCatalog
from advisor.protocol import CatalogChoice, Position
from advisor.terminal.catalog import from_play
from advisor.terminal.conversation import Conversation
from advisor.terminal.keyboard import Keyboard
from advisor.terminal.recent import choose, last_answers
from advisor.terminal.screen import Screen
from advisor.terminal.session import Session
from advisor.terminal.set_up import SetUp

SECONDS = 2.0  # for a turn's first decision


@dataclass(frozen=True)
class Request:
    file: str | None = None
    mode: Mode | None = None  # None resumes, or asks
    game: str | None = None
    catalog: CatalogChoice = None
    crew: str | int | None = None  # these two for a practice game
    difficulty: str | None = None
    tutor: bool = False


def play(request: Request, effort: Effort, keyboard: Keyboard, screen: Screen) -> None:
    try:
        history, resumed = _open(request, effort, keyboard, screen)
    except EOFError:
        return
    screen.path("Resuming" if resumed else "Saving to", history.log.path)
    if history.log.cut_off:
        screen.say("Its last line was cut off, so it resumes from the entry before.", "yellow")
    owner = OwnersCatalog(history.log.header.game, request.catalog)
    session = Session(history, owner, Thinker(effort, SECONDS), keyboard, screen, request.tutor)
    conversation = Conversation(session)
    with suppress(EOFError):
        if not history.timeline:
            SetUp(history, keyboard, screen, last_answers(history)).run(owner)
        if keyboard.interactive and len(history.timeline) == 1 and history.log.header.seed is None:
            from_play.check(session)
        _greet(session, resumed)
        conversation.run()
    with suppress(EOFError):
        if history.timeline:
            conversation.offer_cards()
    screen.path("Saved in", history.log.path)
    over = bool(history.timeline) and history.now.entry.result != "playing"
    screen.say("`advisor review` grades it." if over else "`advisor play` resumes it.", "dim")


def _greet(session: Session, resumed: bool) -> None:
    history, screen, position = session.history, session.screen, session.position
    if history.log.header.mode != "practice":  # which draws it at every turn
        screen.show("", position.game.draw(position))
    screen.show(*(f"Note: {note}" for note in position.notes))
    if resumed and len(history.timeline) > 1:
        screen.say(f"The last entry was [{len(history.timeline) - 1}] {history.now.entry}")
    enter = (
        "Type your steps; Enter shows the advice" if session.tutor else "Enter plays the plan, or type your own steps"
    )
    screen.say(f'{enter}. "help" lists the rest.', "dim")


def _open(request: Request, effort: Effort, keyboard: Keyboard, screen: Screen) -> tuple[History, bool]:
    """The game, and whether it is an earlier one."""
    mode = request.mode
    if request.file is not None and is_saved_game(request.file):
        if mode:
            raise InputError(f"{request.file} is a saved game, which goes on as it began; leave out --{mode}")
        return History.open(Path(request.file)), True
    if request.file is not None:
        if mode in ("new", "join"):
            raise InputError(f"give a FILE or --{mode}, not both")
        return _from_position(load_position(request.file, request.catalog), request, effort), False
    if mode is None:
        choice = choose(get_game(request.game).name, keyboard, screen)
        if isinstance(choice, History):
            return choice, True
        mode = choice
    game = get_game(request.game)
    if mode != "practice":
        return History.create(game.name, OwnersCatalog(game.name, request.catalog).read(), mode), False
    seed = _deck_seed(effort)
    position = advisor.new(
        game.name, crew=request.crew, difficulty=request.difficulty, setup=True, seed=seed, catalog=request.catalog
    )
    return _begin(position, request.catalog, seed), False


def _from_position(position: Position, request: Request, effort: Effort) -> History:
    return _begin(position, request.catalog, _deck_seed(effort) if request.mode == "practice" else None)


def _deck_seed(effort: Effort) -> int:
    return seed_or_random(effort.seed)


def _begin(position: Position, catalog: CatalogChoice, seed: int | None) -> History:
    """With a seed, a practice game."""
    box = OwnersCatalog(position.game.name, catalog).read()
    history = History.create(position.game.name, box, "position" if seed is None else "practice", seed)
    history.start(entries.deal(history, position).end, box)
    return history
