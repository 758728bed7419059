#!/usr/bin/env bash
# Builds the conda package and the wheel, for each of these versions of Python. Everything that it needs comes
# from conda-forge, and stays in FOLDER. That becomes a conda channel, with the wheels in FOLDER/wheels.
#   build.sh FOLDER VERSION...    such as: build/packages 3.11 3.13
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
folder=$(realpath -m "$1")

tools=$folder/tools
[[ -x $tools/bin/rattler-build ]] || micromamba create --yes --quiet --prefix "$tools" \
    --override-channels --channel conda-forge rattler-build=0.63 auditwheel patchelf ccache
export PATH=$PATH:$tools/bin

CELLARIUM_VERSION=$(sed -n 's/^project(Cellarium VERSION \([0-9.]*\).*/\1/p' "$here/../CMakeLists.txt")
# The channel's index and users' caches know a package by its name, so each build needs a new one.
CELLARIUM_BUILD=$(date +%s)
export CELLARIUM_VERSION CELLARIUM_BUILD
unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CMAKE_ARGS CMAKE_PREFIX_PATH PYTHONPATH # Of an active environment.
export CONDA_OVERRIDE_GLIBC=2.28 # So that nothing is chosen that needs a later one.
# All builds have the same paths and flags, so the core is compiled once for both packages and every Python.
export CMAKE_CXX_COMPILER_LAUNCHER=$tools/bin/ccache CCACHE_DIR=$folder/ccache CCACHE_BASEDIR=$folder \
    CCACHE_NOHASHDIR=1 CCACHE_COMPILERCHECK=content \
    CCACHE_SLOPPINESS=include_file_ctime,include_file_mtime,pch_defines,time_macros

for version in "${@:2}"; do
    rm -rf "$folder/bld"
    "$tools/bin/rattler-build" build --recipe "$here/recipe.yaml" --variant python="$version" --channel conda-forge \
        --output-dir "$folder" --no-build-id --keep-build --env-isolation none --log-style plain \
        --package-format conda:9
    (
        cd "$folder/bld/rattler-build_cellarium/work"
        set +eu # The activation scripts are not written for these.
        source build_env.sh >/dev/null
        "$here/wheel.sh" "$folder/wheels"
    )
done
chmod a+r "$folder"/linux-*/*.conda # rattler-build leaves them private.
ls -sh "$folder"/linux-*/*.conda "$folder"/wheels/*.whl
