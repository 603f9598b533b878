"""The sources in ``ext/``, and ``setup.py`` on a project of one small extension. No C is compiled."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from advisor.ext.network.weights import KERNELS

ROOT = Path(__file__).parents[1]
KERNEL_NEEDS = {"avx2": {"avx2"}, "avx512": {"avx512bw", "avx512vl", "avx512vnni"}}
DRY_RUN = """
import json, runpy, sys, setuptools
setuptools.setup = lambda ext_modules, **_: None
script = runpy.run_path("setup.py")
flags = []
for sys.platform in ("darwin", "win32", sys.platform):
    flags += script["compiler_flags"]()
(module,) = script["extensions"]()
print(json.dumps(flags + module.extra_compile_args + module.extra_link_args))
"""
HOT_LOOP = """
cdef void hot() {} nogil:
    pass

cdef void loop() noexcept nogil:
    hot()
"""


@pytest.fixture
def dry_run(tmp_path):
    def run(source):
        shutil.copy(ROOT / "setup.py", tmp_path)
        (tmp_path / "ext").mkdir()
        (tmp_path / "ext" / "hot.pyx").write_text(source)
        return subprocess.run([sys.executable, "-c", DRY_RUN], cwd=tmp_path, capture_output=True, text=True)

    return run


def test_no_platforms_flags_name_a_processor(dry_run):
    result = dry_run(HOT_LOOP.format("noexcept"))
    assert result.returncode == 0, result.stderr
    flags = json.loads(result.stdout.splitlines()[-1])
    assert flags and [flag for flag in flags if re.match("-m|-x|/arch", flag)] == []


def test_vector_code_is_compiled_by_function_and_chosen_at_run_time():
    sources = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "ext").rglob("*.[hp]*"))
    assert not re.search(r"# *(distutils: *extra_|pragma +GCC +target)", sources)
    used = {name for names in re.findall(r'COMPILED_FOR\("(.+?)"\)', sources) for name in names.split(",")}
    assert used == {name for names in KERNEL_NEEDS.values() for name in names}


def imports_from_above(source):
    """Indented imports count too. A relative one could lead anywhere."""
    named = re.findall(r"^ *from +([\w.]+) +c?import\b", source, re.MULTILINE)
    for listed in re.findall(r"^ *c?import +(.+)", source, re.MULTILINE):
        named += re.findall(r"[\w.]+", listed)
    return [name for name in named if re.match(r"\.|advisor\b(?!\.(ext|base)\b)", name)]


def test_the_compiled_modules_import_nothing_from_a_higher_layer():
    """import-linter reads only Python."""
    sources = [path for kind in ("pyx", "pxd", "pyi") for path in (ROOT / "ext").rglob(f"*.{kind}")]
    found = {path: names for path in sources if (names := imports_from_above(path.read_text(encoding="utf-8")))}
    assert sources and found == {}


@pytest.mark.parametrize(
    "line",
    [
        "from advisor.games.insecta import codes",
        "    from advisor import search",
        "import math, advisor.text as text",
        "cimport advisor.extra",
        "from ...games cimport codes",
    ],
)
def test_an_import_from_a_higher_layer_is_noticed(line):
    assert len(imports_from_above(f"from advisor.ext.game cimport Move\nimport advisor.base.errors\n{line}\n")) == 1


def test_the_kernels_are_those_that_linux_says_this_processor_can_run():
    if not (listed := Path("/proc/cpuinfo")).exists():
        pytest.skip("needs Linux")
    flags = set(listed.read_text().replace("_", "").split())
    assert KERNEL_NEEDS.keys() & KERNELS.keys() == {name for name, needs in KERNEL_NEEDS.items() if needs <= flags}


def test_the_build_fails_on_a_function_that_would_take_the_gil(dry_run):
    result = dry_run(HOT_LOOP.format(""))
    assert result.returncode and "will always require the GIL" in result.stderr
