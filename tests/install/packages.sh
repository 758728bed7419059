#!/usr/bin/env bash
# Tries what `./run package conda VERSION` has built, on a system that holds glibc 2.28 and nothing else. It needs
# micromamba and xvfb-run, and no root.
#   packages.sh VERSION FOLDER    such as: 3.11 /var/tmp/packages
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
channel=$root/build/packages
version=$1
folder=$(realpath -m "$2")

export CONDA_OVERRIDE_GLIBC=2.28
# conda create|install ENVIRONMENT PACKAGE...
conda() {
    micromamba "$1" --yes --quiet --prefix "$folder/$2" --override-channels -c "$channel" -c conda-forge "${@:3}"
}

# inside ENVIRONMENT COMMAND...: of this machine, the command sees only that environment, a folder to work in,
# and the display.
inside() {
    "$folder/system/bin/bwrap" --ro-bind "$folder"/system/*-conda-linux-gnu/sysroot/lib64 /lib64 \
        --proc /proc --dev /dev --ro-bind-try /tmp/.X11-unix /tmp/.X11-unix --ro-bind "$folder/$1" "$folder/$1" \
        --bind "$folder/work" /work --chdir /work --clearenv --setenv HOME /work --setenv DISPLAY "${DISPLAY:-}" \
        --setenv PATH "$folder/$1/bin" --setenv PROJ_DATA "$folder/$1/share/proj" --die-with-parent "${@:2}"
}

# refused PACKAGE CODE: the wheel must refuse this Python code, and say what to install.
refused() {
    local answer
    ! answer=$(inside wheel python -c "import cellarium; $2" 2>&1) || { echo "Not refused: $2"; exit 1; }
    grep "install $1" <<<"$answer"
}

[[ -n ${DISPLAY:-} ]] || exec xvfb-run --auto-servernum --server-args='-ac -screen 0 1440x900x24' "$0" "$@"
rm -rf "$folder"/{conda,wheel,work}
mkdir -p "$folder/work"
cp "$root/tests/install/each_world.py" "$folder/work"
awk '/^```$/ && found { exit } found; /^```python/ { found = 1 }' "$root/docs/python.md" >"$folder/work/first_example.py"
[[ -d $folder/system ]] || conda create system sysroot_linux-64=2.28 bubblewrap

echo "The conda package"
conda create conda cellarium python="$version"
inside conda python -c 'import os; print(os.confstr("CS_GNU_LIBC_VERSION"))' | grep -x 'glibc 2.28'
for world in life heat equations; do
    inside conda cellarium-cli $world --steps 20 --legend --out $world.png >/dev/null
done
inside conda cellarium-cli desert --steps 20 --out land.tif --out land.nc >/dev/null
inside conda python each_world.py | tee "$folder/conda.txt"
inside conda python first_example.py
inside conda python -c 'import xarray; xarray.open_dataset("land.nc").water.load()'
inside conda python -c 'import cellarium, time
windows = [kind().show() for kind in (cellarium.Life, cellarium.Desert, cellarium.Heat, cellarium.Equations)]
time.sleep(10)
ended = [window.poll() for window in windows]
for window in windows:
    window.kill()
assert ended == [None] * 4, ended'

echo "The same terrain, once rioxarray has brought another GDAL"
terrain='import cellarium; print(cellarium.Desert(terrain="land.tif", relief=100).checksum)'
expected=$(inside conda python -c "$terrain")
conda install conda rioxarray 'libgdal-core<3.12'
inside conda python -c "import rioxarray; $terrain" | grep -x "$expected"

echo "The wheel, with only Python and NumPy"
conda create wheel python="$version" numpy pip
"$folder/wheel/bin/python" -m pip install --quiet --no-deps --no-index --find-links "$channel/wheels" cellarium
inside wheel python each_world.py | diff - "$folder/conda.txt"
refused libgdal-core "$terrain"
refused libnetcdf 'cellarium.Desert(terrain="land.nc")'
conda install wheel libgdal-core
inside wheel python -c "$terrain" | grep -x "$expected"
echo "Both packages work with glibc 2.28."
