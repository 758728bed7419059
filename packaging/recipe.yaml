# The conda package: the window, the command line, the C++ library and Python. `./run package conda` builds it.
package:
  name: cellarium
  version: ${{ env.get("CELLARIUM_VERSION") }}

source:
  path: ..

build:
  number: ${{ env.get("CELLARIUM_BUILD") }}
  script:
    content:
      - >-
        cmake -B build -G Ninja --log-level=WARNING $CMAKE_ARGS -DCELLARIUM_PYTHON=ON
        -DPython_EXECUTABLE="$PYTHON" -DCELLARIUM_PYTHON_FOLDER="${SP_DIR#"$PREFIX"/}"
      - cmake --build build --parallel "$CPU_COUNT"
      - cmake --install build --strip

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake
    - ninja
  host:
    # The last build that asks no more of libstdc++ than manylinux_2_28 allows. conda installs a later one.
    - tbb-devel ==2021.5.0 h924138e_1
    - xsimd
    - libboost-headers
    - fmt
    - tsl_robin_map
    - cli11
    - nlohmann_json
    - tomlplusplus
    - zlib
    - zstd
    - libpng
    - libzip
    - openssl
    - qt6-main
    - libgl-devel
    - python
    - pybind11
    # Only for their headers
    - libgdal-core
    - libnetcdf
    - cairo
    - llvmdev
    # Only for the wheel, which is built in this environment
    - sleef
    - pip
    - scikit-build-core
  # These are found at run time, in any version, so other packages may choose which.
  ignore_run_exports:
    from_package: [libgdal-core, libnetcdf, cairo, llvmdev, sleef]
  run:
    - libgdal-core
    - libgdal-netcdf
    - libnetcdf >=4.7
    - cairo
    - libllvm${{ llvmdev }}
    - sleef >=3.5,<4
    - python
    - numpy
    - pillow
    - xarray
    - netcdf4
    - matplotlib-base

tests:
  - files:
      source: [tests/install/each_world.py]
    script:
      - python tests/install/each_world.py
      - cellarium-cli equations --steps 10
      - QT_QPA_PLATFORM=offscreen cellarium --version

about:
  summary: A workbench for worlds that run on local rules
