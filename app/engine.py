"""Compiles the C that Cython has made of ``ext/`` to WebAssembly modules, which Pyodide can import."""

import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path
from typing import Any

from app import tools

_STAGE = Path("build/cython")
_OUT = tools.FOLDER / "engine"
_FLAGS = ("-O3", "-g0", "-msimd128", "-fPIC", "-fno-math-errno", "-ffp-contract=off", "-DNDEBUG")


def compiled() -> dict[str, bytes]:
    """By their paths in the package. Only what has changed is compiled again."""
    subprocess.run([sys.executable, "setup.py", "--quiet", "--name"], check=True, stdout=subprocess.DEVNULL)
    _write_headers()
    modules = [Path("advisor", source).with_suffix("") for source in sorted(Path("ext").rglob("*.pyx"))]
    with ThreadPoolExecutor(cpu_count()) as pool:
        return dict(pool.map(_compile, modules))


def _write_headers() -> None:
    """Pyodide ships none. They are CPython's, and its own build's settings are in its standard library."""
    shutil.copytree(tools.CONDA / "include" / f"python{tools.PYTHON}", _OUT / "include", dirs_exist_ok=True)
    settings: dict[str, Any] = {}
    with zipfile.ZipFile(tools.PYODIDE / "python_stdlib.zip") as library:
        exec(library.read(next(name for name in library.namelist() if name.startswith("_sysconfigdata"))), settings)
    native = (_OUT / "include" / "pyconfig.h").read_text().split()
    defined = [(name, value) for name, value in settings["build_time_vars"].items() if value and name in native]
    (_OUT / "include" / "pyconfig.h").write_text("".join(f"#define {name} {value}\n" for name, value in defined))


def _compile(module: Path) -> tuple[str, bytes]:
    source, target = _STAGE / module.with_suffix(".c"), _OUT / module.with_suffix(".so")
    newest = max(path.stat().st_mtime for path in [source, Path(__file__), *_STAGE.rglob("*.h")])
    if not target.exists() or target.stat().st_mtime < newest:
        target.parent.mkdir(parents=True, exist_ok=True)
        includes = [f"-I{folder}" for folder in (_OUT / "include", _STAGE / "advisor" / "ext", source.parent)]
        tools.run("emcc", "-c", *_FLAGS, *includes, source, "-o", target.with_suffix(".o"))
        # Optimizing the link needs a newer wasm-opt than conda-forge's Emscripten has.
        link = ("-O0", "-sSIDE_MODULE=2", f"-sEXPORTED_FUNCTIONS=_PyInit_{module.name}")
        tools.run("emcc", *link, target.with_suffix(".o"), "-o", target)
    return module.with_suffix(".so").as_posix(), target.read_bytes()
