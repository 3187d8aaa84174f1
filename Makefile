PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header
# Many tests wait for a lease or a timeout, so it takes four processes to keep two cores busy.
SIDE_BY_SIDE := --numprocesses 4 --dist loadgroup --no-loadscope-reorder

.PHONY: run test test-quick test-compose test-typescript lint bench chaos fuzz spec lock clean

run: .venv/runtime
	@exec $(BIN)/hanoi serve $(ARGS)

test: .venv/dev
	$(BIN)/pytest $(SIDE_BY_SIDE) $(ARGS)

test-quick: .venv/dev
	$(BIN)/pytest $(SIDE_BY_SIDE) tests/core tests/routes -m "not served" $(ARGS)

test-compose: .venv/dev
	$(BIN)/pytest tests/compose $(ARGS)

test-typescript: .venv/dev
	$(BIN)/pytest tests/typescript $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/dev .venv-peers/peers
	$(BIN)/python -m benchmarks $(ARGS)

chaos: .venv/dev
	$(BIN)/python -m tests.faults.chaos $(ARGS)

fuzz: .venv/dev
	$(BIN)/python -m tests.service.fuzz $(ARGS)

spec: .venv/dev
	$(BIN)/python -m hanoi_service.openapi > openapi.yaml
	$(BIN)/python clients/generate_types.py

lock:
	$(LOCK) pyproject.toml -o requirements/runtime.txt
	$(LOCK) requirements/dev.in -o requirements/dev.txt

clean:
	rm -rf .venv .venv-peers build dist

# An interpreter that is asked for by name replaces any other that .venv was made with.
IDENTIFY := -c 'import sys; print(sys.base_prefix, sys.version)'
ifneq ($(origin PYTHON),file)
ifneq ($(shell $(PYTHON) $(IDENTIFY)),$(shell $(BIN)/python $(IDENTIFY) 2>/dev/null))
.PHONY: .venv/pyvenv.cfg
endif
endif

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 to 3.14 is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv --clear .venv

.venv/runtime: .venv/pyvenv.cfg pyproject.toml requirements/runtime.txt
	$(INSTALL) --require-hashes --only-binary :all: -r requirements/runtime.txt || \
	  { echo 'If no version was found, see "Supported systems" in docs/operations.md.' >&2; exit 1; }
	$(INSTALL) --no-deps --editable .
	@touch $@

.venv/dev: .venv/runtime requirements/dev.txt
	$(INSTALL) --require-hashes -r requirements/dev.txt
	$(INSTALL) --no-deps --editable clients/python
	@touch $@

# The peers are only measured against, so they get an environment of their own.
.venv-peers/peers: .venv/pyvenv.cfg requirements/peers.in
	$(BIN)/python -m venv --clear .venv-peers
	.venv-peers/bin/python -m pip install --quiet --disable-pip-version-check -r requirements/peers.in
	@touch $@
