#!/usr/bin/env bash
# Builds the manylinux_2_28 wheel. build.sh runs it in the conda package's sources and environment.
#   wheel.sh FOLDER
# The wheel holds all that the four worlds need. GDAL, libnetcdf and Cairo are left to the user's system.
set -euo pipefail

bundle=$PWD/bundle
rm -rf "$bundle" unrepaired
mkdir -p "$bundle/licenses"

# The system's libstdc++ may be too old, so ours is linked in. Neither file exports its symbols, which must
# not meet those of the system's.
export LDFLAGS="$LDFLAGS -static-libstdc++"

# Of LLVM, only what the functions that we call can reach: a fifth of the whole.
llvm_config=$PREFIX/bin/llvm-config
functions=($(grep -rohP '(?<=CELLARIUM_LLVM\()LLVM\w+' core/equations | sort -u)
    LLVMInitializeX86{TargetInfo,Target,TargetMC,AsmPrinter})
echo "{ global: ${functions[*]/%/;} local: *; };" >llvm.map
"$CXX" -shared -s -o "$bundle/libLLVM-$("$llvm_config" --version | cut -d. -f1).so" $LDFLAGS \
    -Wl,--version-script=llvm.map -Wl,--no-undefined "${functions[@]/#/-Wl,--require-defined=}" \
    $("$llvm_config" --link-static --libs orcjit irreader x86codegen) -lz -lzstd -ldl -lrt -pthread
cp -L "$PREFIX/lib/libsleef.so.3" "$bundle"

# The licences of what is linked in, bundled above, or added by auditwheel.
for package in llvmdev sleef tbb fmt libpng zstd libzip bzip2 openssl \
    xsimd libboost-headers tsl_robin_map nlohmann_json tomlplusplus pybind11; do
    unpacked=$(grep -oP '"extracted_package_dir": *"\K[^"]+' "$PREFIX/conda-meta/$package"-[0-9]*.json)
    cp -r "$unpacked/info/licenses" "$bundle/licenses/$package"
done

CMAKE_GENERATOR=Ninja "$PYTHON" -m pip wheel . --no-build-isolation --no-deps --no-index --wheel-dir unrepaired \
    -C build-dir=build-wheel -C cmake.define.CELLARIUM_BUNDLE="$bundle" -C build.tool-args=-j"$CPU_COUNT"
LD_LIBRARY_PATH=$PREFIX/lib auditwheel repair --plat manylinux_2_28_x86_64 --only-plat --wheel-dir "$1" unrepaired/*.whl
