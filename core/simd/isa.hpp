#pragma once

#include <string_view>
#include <vector>

namespace cellarium::simd {

/// The instruction sets that kernels are built for. Avx512 means Ice Lake, Zen 4 or later (VBMI2).
enum class Isa { Sse2, Avx2, Avx512, Neon };

/// "sse2", "avx2", "avx512" or "neon".
std::string_view nameOf(Isa isa);

/// The sets that this processor can run, slowest first. Never empty.
std::vector<Isa> usableIsas();
Isa bestIsa();

/// Throws a SettingError, which lists the usable sets, for any other name.
Isa parseIsa(std::string_view name);

} // namespace cellarium::simd
