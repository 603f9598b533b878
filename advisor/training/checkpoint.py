"""A training run's state on disk."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from advisor.base.errors import Fault, InputError
from advisor.base.storage import write_atomically
from advisor.training.replay import Examples, Replay

Arrays = dict[str, NDArray[Any]]

_LEARNER = "learner "


def save(path: Path, identity: Mapping[str, Any], games: int, learner: Arrays, replay: Replay | None) -> None:
    stored: dict[str, Any] = {_LEARNER + name: array for name, array in learner.items()}
    if replay:
        stored |= replay.columns() | {"replayed": replay.games}
    content = io.BytesIO()
    np.savez(content, games=games, identity=json.dumps(identity), **stored)
    write_atomically(path, content.getvalue())


def load(path: Path, identity: Mapping[str, Any], replay: Replay) -> tuple[int, Arrays]:
    """The games played so far, and the learner's state, if it had begun. Any examples go into ``replay``."""
    ours = json.loads(json.dumps(identity))
    try:
        with path.open("rb") as file, np.load(file) as stored:
            theirs = json.loads(str(stored["identity"]))
            if not (differing := [key for key in ours if theirs.get(key) != ours[key]]):
                if "replayed" in stored:
                    replay.add(Examples(**{name: stored[name] for name in Examples._fields if name in stored}))
                    replay.games = int(stored["replayed"])
                learner = {name.removeprefix(_LEARNER): stored[name] for name in stored if name.startswith(_LEARNER)}
                return int(stored["games"]), learner
    except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile):
        raise InputError(Fault(str(path), "is not a whole checkpoint; move it away to start again")) from None
    raise InputError(Fault(str(path), f"is from a run with another {differing[0]}; move it away to start again"))
