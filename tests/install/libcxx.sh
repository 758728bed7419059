#!/usr/bin/env bash
# Builds the core and the command line with clang and libc++, as macOS would, and runs some suites of tests. It needs
# micromamba, and GoogleTest's sources from Debian's libgtest-dev.
#   libcxx.sh FOLDER [SUITE...]    such as: /var/tmp/libcxx base heat
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$(realpath -m "$1")
suites=("${@:2}")
((${#suites[@]})) || suites=(base library)

libraries=$folder/libraries
if [[ ! -d $libraries ]]; then
    micromamba create --yes --quiet --prefix "$libraries" --file "$root/environment.yml" clangxx=22 libcxx-devel=22
    micromamba remove --yes --quiet --prefix "$libraries" --force gtest gmock # Their headers would hide ours.
fi

# conda-forge's compiled C++ libraries go with libstdc++. So fmt is taken from its headers, GoogleTest is built here,
# and plain threads stand in for oneTBB's. Only the kernels are optimised.
build() {
    cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING --no-warn-unused-cli -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_C_COMPILER="$libraries/bin/clang" -DCMAKE_CXX_COMPILER="$libraries/bin/clang++" \
        -DCMAKE_CXX_FLAGS="-stdlib=libc++ -DFMT_HEADER_ONLY -DCELLARIUM_PLAIN_THREADS" \
        -DCMAKE_PREFIX_PATH="$folder/gtest;$libraries" -DCMAKE_INSTALL_PREFIX="$folder/gtest" -DBUILD_GMOCK=OFF \
        -DCELLARIUM_GUI=OFF -DCELLARIUM_TESTS=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
    cmake --build "$2" --parallel "$(nproc)" --target "${@:3}" -- -k 0
}
build /usr/src/googletest "$folder/gtest/build" install
build "$root" "$folder/build" cellarium-cli "${suites[@]/#/test_}"
ctest --test-dir "$folder/build" --output-on-failure -R "^($(IFS='|' && echo "${suites[*]}"))$"
