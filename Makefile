PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=8 --dist=loadfile --no-loadscope-reorder $(PYTEST_FLAGS)

.PHONY: run test lint bench messages lock

# make run ARGS="--port 9000"
run: .venv/base.installed
	@exec $(BIN)/golf serve $(ARGS)

# Everything on SQLite, then the database tests again on a private PostgreSQL and Redis.
test: .venv/dev.installed
	$(PYTEST)
	$(BIN)/python -m tests.support.services $(PYTEST)

lint: .venv/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

bench: .venv/dev.installed
	status=0; for name in solver service coach medal training smoothness; do \
		$(BIN)/python -m benchmarks.$$name || status=1; \
	done; exit $$status

# Updates the catalogues in languages/po from the source. NEW=pt_BR starts another.
messages: .venv/dev.installed
	$(BIN)/python -m tools.messages update $(NEW)

lock: .venv/dev.installed
	for name in base dev; do \
		$(BIN)/uv pip compile --quiet --universal --python-version 3.11 \
			--custom-compile-command "make lock" \
			requirements/$$name.in -o requirements/$$name.txt || exit; \
	done

.venv/%.installed: requirements/%.txt pyproject.toml | $(BIN)/pip
	@echo "Installing $< into .venv. This happens once."
	@$(INSTALL) --requirement $<
	@$(INSTALL) --no-deps --editable .
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Daily Golf needs Python 3.11 to 3.14: make PYTHON=python3.11" if not (3, 11) <= sys.version_info < (3, 15) else 0)'
	@$(PYTHON) -m venv .venv
