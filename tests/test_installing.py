"""The Makefile's first steps, with stand-ins for Python, and what the manual and the workflow tell others to run."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# It notes what it is asked to do, makes an environment of itself, and runs `-c` as the version in its first line.
PYTHON = """#!/bin/sh
version="{version}"
echo "$version $*" >>"{log}"
case "$1 $2" in
"-V ") echo "Python $version" ;;
"-m venv") rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python; cp "$0" .venv/bin/advisor ;;
-c*) "{real}" -c "import sys; sys.version_info = tuple(map(int, '$version'.split('.'))); $2" ;;
esac
"""
FIRST_ON_NODE_24 = {
    "deploy-pages": 5,
    "upload-pages-artifact": 5,
    "checkout": 5,
    "setup-python": 6,
    "upload-artifact": 6,
}


@pytest.fixture
def make(tmp_path):
    """Runs a target with a Python of this version. Returns the result, and all that Pythons were asked to do."""
    if not shutil.which("make"):
        pytest.skip("needs make")
    for name in ("Makefile", "pyproject.toml", "setup.py"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "ext").mkdir()

    def python(version):
        path = tmp_path / f"python{version}"
        path.write_text(PYTHON.format(version=version, log=tmp_path / "log", real=sys.executable))
        path.chmod(0o755)
        return path

    def run(target, version):
        (tmp_path / "log").write_text("")
        done = subprocess.run(
            ["make", target, f"PYTHON={python(version)}"], cwd=tmp_path, capture_output=True, text=True
        )
        return done, (tmp_path / "log").read_text()

    run.python = python
    return run


def test_too_old_a_python_is_named_before_anything_is_installed(make, tmp_path):
    done, log = make("demo", "3.9.6")
    assert done.returncode and "Python 3.11 or later" in done.stderr and "is Python 3.9.6" in done.stderr
    assert "pip install" not in log and not (tmp_path / ".venv").exists()


def test_a_retry_replaces_the_environment_of_the_old_python(make, tmp_path):
    subprocess.run([make.python("3.9.6"), "-m", "venv"], cwd=tmp_path, check=True)
    done, log = make("demo", "3.13.0")
    assert done.returncode == 0 and re.findall(r"(?m)^(\S+) (?:-m pip|advise)", log) == ["3.13.0"] * 2


def test_the_demo_installs_no_tools_and_the_tests_add_them_without_building_again(make):
    assert re.findall(r"pip install .*check (.*)", make("demo", "3.11.0")[1]) == ["-e ."]
    done, log = make("test", "3.9.6")
    assert (
        done.returncode == 0 and "requirements.py test,lint" in log and "-e ." not in log and "venv --clear" not in log
    )


def test_the_windows_steps_need_no_script_to_be_allowed():
    (steps,) = re.findall(r"(?s)```powershell\n(.*?)```", (ROOT / "docs" / "install.md").read_text(encoding="utf-8"))
    assert [line.split()[0] for line in steps.splitlines()] == ["py", r".venv\Scripts\python", r".venv\Scripts\advisor"]


def test_no_workflow_uses_an_action_that_runs_on_a_retired_node():
    workflows = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob(".github/workflows/*.yml"))
    used = re.findall(r"uses: actions/([\w-]+)@v(\d+)", workflows)
    assert len(used) == workflows.count("uses:") > 0
    assert [name for name, major in used if int(major) < FIRST_ON_NODE_24[name]] == []
