#!/usr/bin/env bash
# Builds docs/example outside the checkout and without Qt, as a user of the library would.
#   example.sh installed BUILD   through find_package, from what that build folder installs
#   example.sh fetched           through FetchContent, from the checkout's last commit
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for file in "$root"/docs/example/*; do
    [[ $(<"$root/docs/library.md") == *"$(<"$file")"* ]] || { echo "docs/library.md does not show $file"; exit 1; }
done

if [[ $1 == installed ]]; then
    cmake --install "$2" --prefix "$scratch/installed" >/dev/null
    if nm -DC --defined-only "$scratch"/installed/lib*/libcellarium.so | grep -E ' cellarium::(life|desert|heat|io)::'; then
        echo "The library exports these private symbols."
        exit 1
    fi
    options=(-DCMAKE_PREFIX_PATH="$scratch/installed")
else
    # Not a unity build, unlike the others, so a source that lacks an #include fails here.
    options=(-DCELLARIUM_URL="file://$root")
fi
cp -r "$root/docs/example" "$scratch"
cd "$scratch/example"
cmake -B build --log-level=WARNING --no-warn-unused-cli -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON "${options[@]}"
cmake --build build --parallel "$(nproc)" >/dev/null

printf 'x = 10, y = 1\n10o!\n' >row.rle
expected=$(PATH=$PATH:/usr/games bgolly -m 1000 row.rle | sed -n 's/^1,000: //p')
population=$(build/example)
echo "The $1 library counts $population cells, and bgolly $expected."
[[ $population == "$expected" && -s row.png ]]
