"""A training run's state on disk. The examples are not kept: a resumed run first plays new ones."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from advisor.base.errors import Fault, InputError
from advisor.base.storage import write_atomically
from advisor.training.learner import Learner


def save(path: Path, learner: Learner, games: int, identity: Mapping[str, Any]) -> None:
    content = io.BytesIO()
    np.savez(content, games=games, identity=json.dumps(identity, sort_keys=True), **vars(learner))
    write_atomically(path, content.getvalue())


def load(path: Path, identity: Mapping[str, Any]) -> tuple[Learner, int]:
    """The learner, and the games played so far."""
    try:
        with path.open("rb") as file, np.load(file) as stored:
            learner, games = Learner.from_arrays(stored), int(stored["games"])
            theirs = json.loads(str(stored["identity"]))
    except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile):
        raise InputError(Fault(str(path), "is not a whole checkpoint; move it away to start again")) from None
    ours = json.loads(json.dumps(identity))
    if differing := [key for key in ours if theirs.get(key) != ours[key]]:
        raise InputError(Fault(str(path), f"is from a run with another {differing[0]}; move it away to start again"))
    return learner, games
