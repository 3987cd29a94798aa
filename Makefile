PYTHON ?= python3
BIN := .venv/bin
BENCHES ?= overhead workers features engine kills mistune

.PHONY: demo test lint types-linux types-darwin test-agents test-machines bench screenshots

# The app on a terminal, and headless anywhere else.
demo: .venv/.installed
	$(BIN)/jumar demo $$(test -t 0 && test -t 1 || echo --headless)

test: .venv/.installed-dev
	@$(MAKE) -s -j3 lint types-linux types-darwin
	$(BIN)/pytest -q -n auto --ignore tests/agents/real

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports

types-linux types-darwin: types-%: .venv/.installed-dev
	$(BIN)/mypy --platform $* --cache-dir .mypy_cache/$*

# The makers' own programs, against a mock model server on loopback. Needs Node 20 or later.
test-agents: .venv/.installed-dev
	npm install --prefix .agents --no-package-lock @anthropic-ai/claude-code @openai/codex @google/gemini-cli opencode-ai
	JUMAR_TEST_AGENTS=$(CURDIR)/.agents/node_modules/.bin \
		bwrap --dev-bind / / --unshare-net $(BIN)/pytest -q tests/agents/real

# Other Pythons, gits and dependencies, and the back end for macOS. Needs micromamba; MACHINES=name picks one.
test-machines:
	$(PYTHON) -m tests.machines.run $(MACHINES)

bench: .venv/.installed-dev
	@for name in $(BENCHES); do printf '\n## %s\n\n' $$name; $(BIN)/python -m tests.bench.$$name || exit 1; done

screenshots: .venv/.installed-dev
	$(BIN)/python -m screenshots.make
	$(BIN)/python -m screenshots.animation

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e '.[dev]'
	@touch $@ .venv/.installed
