#!/bin/sh
# Builds the extensions for Windows with MinGW, and runs pytest on a Windows Python under Wine: `make test-wine`.
# It needs Debian's wine and gcc-mingw-w64-x86-64, and micromamba for conda-forge's Python. Arguments go to pytest.
set -eu
PYTHON=$PWD/.venv/bin/python
WORK=$PWD/build/wine
WINDOWS=$WORK/python
export WINEPREFIX="$WORK/prefix" WINEDEBUG=-all

[ -d "$WINDOWS" ] || micromamba create -q -y -p "$WINDOWS" --platform win-64 -c conda-forge python=3.11
# The lowest versions, since Wine 8 lacks a library that a newer pydantic needs.
# colorama is named because pip picks a package's requirements for the system that it runs on.
"$PYTHON" tests/platforms/requirements.py --lowest >"$WORK/requirements.txt"
cmp -s "$WORK/requirements.txt" "$WORK/installed.txt" ||
    "$PYTHON" -m pip install --quiet --upgrade --platform win_amd64 --python-version 3.11 --only-binary :all: \
        --target "$WINDOWS/Lib/site-packages" -r "$WORK/requirements.txt" \
        pytest pytest-benchmark hypothesis httpx colorama
cp "$WORK/requirements.txt" "$WORK/installed.txt"

mkdir -p "$WORK/project"
tar -cf - --exclude='*.so' --exclude=__pycache__ advisor ext tests positions docs setup.py pyproject.toml README.md |
    tar -xf - -C "$WORK/project"
cd "$WORK/project"
"$PYTHON" setup.py --quiet --version >/dev/null # translates to C, and compiles nothing
for source in $(cd build/cython && find advisor -name '*.c'); do
    module=${source%.c}.pyd
    [ "$module" -nt "build/cython/$source" ] ||
        x86_64-w64-mingw32-gcc -O2 -fno-math-errno -ffp-contract=off -DMS_WIN64 -shared -static-libgcc \
            -I "$WINDOWS/include" -I build/cython/advisor/ext "build/cython/$source" "$WINDOWS/python311.dll" -o "$module"
done

# Under Wine 8, Python's own pool of processes hangs, a file that is locked gives no error number, and links are not kept.
# Levee builds itself, which would need MSVC.
POSSIBLE="not workers and not cluster and not at_once and not share_a_file and not keeps_links and not levee"
# Wine cannot hand a Windows program a file as its output, but it can a pipe.
{ true | WINEPATH="$WINDOWS/Library/bin" wine "$WINDOWS/python.exe" -m pytest -k "$POSSIBLE" "$@" && echo 0 >status || echo 1 >status; } 2>&1 | cat
exit "$(cat status)"
