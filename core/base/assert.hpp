#pragma once

#include <source_location>

namespace cellarium {

/// Throws a std::logic_error that names the condition and its place in the source.
[[noreturn]] void failAssertion(const char* condition,
                                std::source_location place = std::source_location::current());

} // namespace cellarium

/// States an invariant. It is checked in every build, so it belongs outside kernels and inner loops. A
/// failure throws, which lets the window keep its other worlds and a program that uses the library go on.
#define CELLARIUM_ASSERT(condition) ((condition) ? void() : ::cellarium::failAssertion(#condition))
