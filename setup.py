"""Compiles ``ext/`` into the ``advisor.ext`` package.

``ADVISOR_CHECKED=1`` builds with the address sanitizer and with every array index checked (GCC and Clang). No runtime
is linked, since the fuzzer brings its own: ``make test-checked`` shows how to load it.
"""

import os
import runpy
import shutil
import sys
from contextlib import redirect_stderr
from enum import IntEnum
from io import StringIO
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_py import build_py

CHECKED = os.environ.get("ADVISOR_CHECKED") == "1"
# Cython finds a cimported module by its dotted name, so the sources are staged under that name.
STAGE = Path("build/cython")
PACKAGE = STAGE / "advisor" / "ext"


def declare_codes(source: Path) -> str:
    """Spells a game's ``codes.py`` as C enums, so that both languages read one list: ``Do.HEAL`` is ``DO_HEAL``."""
    lines = ["cdef enum:"]
    for name, value in runpy.run_path(str(source)).items():
        if isinstance(value, type) and issubclass(value, IntEnum):
            lines += [f"    {name.upper()}_{member.name} = {member.value}" for member in value]
            lines.append(f"    {name.upper()}_COUNT = {len(value)}")
        elif name.isupper() and isinstance(value, int):
            lines.append(f"    {name} = {value}")
    return "\n".join(lines) + "\n"


def stage() -> None:
    shutil.copytree("ext", PACKAGE, dirs_exist_ok=True)
    for source in Path("advisor/games").glob("*/codes.py"):
        target = PACKAGE / source.parent.name / "codes.pxd"
        target.write_text(declare_codes(source), encoding="utf-8")
        shutil.copystat(source, target)
    for folder in [PACKAGE.parent, PACKAGE, *(path for path in PACKAGE.rglob("*") if path.is_dir())]:
        if not (folder / "__init__.py").exists():
            (folder / "__init__.py").touch()


def make_packages() -> None:
    """The compiled modules go into packages that are made here, so that a game has only two folders to keep."""
    for folder in {source.parent for source in Path("ext").glob("*/**/*.pyx")}:
        package = Path("advisor") / folder
        package.mkdir(parents=True, exist_ok=True)
        (package / "__init__.py").touch()
        for stub in folder.glob("*.pyi"):
            shutil.copy2(stub, package)


def compiler_flags() -> list[str]:
    if sys.platform == "win32":
        return ["/O2"]
    if CHECKED:
        return ["-O1", "-g1", "-fsanitize=address,bounds,shift,integer-divide-by-zero", "-fno-sanitize-recover=all"]
    # Fused multiply-adds round differently, so with them a seed would give other plans on arm64.
    return ["-O3", "-g0", "-fno-math-errno", "-ffp-contract=off"]


def translate(modules: list[Extension]) -> list[Extension]:
    """To C. A performance hint means that a hot function takes the GIL, which costs 30 times the call, so it fails."""
    directives = {"language_level": 3, "boundscheck": False, "wraparound": False, "cdivision": True}
    built: list[Extension] = []
    for module in modules:
        said = StringIO()
        try:
            with redirect_stderr(said):
                built += cythonize([module], include_path=[str(STAGE)], compiler_directives=directives)
        finally:
            sys.stderr.write(said.getvalue())
        if "performance hint" in said.getvalue():
            Path(next(iter(built[-1].sources))).unlink()  # or the next build would take it as done
            sys.exit(f"{module.name}: mend the performance hints above")
    return built


def extensions() -> list[Extension]:
    stage()
    make_packages()
    modules = [
        Extension(
            ".".join(["advisor", *source.with_suffix("").parts]),
            [str(PACKAGE / source.relative_to("ext"))],
            include_dirs=[str(PACKAGE)],
            depends=[str(header) for header in PACKAGE.rglob("*.h")],
            extra_compile_args=compiler_flags(),
        )
        for source in sorted(Path("ext").rglob("*.pyx"))
    ]
    return translate(modules)


class BuildWithPositions(build_py):
    """``advisor bench`` needs the sample positions in an installed package too."""

    def run(self) -> None:
        super().run()
        self.copy_tree("positions", str(Path(self.build_lib, "advisor", "positions")))


setup(
    ext_modules=extensions(),
    cmdclass={"build_py": BuildWithPositions},
    options={"build_ext": {"parallel": str(os.cpu_count() or 1)}},
)
