#pragma once

#include <cstdint>

#ifndef __aarch64__
#include <xmmintrin.h>
#endif

namespace cellarium::equations {

/// While it lives, this thread takes floats below 1.2e-38 for 0. A field that decays passes through those,
/// and on many processors each costs a hundred cycles.
class SubnormalsAsZero {
public:
    SubnormalsAsZero() { setMode(before_ | flags); }
    ~SubnormalsAsZero() { setMode(before_); }
    SubnormalsAsZero(const SubnormalsAsZero&) = delete;
    SubnormalsAsZero& operator=(const SubnormalsAsZero&) = delete;

private:
#ifdef __aarch64__
    static constexpr std::uint64_t flags = 1 << 24;
    static std::uint64_t mode() {
        std::uint64_t bits = 0;
        asm volatile("mrs %0, fpcr" : "=r"(bits));
        return bits;
    }
    static void setMode(std::uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits) : "memory"); }
#else
    static constexpr std::uint64_t flags = 0x8040; ///< For results, and for operands.
    static std::uint64_t mode() { return _mm_getcsr(); }
    static void setMode(std::uint64_t bits) { _mm_setcsr(static_cast<unsigned>(bits)); }
#endif

    std::uint64_t before_ = mode();
};

} // namespace cellarium::equations
