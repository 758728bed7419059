#include "heat/steadiness.hpp"

#include "heat/heat_world.hpp"

#include <cmath>

namespace cellarium::heat {
namespace {

bool isWithin(float tolerance, const Temperatures& before, const Body& body, const Progress& progress) {
    const auto [width, height, depth] = body.size();
    const auto isClose = [=](float then, float now) { return std::abs(now - then) < tolerance; };
    for (int z = 0; z < depth; ++z) {
        progress.throwIfCancelled();
        for (int y = 0; y < height; ++y) {
            if (!std::equal(before.row(y, z), before.row(y, z) + width, body.temperatures().row(y, z),
                            isClose)) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

Watch watchForBalance() {
    struct Look {
        Triple size;
        BigInt step;
        std::int64_t stored;
        Temperatures temperatures;
    };
    return [before = std::shared_ptr<const Look>()](const World& world,
                                                    Progress& progress) mutable -> BigInt {
        const Body& body = dynamic_cast<const HeatWorld&>(world).state();
        const std::int64_t stored = body.totals(world.machine(), progress).quanta;
        if (before && before->size == body.size() && isWithin(1e-5F, before->temperatures, body, progress)) {
            const BigInt keptInAStep =
                BigInt(std::abs(stored - before->stored)) / (world.step() - before->step);
            if (const Power power = body.power(world.machine());
                keptInAStep <= std::max(power.in, power.out) / 1000) {
                return 0;
            }
        }
        before.reset();
        before = std::make_shared<const Look>(Look{
            body.size(), world.step(), stored, body.temperatures().copy(world.machine().memory, progress)});
        return std::max<BigInt>(world.step() / 10'000, 1) * 100;
    };
}

} // namespace cellarium::heat
