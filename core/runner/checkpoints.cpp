#include "runner/checkpoints.hpp"

#include <algorithm>
#include <limits>

namespace cellarium::runner {
namespace {

constexpr Seconds closestSpacing{0.1};
constexpr int workPerCopyTime = 40; ///< So copying takes a fortieth of the time at most.
constexpr std::ptrdiff_t mostSpares = 32;
constexpr std::size_t usualAllowance = std::size_t{384} << 20;
constexpr std::size_t fewestLargeWorlds = 6;

} // namespace

void Checkpoints::consider(const EventPointer& event, const World& world) {
    if (work_ >= nextDue_ && world.memoryUsed() + essentialBytes() <= budget_) {
        copy(event, world, Kind::Spare);
    }
}

void Checkpoints::copy(const EventPointer& event, const World& world, Kind kind) {
    const Instant start = now();
    if (world.memoryUsed() <= budget_) {
        keep(event, world.snapshot(), kind);
    }
    nextDue_ = work_ + std::max(closestSpacing, (now() - start) * workPerCopyTime);
}

void Checkpoints::keep(const EventPointer& event, std::unique_ptr<World> world, Kind kind) {
    const World* known = find(event, world->step());
    if (known == nullptr || known->step() != world->step()) {
        const std::size_t size = world->memoryUsed();
        kept_.push_back({event, std::move(world), size, kind, work_});
    }
}

const World* Checkpoints::find(const EventPointer& event, const BigInt& step) const {
    const World* best = nullptr;
    for (const Checkpoint& checkpoint : kept_) {
        if (checkpoint.event.lock() == event && checkpoint.world->step() <= step &&
            (best == nullptr || checkpoint.world->step() > best->step())) {
            best = checkpoint.world.get();
        }
    }
    return best;
}

void Checkpoints::trim(std::size_t otherBytes) {
    std::erase_if(kept_, [](const Checkpoint& checkpoint) { return checkpoint.event.expired(); });
    while (bytes() + otherBytes > allowance() ||
           std::ranges::count(kept_, Kind::Spare, &Checkpoint::kind) > mostSpares) {
        if (!dropLeastUsefulSpare()) {
            return;
        }
    }
}

bool Checkpoints::dropLeastUsefulSpare() {
    // The loss is the gap that would open, relative to how long ago it lies. The newest goes last.
    auto worst = kept_.end();
    double smallestLoss = std::numeric_limits<double>::infinity();
    for (auto at = kept_.begin(); at != kept_.end(); ++at) {
        const Seconds before = at == kept_.begin() ? Seconds{} : (at - 1)->work;
        const double loss =
            at + 1 == kept_.end() ? 1 : ((at + 1)->work - before) / (work_ - before + frameTime);
        if (at->kind == Kind::Spare && loss < smallestLoss) {
            smallestLoss = loss;
            worst = at;
        }
    }
    if (worst == kept_.end()) {
        return false;
    }
    kept_.erase(worst);
    return true;
}

std::size_t Checkpoints::allowance() const {
    std::size_t wanted = usualAllowance;
    for (const Checkpoint& checkpoint : kept_) {
        wanted = std::max(wanted, checkpoint.bytes * fewestLargeWorlds);
    }
    return std::min(wanted, budget_);
}

std::size_t Checkpoints::bytes() const {
    std::size_t sum = 0;
    for (const Checkpoint& checkpoint : kept_) {
        sum += checkpoint.bytes;
    }
    return sum;
}

std::size_t Checkpoints::essentialBytes() const {
    std::size_t sum = 0;
    for (const Checkpoint& checkpoint : kept_) {
        sum += checkpoint.kind == Kind::Essential && !checkpoint.event.expired() ? checkpoint.bytes : 0;
    }
    return sum;
}

} // namespace cellarium::runner
