"""How each map last lay on the table, for the next game on that map."""

import hashlib
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from advisor.base.errors import InputError
from advisor.base.storage import data_folder, read_start, write_atomically
from advisor.gamekit.companion import Answers
from advisor.gamekit.view import Board
from advisor.web.seats import MAX_BYTES, Arrangement

DRAWING = "drawing"  # a set-up keeps its arrangement among its answers, so that one undo serves for both
_FORM = TypeAdapter[Arrangement](Arrangement)


def as_answer(arrangement: Arrangement) -> str:
    return _FORM.dump_json(arrangement).decode()


def in_set_up(answers: Answers, board: Board | None) -> Arrangement:
    with suppress(InputError, ValidationError):
        return _FORM.validate_json(answers.get(DRAWING) or (read_start(_path(board), MAX_BYTES) if board else "{}"))
    return {}


def keep(board: Board, arrangement: Arrangement) -> None:
    if arrangement != in_set_up({}, board):
        write_atomically(_path(board), as_answer(arrangement))


def _path(board: Board) -> Path:
    name = hashlib.sha256(repr(sorted(board.links)).encode()).hexdigest()[:16]
    return data_folder() / "page" / "maps" / f"{name}.json"
