#include "benchmark/limit_kernels.hpp"
#include "simd/bits.hpp"

namespace cellarium {
namespace {

/// As many independent chains as the registers hold, so that no pipe waits for a result.
constexpr int chains = simd::thisIsa == simd::Isa::Avx512 || simd::thisIsa == simd::Isa::Neon ? 28 : 14;

/// Keeps the value in a register and hides it from the optimiser, at no cost.
template <class Register>
[[gnu::always_inline]] inline void pin(Register& value) {
#ifdef __aarch64__
    asm volatile("" : "+w"(value));
#else
    asm volatile("" : "+v"(value));
#endif
}

/// The chains are parameters, not an array, which the compiler would keep in memory.
template <class V, class Operation, class... Chain>
void runChains(std::int64_t rounds, V operand, Operation operation, Chain... values) {
    typename V::register_type constant = operand;
    if constexpr (sizeof...(Chain) < chains) {
        runChains(rounds, operand, operation, constant, values...);
    } else {
        pin(constant);
        for (std::int64_t round = 0; round < rounds; ++round) {
            int chain = 0;
            ((values = operation(chain++, V(values), V(constant)), pin(values)), ...);
        }
    }
}

double runLogic(std::int64_t rounds) {
    runChains(rounds, simd::Words(0x5555), [](int, simd::Words a, simd::Words b) {
        if constexpr (simd::thisIsa == simd::Isa::Avx512) {
            return simd::gate(a, b, b, [](auto x, auto y, auto z) { return x ^ (y & z); });
        }
        return a ^ b;
    });
    return static_cast<double>(rounds) * chains * simd::wordLanes * 64;
}

double runFloats(std::int64_t rounds) {
    using Floats = simd::Vector<float>;
    runChains(rounds, Floats(1.0F),
              [](int chain, Floats a, Floats b) { return chain % 2 == 0 ? a + b : a * b; });
    return static_cast<double>(rounds) * chains * Floats::size;
}

} // namespace
} // namespace cellarium

CELLARIUM_DEFINE_KERNELS(cellarium::LimitKernels,
                         {.logic = cellarium::runLogic, .floats = cellarium::runFloats})
