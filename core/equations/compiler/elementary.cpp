#include "equations/compiler/elementary.hpp"

#include "base/lazy_library.hpp"

#include <fmt/format.h>

namespace cellarium::equations {

double elementary(Elementary function, double first, double second) {
    static const auto addresses = [] {
        std::array<void*, elementaryNames.size()> all{};
        for (std::size_t index = 0; index < all.size(); ++index) {
            all[index] =
                lazySymbol(LazyLibrary::Sleef,
                           fmt::format("Sleef_cinz_{}d1_{}purec", elementaryNames[index],
                                       static_cast<Elementary>(index) == Elementary::Fmod ? "" : "u10"));
        }
        return all;
    }();
    void* address = addresses[static_cast<std::size_t>(function)];
    return function >= Elementary::Atan2
               ? reinterpret_cast<double (*)(double, double)>(address)(first, second)
               : reinterpret_cast<double (*)(double)>(address)(first);
}

void* vectorFunction(Elementary function, simd::Isa isa) {
    using enum Elementary;
    constexpr std::array builds{"sse2", "avx", "avx512fnofma", "advsimdnofma"}; // By Isa.
    // The quick sinh and cosh overflow too soon, and the others have no quick form. fmod is exact.
    const bool isQuick =
        function != Exp && function != Pow && function != Erf && function != Sinh && function != Cosh;
    return lazySymbol(LazyLibrary::Sleef,
                      fmt::format("Sleef_cinz_{}f{}_{}{}",
                                  elementaryNames[static_cast<std::size_t>(function)], lanesOf(isa),
                                  function == Fmod ? ""
                                  : isQuick        ? "u35"
                                                   : "u10",
                                  builds[static_cast<std::size_t>(isa)]));
}

int lanesOf(simd::Isa isa) {
    return isa == simd::Isa::Avx512 ? 16 : isa == simd::Isa::Avx2 ? 8 : 4;
}

} // namespace cellarium::equations
