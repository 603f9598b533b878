"""Levee, the invented game of docs/developers/new-game.md. It lives outside the package, so it builds itself."""

from contextlib import chdir
from pathlib import Path

from Cython.Build import cythonize
from filelock import FileLock
from setuptools import Extension, setup

REGISTRATION = {"levee": "tests.levee.game:Levee"}  # its line in GAMES


def build():
    """Against the declarations that the package's own build has staged."""
    with chdir(Path(__file__).parents[2]), FileLock("build/levee.lock"):
        engine = Extension("tests.levee.engine", ["tests/levee/engine.pyx"], include_dirs=["ext"])
        modules = cythonize([engine], include_path=["build/cython"], build_dir="build/levee", quiet=True)
        setup(ext_modules=modules, script_args=["--quiet", "build_ext", "--build-lib", ".", "--build-temp", "build"])
