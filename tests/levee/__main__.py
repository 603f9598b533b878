"""The ``advisor`` command with Levee in it: ``python -m tests.levee play --practice --game levee``."""

import sys

from advisor.games import GAMES
from tests.levee import REGISTRATION, build

build()
GAMES.update(REGISTRATION)

from advisor.cli import main  # noqa: E402  (its help lists the games)

sys.exit(main())
