#include "base/assert.hpp"

#include <filesystem>
#include <fmt/format.h>
#include <stdexcept>

namespace cellarium {

void failAssertion(const char* condition, std::source_location place) {
    throw std::logic_error(fmt::format("a fault in Cellarium: {} does not hold at {}:{}", condition,
                                       std::filesystem::path(place.file_name()).filename().string(),
                                       place.line()));
}

} // namespace cellarium
