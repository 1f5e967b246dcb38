PYTHON ?= python3
BIN := .venv/bin
SOURCES := pyproject.toml constraints.txt CMakeLists.txt $(shell find puzzles/native checkers/native -type f)
PROTOC := $(BIN)/python -m grpc_tools.protoc -Iproto
STUBS ?= proto
VERIFIER := checkers/starcert_checkers/verifier.py
JOIN_VERIFIER := $(BIN)/python checkers/starcert_checkers/joining.py \
	| $(BIN)/ruff check -q --select I --fix --stdin-filename $(VERIFIER) | $(BIN)/ruff format --stdin-filename $(VERIFIER)

.PHONY: demo test test-corpus lint sanitize bench stubs check-stubs verifier check-verifier

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: $(SOURCES) | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	@touch $@

.venv/developing: $(SOURCES) | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[dev]"
	@touch .venv/installed $@

demo: .venv/installed
	@$(BIN)/python -m starcert demo

test: .venv/developing
	$(BIN)/python -m pytest -n 3 --dist worksteal -m 'not corpus'

test-corpus: .venv/developing
	$(BIN)/python -m pytest -n 2 -m corpus

lint: .venv/developing check-stubs check-verifier
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

sanitize: .venv/developing
	tests/sanitize.sh -m 'native and not corpus and not lengthy' -k 'not remote' --hypothesis-profile brief

bench: .venv/developing
	$(BIN)/python benchmarks/run.py $(BENCH)

stubs: .venv/developing
	$(PROTOC) --python_out=$(STUBS) --pyi_out=$(STUBS) proto/starcert_proto/v1/*.proto
	$(PROTOC) --descriptor_set_out=$(STUBS)/starcert_proto/v1/with_comments.binpb --include_source_info proto/starcert_proto/v1/*.proto
	$(PROTOC) --grpc_python_out=$(STUBS) proto/starcert_proto/v1/certifier.proto

check-stubs: .venv/developing
	rm -rf build/stubs && mkdir -p build/stubs
	$(MAKE) --no-print-directory stubs STUBS=build/stubs
	diff -r -x '*.proto' -x __init__.py -x __pycache__ build/stubs/starcert_proto/v1 proto/starcert_proto/v1

verifier: .venv/developing
	mkdir -p build && $(JOIN_VERIFIER) > build/verifier.py && test -s build/verifier.py
	mv build/verifier.py $(VERIFIER)

check-verifier: .venv/developing
	$(JOIN_VERIFIER) | diff - $(VERIFIER)
