# Everything that ./run, ./run test and pip need, from conda-forge: for systems other than Debian and Ubuntu,
# for old ones, and for machines where you are not root. See docs/installing.md.
name: cellarium
channels: [conda-forge, nodefaults]
dependencies:
  # The programs and the library
  - cxx-compiler
  - c-compiler
  - cmake
  - ninja
  - make
  - tbb-devel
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
  - libnetcdf
  - libzip
  - openssl
  - cairo
  - libgdal-core
  - libgdal-netcdf
  - llvmdev
  - sleef
  - ffmpeg
  # The window
  - qt6-main
  - libgl-devel
  - fonts-conda-forge
  # The Python package
  - python
  - pip
  - scikit-build-core
  - pybind11
  - numpy
  - pillow
  - xarray
  - matplotlib-base
  # The tests and the benchmarks
  - gtest
  - gmock
  - benchmark
  - pytest
  - distributed
  - netcdf4
  - rioxarray
