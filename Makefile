# The front door. CMake does the building; `make help` lists what there is.

BUILD ?= build
JOBS ?= $(shell nproc)
WERROR ?= OFF
CMAKE_OPTIONS ?=
PREFIX ?= /usr/local
# Conda's pkg-config would look for libraries there.
unexport PREFIX

PROGRAM_FOLDERS := toolkits preprocess datasets

# A path stays text: make expands nothing in it, and it reaches the script through the environment.
override EVENTS := $(value EVENTS)
export EVENTS
MAKEOVERRIDES :=
MAKEFLAGS += --no-builtin-rules --no-print-directory

# The tests include the Python package's, wherever its tools could be installed.
python = $(abspath $(BUILD))/python/bin/python
configure = scripts/configure $(BUILD) -DALHENA_TESTS=$(1) -DALHENA_SPARK=$(or $(2),OFF) -DALHENA_WERROR=$(WERROR) \
  -DALHENA_PYTHON=$$(grep -qsx nanobind $(BUILD)/python/installed && echo $(1) || echo OFF) \
  -DPython_EXECUTABLE:FILEPATH=$(python) --no-warn-unused-cli $(CMAKE_OPTIONS)
build = cmake --build $(BUILD) --parallel $(JOBS)
ctest = cd $(BUILD) && ctest --parallel $(JOBS) --output-on-failure --no-tests=error

.PHONY: all install package parquet wheel spark spark-test bundle demo test test-all lint format clean help always
.PHONY: build-packages demo-programs test-build
.NOTPARALLEL:

all:
	@$(call configure,OFF)
	@$(build)
	@for folder in $(PROGRAM_FOLDERS); do cp -Rf $(BUILD)/bin/$$folder . || exit; done

# A source that is new has no target until CMake has run again.
define program_rule
$(1)/%: always
	@$$(call configure,OFF)
	@[ -e $$(BUILD)/bin/$$@ ] || cmake $$(BUILD) >/dev/null
	@$$(build) --target $(1)_$$*
	@cp -f $$(BUILD)/bin/$$@ $$@
endef
$(foreach folder,$(PROGRAM_FOLDERS),$(eval $(call program_rule,$(folder))))

install:
	@$(call configure,OFF)
	@$(build)
	@cmake --install $(BUILD) --prefix "$(PREFIX)"

package:
	@scripts/install-packages build package
	@scripts/python-environment $(BUILD) pyarrow
	@$(call configure,OFF)
	@$(build) --target package

parquet:
	@scripts/python-environment $(BUILD) pyarrow
	@$(call configure,OFF)
	@$(build) --target arrow_plugin
	@[ -e $(BUILD)/plugins/libalhena_arrow.so ] || { echo 'No Arrow was found that is new enough. See docs/parquet.md' >&2; exit 1; }

wheel:
	@scripts/install-packages build python
	@scripts/python-environment $(BUILD) build auditwheel patchelf
	@scripts/wheel $(BUILD)

spark:
	@scripts/install-packages build spark python
	@$(call configure,OFF,ON) -DALHENA_SPARK_HOME="$$SPARK_HOME"
	@$(build) --target spark_jar
	@cp -f $(BUILD)/spark/alhena-spark.jar spark/

spark-test:
	@scripts/install-packages build test spark python
	@$(call configure,ON,ON) -DALHENA_SPARK_HOME="$$SPARK_HOME"
	@$(build) --target spark_test

build-packages:
	@scripts/install-packages build

# Only what the demo runs. With no card, PageRank is built for the CPU alone, unless `make` has built it already.
demo: build-packages demo-programs
	@scripts/demo $(BUILD) "$$EVENTS"

demo-programs:
	@$(call configure,OFF)
	@pagerank=toolkits_pagerank folder=bin; \
	  [ -e $(BUILD)/bin/toolkits/pagerank ] || nvidia-smi -L >/dev/null 2>&1 || pagerank=cpu_pagerank folder=cpu; \
	  $(build) --target $$pagerank datasets_generate preprocess_github && cp -f $(BUILD)/$$folder/toolkits/pagerank toolkits/
	@for program in datasets/generate preprocess/github; do cp -f $(BUILD)/bin/$$program $$program || exit; done

test-build:
	@scripts/install-packages build test package --optional slurm
	@scripts/python-environment $(BUILD) pytest networkx igraph numpy scipy pandas pyarrow duckdb playwright \
	  nanobind hypothesis polars matplotlib mpi4py mypy
	@$(call configure,ON)
	@$(build)

test: test-build
	@$(ctest) --label-exclude '^long$$'

test-all: test-build
	@scripts/install-packages --optional variants
	@$(ctest)

bundle:
	@scripts/install-packages build test
	@$(call configure,ON)
	@$(build) --target gpu_bundle

lint:
	@scripts/install-packages build test lint
	@scripts/python-environment $(BUILD) pyarrow nanobind numpy
	@$(call configure,ON)
	@cmake $(BUILD) >/dev/null
	@scripts/lint $(BUILD) $(JOBS)

format:
	@scripts/lint $(BUILD) --format

clean:
	@[ ! -e $(BUILD) ] || [ -e $(BUILD)/CMakeCache.txt ] || { echo "$(BUILD) is not a build folder" >&2; exit 1; }
	@for program in $(PROGRAM_FOLDERS:%=$(BUILD)/bin/%/*); do \
	  [ ! -e "$$program" ] || rm -f "$${program#$(BUILD)/bin/}"; done
	@rm -rf $(BUILD) spark/alhena-spark.jar toolkits/pagerank

help:
	@echo 'make                    build the programs into toolkits/, preprocess/ and datasets/; installs nothing'
	@echo 'make toolkits/pagerank  build one program'
	@echo 'make install            install the programs, man pages and library under PREFIX (/usr/local)'
	@echo 'make package            put a .deb and a tarball in build/packages'
	@echo 'make parquet            let the programs read and write Parquet and Arrow; fetches pyarrow into build/python'
	@echo 'make wheel              put a wheel that needs nothing on the machine, and the source distribution, in build/wheels'
	@echo 'make spark              build spark/alhena-spark.jar; needs a JDK, and fetches Spark unless SPARK_HOME is set'
	@echo 'make spark-test         test that jar on a Spark of two executors'
	@echo 'make demo               rank the repositories of a generated GitHub log; EVENTS=path takes a real one'
	@echo 'make test               run the tests, except the long ones'
	@echo 'make test-all           run every test'
	@echo 'make bundle             put the programs, an MPI runtime and gpu-check in build/bundle, for a GPU host'
	@echo 'make lint               check formatting, and run clang-tidy and shellcheck'
	@echo 'make format             reformat the sources'
	@echo 'make clean              remove the build folder and the programs'
	@echo
	@echo 'On Debian and Ubuntu, package, wheel, spark, demo, bundle, lint and the tests first install the packages that they lack.'
	@echo 'Settings: INSTALL_PACKAGES=no, BUILD=folder, PREFIX=folder, JOBS=N, WERROR=ON, CMAKE_OPTIONS=-DALHENA_CUDA=OFF'
