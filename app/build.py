"""Writes the site to ``build/app``. Every address in it is relative, so that it works under any path."""

import hashlib
import json
import shutil
import zipfile
from collections.abc import Mapping
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from advisor.web.frame import STATIC, frame
from app import engine, tools

HERE, SITE = Path(__file__).parent, Path("build/app")
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_ICONS = (180, 192, 512)  # pixels
_UNUSED = (
    *("*/__pycache__/*", "*.pyi", "*.so", "*/py.typed", "*.dist-info/*", "bin/*", "*.pxd", "*.h"),
    *(f"advisor/{name}/*" for name in ("cli", "terminal", "training", "web/static", "web/templates")),
    *(f"{name}/*" for name in ("pydantic/v1", "_pyrepl", "multiprocessing", "pydoc_data", "unittest", "xmlrpc")),
)


def build() -> None:
    tools.install()
    modules = engine.compiled()
    shutil.rmtree(SITE, ignore_errors=True)
    shutil.copytree(STATIC, SITE / "static")
    for name in ("host.js", "installing.js", "storage.js", "thread.js"):
        shutil.copy(HERE / name, SITE / "static" / "js")
    for name in ("worker.js", "manifest.webmanifest"):
        shutil.copy(HERE / name, SITE)
    (SITE / "pyodide").mkdir()
    for name in _RUNTIME:
        shutil.copy(tools.PYODIDE / name, SITE / "pyodide")
    for size in _ICONS:
        square = ("--background", "#1857c9", "--width", size)  # a phone rounds the corners itself
        tools.run("resvg", *square, STATIC / "icon.svg", SITE / f"icon-{size}.png")
    _pack_python(modules)
    (SITE / "licences.txt").write_text(_licences(), encoding="utf-8")
    built = hashlib.sha256(json.dumps(_listing()).encode()).hexdigest()[:16]
    (SITE / "index.html").write_text(frame("static", built), encoding="utf-8")
    files = f"const FILES = {json.dumps(_listing(), indent=1)};\n"
    (SITE / "service-worker.js").write_text(files + (HERE / "service-worker.js").read_text(), encoding="utf-8")
    print(f"The app is in {SITE}. To try it: python3 -m http.server --bind 127.0.0.1 --directory {SITE}")


def _pack_python(modules: Mapping[str, bytes]) -> None:
    """What is plain Python is imported from the standard library's archive. The rest has to be unpacked."""
    with zipfile.ZipFile(tools.PYODIDE / "python_stdlib.zip") as library:
        standard = {name: library.read(name) for name in library.namelist() if not name.endswith("/")}
    found = _files(tools.LIBRARIES, tools.LIBRARIES) | _files(Path("advisor"), Path())
    found = {name: content for name, content in (standard | found).items() if _is_used(name)}
    native = {name: content for name, content in _files(tools.LIBRARIES, tools.LIBRARIES).items() if ".so" in name}
    everything = _bytecode(found) | native | {**modules}
    unpacked = {name for name in everything if name.startswith(("advisor/", "pydantic_core/"))}
    _zip(SITE / "pyodide" / "python_stdlib.zip", {name: everything[name] for name in everything.keys() - unpacked})
    _zip(SITE / "advisor.zip", {name: everything[name] for name in unpacked})


def _files(folder: Path, root: Path) -> dict[str, bytes]:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def _is_used(name: str) -> bool:
    return not any(fnmatch(name, pattern) for pattern in _UNUSED)


def _bytecode(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """In place of the source, which a phone would have to compile at every start."""
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        options = ("-q", "-b", "-j0", "-s", folder, "--invalidation-mode", "unchecked-hash")
        tools.run(tools.CONDA / "bin" / "python", "-m", "compileall", *options, folder)
        return {name: each for name, each in _files(Path(folder), Path(folder)).items() if not name.endswith(".py")}


def _zip(path: Path, files: Mapping[str, bytes]) -> None:
    """Not compressed: the host does that once on the way, where a phone would have to undo it at every start."""
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])


def _licences() -> str:
    texts = [
        f"Pyodide {tools.PYODIDE_VERSION} is under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/.\n"
        "Its source is at https://github.com/pyodide/pyodide.",
        "Python\n\n" + (tools.CONDA / "lib" / f"python{tools.PYTHON}" / "LICENSE.txt").read_text(encoding="utf-8"),
    ]
    for path in sorted(tools.LIBRARIES.glob("*.dist-info/**/LICEN[CS]E*")):
        name = path.relative_to(tools.LIBRARIES).parts[0].removesuffix(".dist-info")
        texts.append(f"{name}\n\n{path.read_text(encoding='utf-8')}")
    return "The app includes this software by others.\n\n" + f"\n\n{'=' * 80}\n".join(texts)


def _listing() -> dict[str, tuple[int, str]]:
    files = sorted(_files(SITE, SITE).items())
    return {name: (len(content), hashlib.sha256(content).hexdigest()) for name, content in files}


if __name__ == "__main__":
    build()
