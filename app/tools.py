"""The tools that build the app. They are fetched once, into ``build/app-tools``."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

import rattler

FOLDER = Path("build/app-tools").absolute()
CONDA, PYODIDE, LIBRARIES = FOLDER / "conda", FOLDER / "node_modules" / "pyodide", FOLDER / "libraries"
PYTHON = "3.14"  # Pyodide's
PYODIDE_VERSION = "314.0.8"
PLATFORM = "pyemscripten_2026_0_wasm32"  # of Pyodide's wheels
_PROGRAMS = ("emscripten ==4.0.9", f"python {PYTHON}.* *_cp{PYTHON.replace('.', '')}", "nodejs", "resvg", "actionlint")
_RAPIDFUZZ = "rapidfuzz==4.0.1"  # it has no WebAssembly wheel, but every wheel has all of it in Python too
_REQUIREMENTS = Path(__file__).with_name("requirements.txt")


def run(*command: object) -> None:
    path = os.pathsep.join([str(CONDA / "bin"), os.environ["PATH"]])
    subprocess.run([str(word) for word in command], check=True, env=os.environ | {"PATH": path})


def install() -> None:
    stamp, wanted = FOLDER / "installed", Path(__file__).read_bytes() + _REQUIREMENTS.read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print("Fetching the compiler and Pyodide. The first time takes a minute or two.", flush=True)
    shutil.rmtree(FOLDER, ignore_errors=True)
    asyncio.run(_install_programs())
    run("npm", "install", "--silent", "--prefix", FOLDER, "--ignore-scripts", f"pyodide@{PYODIDE_VERSION}")
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    pip += ["--no-compile", "--only-binary", ":all:", "--target", str(LIBRARIES)]
    run(*pip, _RAPIDFUZZ)
    for native in LIBRARIES.rglob("*.so"):
        native.unlink()
    run(*pip, "--platform", PLATFORM, "--python-version", PYTHON, "-r", _REQUIREMENTS)
    stamp.write_bytes(wanted)


async def _install_programs() -> None:
    found = await rattler.solve(["conda-forge"], _PROGRAMS, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(found, CONDA, show_progress=False)
