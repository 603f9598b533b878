"""The requests of the home screen: the saved games, and starting another."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from advisor.base.errors import InputError
from advisor.base.names import look_up
from advisor.base.options import seed_or_random
from advisor.base.storage import data_folder, read_start, write_atomically
from advisor.cards.box import Box
from advisor.cards.file import is_owners
from advisor.companion.opening import begin, final_answers
from advisor.companion.saved.history import History
from advisor.companion.saved.log import deleted_games, set_deleted
from advisor.companion.set_up import Questions
from advisor.gamekit.companion import Answers
from advisor.games import get_game
from advisor.games.owners_catalog import OwnersCatalog
from advisor.web.messages import Body, Call, Text
from advisor.web.rooms import name_of

LISTED = 12
_STANDINGS = TypeAdapter(dict[str, tuple[int, list[dict[str, str | int]]]])  # by name, each with its file's size
_Names = Annotated[list[Text], Field(max_length=16)]


class _NewGame(Body):
    game: Text
    mode: Literal["new", "join", "practice"]
    like: Text | None = None  # for a rematch, the game whose crew, map and group it has
    crew: _Names = []  # this one and the rest for a practice game
    difficulty: Text | None = None
    variants: _Names = []
    layout: Text | None = None
    players: Annotated[int | None, Field(strict=False)] = None


def home(call: Call) -> dict[str, Any]:
    """The latest games, or with ``all`` every one. Where each stands is kept, since it has to be read through for that.

    A saved game only ever grows, so its size stands for its content.
    """
    store, kept = data_folder() / "page" / "standings.json", {}
    with suppress(InputError, ValidationError):
        kept = _STANDINGS.validate_json(read_start(store, 1 << 22))
    known = dict(kept)
    most, problems = None if "all" in call.values else LISTED, []

    def listed(files: Mapping[str, Path]) -> Iterator[dict[str, Any]]:
        for name, path in islice(files.items(), most):
            try:
                if known.get(name, (None,))[0] != (size := path.stat().st_size):
                    known[name] = size, _standing(call.rooms.history(name, path))
                yield from ({"name": name} | each for each in known[name][1])
            except (InputError, OSError) as error:
                problems.append({"name": name, "text": str(error)})

    saved, deleted = call.rooms.files(), {name_of(path): path for path in deleted_games()}
    more = most is not None and max(len(saved), len(deleted)) > most
    listing = {"saved": [*listed(saved)], "deleted": [*listed(deleted)], "problems": problems, "more": more}
    if known != kept:
        with suppress(InputError):
            write_atomically(
                store, _STANDINGS.dump_json({name: known[name] for name in known.keys() & {*saved, *deleted}})
            )
    return listing


def _standing(history: History) -> list[dict[str, Any]]:
    """Nothing for a set-up with no answers."""
    header, begun = history.log.header, bool(history.timeline)
    standing = {
        "game": header.game,
        "mode": header.mode,
        "began": header.began,
        "title": history.game.view.title(history.position) if begun else "",
        "turn": history.now.entry.turn if begun else 0,
        "result": history.now.entry.result if begun else "playing",
    }
    return [standing] * (begun or bool(history.answers))


def delete(call: Call) -> dict[str, Any]:
    call.rooms.delete(call.values["name"])
    return home(call)


def restore(call: Call) -> dict[str, Any]:
    set_deleted(look_up("deleted game", call.values["name"], {name_of(path): path for path in deleted_games()}), False)
    return home(call)


def choices(call: Call) -> dict[str, Any]:
    """What a practice game may be dealt with."""
    return {key: names for key, names in get_game(call.values["game"]).options(call.rooms.catalog).items() if names}


def start(call: Call) -> dict[str, str]:
    body, rooms = call.read(_NewGame), call.rooms
    if body.mode == "practice":
        seed = seed_or_random(rooms.budget.seed)
        position = get_game(body.game).new(
            seed=seed,
            crew=body.crew or None,
            difficulty=body.difficulty,
            variants=body.variants,
            layout=body.layout,
            players=body.players,
            setup=True,
            catalog=rooms.catalog,
        )
        history = begin(position, rooms.catalog, seed)
    else:
        last = rooms.get(body.like).session.history if body.like else None
        game = last.game if last else get_game(body.game)
        box = OwnersCatalog(game.name, rooms.catalog).read()
        offered = _rematch(last, box) if last else {}
        history = History.create(game.name, box, body.mode, doubted=is_owners(rooms.catalog), offered=offered)
    return {"name": rooms.add(history).name}


def _rematch(last: History, box: Box) -> Answers:
    """Its answers but for those on what was dealt, as far as they fit the catalog of today."""
    questions, answers, kept = Questions(last.game, box, False), final_answers(last), dict[str, str]()
    for field in last.companion.fields.fields:
        if field.ask and (field.ask.remembered or field.ask.rematch) and field.name in answers:
            with suppress(InputError):
                questions.asked(more := kept | {field.name: answers[field.name]})
                kept = more
    return kept
