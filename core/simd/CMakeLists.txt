cellarium_module(simd cellarium_base)
