#include "life/analysis/identify.hpp"

namespace cellarium::life {
namespace {

Findings findIdentity(const World& world, Progress& progress) {
    const Identity found = identify(asLife(world), std::nullopt, progress);
    const auto orNull = [](bool known, Findings::Value value) {
        return known ? std::move(value) : Findings::Value();
    };
    const std::vector<ReadingValue> displacement{BigInt(found.displacement.x), BigInt(found.displacement.y)};
    return {found.summary() + '\n' + (found.apgcode.empty() ? "" : "apgcode: " + found.apgcode + '\n'),
            {{"kind", std::string(nameOf(found.kind))},
             {"period", orNull(found.period > 0, BigInt(found.period))},
             {"displacement", orNull(found.period > 0, displacement)},
             {"speed", orNull(!found.speed.empty(), found.speed)},
             {"apgcode", orNull(!found.apgcode.empty(), found.apgcode)},
             {"settles_after", orNull(found.kind != ObjectKind::Unknown, BigInt(found.settlesAfter))},
             {"searched", BigInt(found.searched)}}};
}

} // namespace

WorldCommand identifyCommand() {
    return {"identify", "Says whether a Life pattern dies out, stands still, oscillates or travels.",
            "Searching", findIdentity};
}

} // namespace cellarium::life
