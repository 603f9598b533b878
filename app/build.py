"""Writes the site to ``build/app``. Every address in it is relative, so that it works under any path."""

import hashlib
import json
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from advisor.web.frame import STATIC, frame
from app import engine, tools

HERE, SITE = Path(__file__).parent, Path("build/app")
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_ICONS = (180, 192, 512)  # pixels
_LARGE = 1 << 20  # bytes, from which a file is deflated here, since not every host would compress it
_UNUSED_FOLDERS = """
    advisor/cli advisor/terminal advisor/training advisor/web/static advisor/web/templates bin pydantic/v1 _pyrepl dbm
    http multiprocessing unittest wsgiref xml/dom xml/sax xmlrpc
"""
_UNUSED_MODULES = (
    "bdb doctest ftplib imaplib mailbox optparse pdb pickletools poplib pstats pydoc smtplib pydantic/mypy"
)
_UNUSED = (
    *("*/__pycache__/*", "*.pyi", "*.so", "*/py.typed", "*.dist-info/*", "*.pxd", "*.h"),
    *(f"{name}/*" for name in _UNUSED_FOLDERS.split()),
    *(f"{name}.py" for name in _UNUSED_MODULES.split()),
)


def build() -> None:
    tools.install()
    modules = engine.compiled()
    shutil.rmtree(SITE, ignore_errors=True)
    shutil.copytree(STATIC, SITE / "static")
    shutil.copytree(HERE / "page", SITE / "static" / "js", ignore=shutil.ignore_patterns("*.json"), dirs_exist_ok=True)
    for name in ("workers/worker.js", "manifest.webmanifest"):
        shutil.copy(HERE / name, SITE)
    (SITE / "pyodide").mkdir()
    for name in _RUNTIME:
        shutil.copy(tools.PYODIDE / name, SITE / "pyodide")
    for size in _ICONS:
        square = ("--background", "#1857c9", "--width", size)  # a phone rounds the corners itself
        tools.run("resvg", *square, STATIC / "icon.svg", SITE / f"icon-{size}.png")
    _pack_python(modules)
    (SITE / "licences.txt").write_text(_licences(), encoding="utf-8")
    for path in [path for path in SITE.rglob("*") if path.stat().st_size >= _LARGE]:
        Path(f"{path}.deflated").write_bytes(zlib.compress(path.read_bytes(), 9))
        path.unlink()
    seal(SITE)
    print(f"The app is in {SITE}. To try it: python3 -m http.server --bind 127.0.0.1 --directory {SITE}")


def seal(site: Path) -> None:
    """Writes the two files that depend on all the others."""
    for name in ("index.html", "service-worker.js"):
        (site / name).unlink(missing_ok=True)
    built = hashlib.sha256(_listing(site).encode()).hexdigest()[:16]
    (site / "index.html").write_text(frame("static", built), encoding="utf-8")
    script = f"const FILES = {_listing(site)};\n" + (HERE / "workers" / "service-worker.js").read_text(encoding="utf-8")
    (site / "service-worker.js").write_text(script, encoding="utf-8")


def _pack_python(modules: Mapping[str, bytes]) -> None:
    """What is plain Python is imported from the standard library's archive. The rest has to be unpacked."""
    with zipfile.ZipFile(tools.PYODIDE / "python_stdlib.zip") as library:
        standard = {name: library.read(name) for name in library.namelist() if not name.endswith("/")}
    libraries = _files(tools.LIBRARIES, tools.LIBRARIES)
    native = {name: content for name, content in libraries.items() if name.endswith(".so")}
    everything = (
        _bytecode(standard | libraries, 2) | _bytecode(_files(Path("advisor"), Path()), 0) | native | {**modules}
    )
    unpacked = {name for name in everything if name.startswith(("advisor/", "pydantic_core/"))}
    _zip(SITE / "pyodide" / "python_stdlib.zip", {name: everything[name] for name in everything.keys() - unpacked})
    _zip(SITE / "advisor.zip", {name: everything[name] for name in unpacked})


def _files(folder: Path, root: Path) -> dict[str, bytes]:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def _bytecode(files: Mapping[str, bytes], optimization: int) -> dict[str, bytes]:
    """In place of the source, which a phone would have to compile at every start."""
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            if not any(fnmatch(name, pattern) for pattern in _UNUSED):
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(content)
        options = ("-q", "-b", "-o", optimization, "-s", folder, "--invalidation-mode", "unchecked-hash")
        tools.run(tools.CONDA / "bin" / "python", "-X", "no_debug_ranges", "-m", "compileall", *options, folder)
        return {name: each for name, each in _files(Path(folder), Path(folder)).items() if not name.endswith(".py")}


def _zip(path: Path, files: Mapping[str, bytes]) -> None:
    """Not compressed: a phone would have to undo that at every start."""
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


def _listing(site: Path) -> str:
    listed = {
        name.removesuffix(".deflated"): {"served": name, "size": len(each), "digest": hashlib.sha256(each).hexdigest()}
        for name, each in _files(site, site).items()
    }
    return json.dumps(listed, sort_keys=True)


if __name__ == "__main__":
    build()
