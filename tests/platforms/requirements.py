"""Prints what the package requires, a line each, with any named extras. ``--lowest`` pins each at its floor."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
names = ",".join(sys.argv[1:]).replace(",", " ").split()
extras = [project["optional-dependencies"][name] for name in names if name != "--lowest"]
for requirement in (each for group in (project["dependencies"], *extras) for each in group):
    print(requirement.replace(">=", "==") if "--lowest" in sys.argv else requirement)
