#include "io/world_kinds.hpp"

#include "base/text.hpp"
#include "desert/kind.hpp"
#include "equations/kind.hpp"
#include "heat/kind.hpp"
#include "life/life_world.hpp"

#include <array>
#include <fmt/format.h>

namespace cellarium::io {

std::span<const WorldKind* const> worldKinds() {
    static const std::array kinds{&life::kind(), &desert::kind(), &heat::kind(), &equations::kind()};
    return kinds;
}

const WorldKind& worldKindNamed(std::string_view name) {
    for (const WorldKind* kind : worldKinds()) {
        if (kind->name == lowerCase(trimmed(name))) {
            return *kind;
        }
    }
    throw SettingError(fmt::format("there is no world {}; the worlds are {}", excerpt(name),
                                   joined(worldKinds(), ", ", &WorldKind::name)));
}

} // namespace cellarium::io
