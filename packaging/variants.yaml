# The versions that recipe.yaml is built with. The wheel is built with the same.
c_compiler_version: ["14"]
cxx_compiler_version: ["14"]
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"] # The glibc of RHEL 8, and of manylinux_2_28.
llvmdev: ["22"]
