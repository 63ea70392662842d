PYTHON ?= python3
BIN := .venv/bin
GRADLE := tools/gradle --console=plain -Ppython="$$PWD/$(BIN)/python"
LINKAGE := ../shared/paper-api/check-linkage
# NumPy's threads only spin beside a second worker.
PYTEST := OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q
ON_EACH_CORE := -n auto --maxprocesses 4 --dist worksteal

# One goal's steps may overlap. Several goals, as in `make format test`, keep their order.
ifeq ($(words $(MAKECMDGOALS)),1)
MAKEFLAGS += -j2
endif

.PHONY: setup jar release demo chromium check test test-paper lint format fuzz bench clean
.PHONY: quick-tests python-tests gradle-tests jar-tests model-tests

setup: .venv/installed

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys, venv, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Python 3.11 or later, with venv, is missing. Install it from https://www.python.org/downloads/." >&2; exit 2; }
	@echo "Installing the lab into .venv/ (about a minute)..."
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@

# mecha, our independent judge of command syntax, cannot share an environment with mypy.
.tools/mecha/installed: requirements/mecha.txt
	@echo "Installing mecha into .tools/ (once)..."
	@$(PYTHON) -m venv .tools/mecha
	@.tools/mecha/bin/pip install --quiet -r $<
	@touch $@

jar: setup
	@echo "Building build/libs/UtilityAgent.jar and UtilityAgent-PySpigot.zip (two minutes the first time)..."
	@$(GRADLE) --quiet assemble

release: jar
	@$(BIN)/python tools/release.py $(ARGS)

demo: jar
	@$(BIN)/python -m utilityagent_lab.demo $(ARGS)

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy
check: lint quick-tests

quick-tests: setup
	$(PYTEST) $(ON_EACH_CORE) -m "not (jvm or browser or model or slow)"

chromium:
	@command -v chromium >/dev/null || { \
		echo "Chromium is missing, and the report's tests need it on the PATH as chromium. On Debian: apt-get install chromium." >&2; exit 2; }

test: model-tests

# Each of these waits for those that it needs. A model crawls beside other work, so its tests come last, and alone.
python-tests: chromium lint .tools/mecha/installed
	$(PYTEST) $(ON_EACH_CORE) -m "not (jvm or model)"

gradle-tests: setup
	@for major in 21 25; do tools/java-home $$major >/dev/null || exit; done
	$(GRADLE) spotlessCheck test assemble probeJar pyspigotHarness jythonTest
	@if [ -f $(LINKAGE) ]; then set -ex; \
		$(BIN)/python $(LINKAGE) build/libs/UtilityAgent.jar; \
		$(BIN)/python $(LINKAGE) --declarations build/classes/java/paperApi; \
	else echo "Skipped check-linkage: $(LINKAGE) is absent."; fi

jar-tests: python-tests gradle-tests
	$(PYTEST) $(ON_EACH_CORE) -m "jvm and not model"

model-tests: jar-tests
	$(PYTEST) -m model

# Needs a network, and a user who accepts Mojang's EULA.
test-paper: jar
	@$(BIN)/python tools/paper_run.py $(ARGS)

format: setup
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	$(BIN)/python tools/generated.py
	$(GRADLE) --quiet spotlessApply

fuzz: setup
	$(BIN)/pip install --quiet atheris
	$(BIN)/python tools/fuzz_parsers.py -max_total_time=600 -timeout=5 -artifact_prefix=build/ $(ARGS)

bench: jar
	$(BIN)/python benchmarks/prompt_size.py
	$(BIN)/python benchmarks/sandbox_speed.py
	$(BIN)/python benchmarks/sandbox_outcomes.py
	$(BIN)/python benchmarks/flag_errors.py
	$(BIN)/python benchmarks/exploit_families.py
	rm -rf out/benchmark && $(BIN)/python benchmarks/suite_table.py
	$(BIN)/python benchmarks/server_budgets.py
	$(BIN)/python benchmarks/many_villages.py
	$(BIN)/python benchmarks/parse_time.py
	$(BIN)/python benchmarks/experiment_speed.py
	$(BIN)/python benchmarks/journal_size.py
	$(BIN)/python benchmarks/page_speed.py
	$(BIN)/python benchmarks/crash_soak.py
	$(BIN)/python benchmarks/compile_plans.py $(ARGS)
	rm -rf out/caretaking && $(BIN)/python benchmarks/caretaking.py $(ARGS)

clean:
	rm -rf build .gradle
