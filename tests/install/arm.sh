#!/usr/bin/env bash
# Builds the command line for 64-bit Arm, and checks under QEMU that it gives the same results as this machine's.
# It needs Debian with g++-aarch64-linux-gnu, qemu-user and jq, and `./run build` first.
#   arm.sh FOLDER    such as: /var/tmp/arm
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$(realpath -m "$1")
system=$folder/system

# Arm's libraries are only unpacked, by an apt that keeps its state in the folder. Nothing is installed.
if [[ ! -d $system ]]; then
    mkdir -p "$folder"/{lists,cache/archives}/partial
    touch "$folder/status"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::status="$folder/status"
        -o Dir::State::lists="$folder/lists" -o Dir::Cache="$folder/cache" -o Debug::NoLocking=1)
    "${apt[@]}" update
    "${apt[@]}" install -y --download-only --no-install-recommends libc6-dev libtbb-dev libxsimd-dev xtl-dev \
        libboost-dev libfmt-dev robin-map-dev libcli11-dev nlohmann-json3-dev libtomlplusplus-dev zlib1g-dev \
        libzstd-dev libpng-dev libnetcdf-dev libzip-dev libssl-dev libcairo2-dev libgdal-dev llvm-19-dev libsleef-dev
    for package in "$folder"/cache/archives/*.deb; do
        dpkg --extract "$package" "$system"
    done
    # An absolute link would lead out of the unpacked system.
    find "$system" -type l -lname '/*' -exec sh -c 'ln -sfn "$0$(readlink "$1")" "$1"' "$system" {} \;
fi

libraries=$system/usr/lib/aarch64-linux-gnu
export PKG_CONFIG_SYSROOT_DIR=$system PKG_CONFIG_LIBDIR=$libraries/pkgconfig:$system/usr/share/pkgconfig
cmake -S "$root" -B "$folder/build" -G Ninja --log-level=WARNING -DCELLARIUM_GUI=OFF -DCELLARIUM_WERROR=ON \
    -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_SYSROOT="$system" \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ \
    -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER \
    -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$libraries:$system/lib/aarch64-linux-gnu"
cmake --build "$folder/build" --parallel "$(nproc)" --target cellarium-cli

# compare ARGUMENTS: runs both programs, and fails unless all but the timing and the instruction set is the same.
compare() {
    local lasting='del(.seconds, .isa)'
    echo "cellarium-cli $*"
    "$root/build/bin/cellarium-cli" "$@" --json | jq "$lasting" >"$folder/here.json"
    qemu-aarch64 -L "$system" "$folder/build/bin/cellarium-cli" "$@" --json | jq "$lasting" >"$folder/arm.json"
    diff "$folder/here.json" "$folder/arm.json"
}

for rule in B3/S23 B36/S23 B2n34ek/S234it /2/3 R5,C0,M1,S34..58,B34..45,NM; do
    compare life --rule "$rule" --steps 500
done
compare life "$root/data/patterns/methuselahs/acorn.rle" --steps 2^40
compare search --seed arm --soups 2000
compare desert --preset evolving --width 128 --height 128 --steps 500
compare heat --steps 100
compare equations --steps 100
compare "$root/data/scenarios/lenia.toml" --steps 20
echo "Arm gives the same results."
