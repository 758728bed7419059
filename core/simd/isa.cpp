#include "simd/isa.hpp"

#include "base/text.hpp"

#include <cellarium/error.hpp>

#include <array>
#include <fmt/format.h>

namespace cellarium::simd {

std::string_view nameOf(Isa isa) {
    constexpr std::array<std::string_view, 4> names{"sse2", "avx2", "avx512", "neon"};
    return names.at(static_cast<std::size_t>(isa));
}

// xsimd 8's own detection is wrong on some processors, so ask the compiler's runtime.
std::vector<Isa> usableIsas() {
#ifdef __aarch64__
    return {Isa::Neon};
#else
    if (!(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
          __builtin_cpu_supports("popcnt"))) {
        return {Isa::Sse2};
    }
    if (!(__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512cd") &&
          __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
          __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512ifma") &&
          __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
          __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512bitalg"))) {
        return {Isa::Sse2, Isa::Avx2};
    }
    return {Isa::Sse2, Isa::Avx2, Isa::Avx512};
#endif
}

Isa bestIsa() {
    static const Isa best = usableIsas().back();
    return best;
}

Isa parseIsa(std::string_view name) {
    for (const Isa isa : usableIsas()) {
        if (nameOf(isa) == lowerCase(name)) {
            return isa;
        }
    }
    throw SettingError(fmt::format("isa must be one that this processor runs ({}), not {}",
                                   joined(usableIsas(), ", ", nameOf), excerpt(name)));
}

} // namespace cellarium::simd
