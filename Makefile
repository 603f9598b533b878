# Needs Python 3.11+ and a C compiler. Every target makes .venv, installs and builds first, if it has to.
PYTHON ?= python3
EXTRAS ?= test,lint
BIN := $(CURDIR)/.venv/bin
PIP := "$(BIN)/python" -m pip install --quiet --disable-pip-version-check
BUILT := .venv/built
TOOLS := .venv/tools
SOURCES := setup.py $(shell find ext -type f) $(wildcard advisor/games/*/codes.py)
DEMO := positions/dangerous-planet/middle-two-fronts.toml
INSTALLED := build/installed
LOWEST := build/lowest
LOWEST_TESTS := $(addprefix tests/,arena/agents arena/test_cluster.py base cards cli/test_advise.py cli/test_completion.py \
	cli/test_position_commands.py compatibility terminal/test_prompt.py text web games/dangerous_planet/phrases)
CHECKED := build/checked
CHECKED_TESTS := $(addprefix tests/games/dangerous_planet/,test_random_games.py test_second_model.py catalog/test_invented_boxes.py) \
	tests/search/test_graph.py

.PHONY: demo app test-app test test-long test-browser lint-page test-training test-emulated lint checked-build test-checked fuzz test-installed test-lowest test-wine

demo: $(BUILT)
	"$(BIN)/advisor" advise $(DEMO) --catalog reference

# The static site, in build/app. Its tools take 2 GB, in build/app-tools.
app: $(BUILT)
	$(PIP) "setuptools>=77" "Cython>=3.1,<4" "py-rattler>=0.30,<0.31"
	"$(BIN)/python" -m app.build

test: $(BUILT) $(TOOLS)
	"$(BIN)/python" -m pytest -n auto --maxprocesses 4

# The tests that play whole games or start many programs.
test-long: $(BUILT) $(TOOLS)
	"$(BIN)/python" -m pytest -n auto --maxprocesses 4 -m long

# The page, in Chromium. Needs Debian's chromium, and Node for axe.
test-browser: $(BUILT) $(TOOLS) node_modules
	$(PIP) "playwright>=1.50"
	"$(BIN)/python" -m pytest tests/browser/test_*.py

# The app, in Chromium, and the workflow that publishes it.
test-app: app $(TOOLS)
	$(PIP) "playwright>=1.50"
	"$(BIN)/python" -m pytest tests/browser/app/test_*.py
	build/app-tools/conda/bin/actionlint

# The page's JavaScript and CSS. Needs Node 18 or later. `npm run format` lays them out.
lint-page: node_modules
	npm run --silent lint

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

# Needs PyTorch in .venv: pip install ".[train]"
test-training: $(BUILT) $(TOOLS)
	"$(BIN)/python" -m pytest -m training

# The network's kernels on other processors. Needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.
test-emulated: $(BUILT) $(TOOLS)
	"$(BIN)/python" -m pytest -m emulated tests/network

lint: $(BUILT) $(TOOLS)
	"$(BIN)/ruff" check
	"$(BIN)/ruff" format --check
	PATH="$(BIN):$$PATH" cython-lint ext tests/levee
	"$(BIN)/lint-imports"
	"$(BIN)/mypy"

# The sanitized build is made in a copy, so that the slow extensions never replace the normal ones. Linux only.
checked-build: $(BUILT) $(TOOLS)
	$(PIP) "atheris>=3"
	rm -rf $(addprefix $(CHECKED)/,advisor ext tests positions docs)
	mkdir -p $(CHECKED)
	tar -cf - --exclude='*.so' advisor ext tests positions docs setup.py pyproject.toml README.md | tar -xf - -C $(CHECKED)
	cd $(CHECKED) && ADVISOR_CHECKED=1 "$(BIN)/python" setup.py --quiet build_ext --inplace

test-checked: checked-build
	cd $(CHECKED) && ASAN_OPTIONS=detect_leaks=0:malloc_context_size=0 \
		LD_PRELOAD="$$("$(BIN)/python" -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so" \
		"$(BIN)/python" -m pytest --capture=sys -m "not training" $(CHECKED_TESTS)

# A short seeded run, or for example: make fuzz FUZZ="positions steps --seconds 600"
fuzz: checked-build
	cd $(CHECKED) && "$(BIN)/python" -m tests.fuzz $(FUZZ)

# What a player gets: a wheel built from the source archive, in an environment of its own.
# An old egg-info would put files into the archive that MANIFEST.in has missed.
test-installed: $(BUILT) $(TOOLS)
	rm -rf $(INSTALLED) *.egg-info
	"$(BIN)/python" -m build --quiet --outdir $(INSTALLED)/dist
	$(PYTHON) -m venv $(INSTALLED)/venv
	$(INSTALLED)/venv/bin/python -m pip install --quiet --disable-pip-version-check $(INSTALLED)/dist/*.whl
	$(INSTALLED)/venv/bin/python tests/check_installed.py

# The oldest version of each requirement that pyproject.toml allows, with the tests that lean most on them.
test-lowest: $(BUILT) $(TOOLS)
	$(PYTHON) -m venv $(LOWEST)
	"$(BIN)/python" tests/platforms/requirements.py --lowest cluster openspiel >$(LOWEST)/requirements.txt
	$(LOWEST)/bin/python -m pip install --quiet --disable-pip-version-check -r $(LOWEST)/requirements.txt \
		httpx hypothesis pexpect pytest pytest-benchmark
	$(LOWEST)/bin/python -m pytest $(LOWEST_TESTS) -k "not works_in_bash" # which needs the command installed

# For example: make test-wine TESTS=tests/cli
test-wine: $(BUILT) $(TOOLS)
	sh tests/platforms/wine.sh $(TESTS)

# The tools for developers. The demo needs none of them.
$(TOOLS): pyproject.toml | $(BUILT)
	"$(BIN)/python" tests/platforms/requirements.py $(EXTRAS) >.venv/requirements.txt
	$(PIP) -r .venv/requirements.txt
	touch $@

# An environment that is left from too old a Python, or half made, is made afresh.
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
define INSTALL
@"$(BIN)/python" -c "import pip; $(NEW_ENOUGH)" 2>/dev/null || { \
	$(PYTHON) -c "$(NEW_ENOUGH)" 2>/dev/null || { \
		echo "advisor needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) -V 2>/dev/null || echo not there)."; \
		echo "Install a newer one, and name it, as in: make $(MAKECMDGOALS) PYTHON=python3.13"; exit 1; } >&2; \
	$(PYTHON) -m venv --clear .venv; }
@command -v $(firstword $(CC)) >/dev/null || command -v gcc >/dev/null || { \
	echo "advisor needs a C compiler, and $(CC) is not there. docs/install.md says where to get one."; exit 1; } >&2
@echo "Building. The first time takes a minute or two."
$(PIP) -e .
endef

# Installing builds everything; after that, only what changed is compiled again.
define REBUILD
$(PIP) "setuptools>=77" "Cython>=3.1,<4"
"$(BIN)/python" setup.py --quiet build_ext --inplace
endef

# The bytecode saves a third of every start where Python is told not to write its own.
$(BUILT): pyproject.toml $(SOURCES)
	$(if $(filter pyproject.toml,$?),$(INSTALL),$(REBUILD))
	"$(BIN)/python" -m compileall -q advisor
	touch $@
