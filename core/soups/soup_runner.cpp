#include "soups/soup_runner.hpp"

#include "base/hash.hpp"

namespace cellarium::soups {
namespace {

// These are in steps of the field.
constexpr std::int64_t shipSearchInterval = 4;
constexpr std::int64_t repeatInterval = 30; ///< 240 generations: a multiple of all the usual periods.
constexpr std::int64_t mostSteps = 8000;

/// The field, and the caches at their fullest.
constexpr double bytesOfRunner = 12 << 20;

} // namespace

SoupRunner::SoupRunner(life::Rule rule, const Machine& machine)
    : rule_(std::move(rule)),
      machine_{machine.isa, Workers(1), machine.memory},
      booking_(machine.memory, bytesOfRunner, "A thread of this search"),
      separator_(rule_),
      field_(rule_, machine.isa),
      ships_(field_, separator_) {}

const SoupRunner::Ash& SoupRunner::run(std::span<const Point> soup, const Progress& progress) {
    ash_.objects.clear();
    ash_.lifespan = ash_.population = step_ = 0;
    field_.clear();
    ships_.clear();
    if (soup.empty()) {
        return ash_;
    }
    const auto [left, right] = std::ranges::minmax(soup, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(soup, {}, &Point::y);
    // In the middle of a strip, so that a small soup wakes only that one.
    const Point offset{stripWidth * (stripCount + 1) / 2 - (left.x + right.x + 1) / 2,
                       fieldRows / 2 - (top.y + bottom.y + 1) / 2};
    const Rect bounds =
        Rect::between(left.x + offset.x, top.y + offset.y, right.x + 1 + offset.x, bottom.y + 1 + offset.y);
    CellList rest;
    if (Field::room.contains(bounds)) {
        field_.add(soup, offset, bounds);
        const Ending ending = stepUntilSettled(progress);
        if (ending == Ending::Sleeps) {
            countSleepingField(progress);
        }
        if (ending == Ending::Sleeps ||
            (ending == Ending::Repeats &&
             countCells(field_.cells(), repeatInterval * generationsPerStep, progress))) {
            for (const Ships::Ship& ship : ships_.all()) {
                ash_.population += std::popcount(ship.kind->bits);
                for (const std::string& code : ship.kind->codes) {
                    ash_.objects.push_back(idOf(code));
                }
            }
            return ash_;
        }
        rest = field_.cells();
        std::ranges::copy(ships_.cellsAt(step_), std::back_inserter(rest));
    } else {
        rest.assign(soup.begin(), soup.end());
    }
    countByFate(rest, progress);
    return ash_;
}

bool SoupRunner::lookAfterShips() {
    if (step_ >= ships_.nextCheck() && !ships_.check(step_)) {
        return false;
    }
    const bool atEdge = field_.hasCellsOutsideRoom();
    if (atEdge || (step_ % shipSearchInterval == 0 && step_ > 0)) {
        ships_.takeOut(atEdge ? Field::Where::AllActivity : Field::Where::LoneActivity, step_);
    }
    return (step_ < ships_.nextCheck() || ships_.check(step_)) && !(atEdge && field_.hasCellsOutsideRoom());
}

SoupRunner::Ending SoupRunner::stepUntilSettled(const Progress& progress) {
    std::uint64_t activity = 0; // These two are as they were at the last look for a repeat.
    CellList cells;
    while (step_ < mostSteps && lookAfterShips()) {
        if (field_.sleeps()) {
            if (ships_.haveEscaped(step_)) {
                return Ending::Sleeps;
            }
            step_ = ships_.nextCheck();
            continue;
        }
        if (step_ % repeatInterval == 0) {
            progress.throwIfCancelled();
            const bool looksAlike =
                std::exchange(activity, field_.hashOfActivity()) == field_.hashOfActivity();
            const CellList before = std::exchange(cells, looksAlike ? field_.cells() : CellList());
            if (looksAlike && cells == before && ships_.haveEscaped(step_)) {
                return Ending::Repeats;
            }
            ash_.lifespan = looksAlike ? ash_.lifespan : step_ * generationsPerStep;
        }
        field_.step();
        ++step_;
        ash_.lifespan = field_.sleeps() ? step_ * generationsPerStep : ash_.lifespan;
    }
    return Ending::Escapes;
}

SoupRunner::ObjectId SoupRunner::idOf(const std::string& code) {
    const auto [entry, isNew] =
        ids_.try_emplace(code.empty() ? life::pathological : code, static_cast<ObjectId>(codes_.size()));
    if (isNew) {
        codes_.push_back(entry->first);
    }
    return entry->second;
}

std::optional<SoupRunner::ObjectId> SoupRunner::objectOf(const Patch& island) {
    KnownIsland& known = known_[scramble(island.even + 3 * island.odd) % known_.size()];
    if (known.even != island.even || known.odd != island.odd) {
        known = {island.even, island.odd};
        const CellList even = cellsOfBits(island.even, {});
        const CellList odd = cellsOfBits(island.odd, {});
        if (separator_.rule().next(even, 0) == odd && separator_.rule().next(odd, 1) == even) {
            const auto objects = separator_.objectsIn(even, 2, 2, Progress());
            known.object = objects.size() == 1 ? std::optional(idOf(objects.front().code)) : std::nullopt;
        }
    }
    return known.object;
}

void SoupRunner::countSleepingField(const Progress& progress) {
    bool allKnown = field_.takeIslands(islands_);
    for (const Patch& island : islands_) {
        const std::optional<ObjectId> object = objectOf(island);
        allKnown = allKnown && object;
        ash_.objects.push_back(object.value_or(0));
        ash_.population += std::popcount(island.even);
    }
    if (!allKnown) { // An island that needs another to hold it may have its help from any of them.
        for (const Patch& island : islands_) {
            field_.toggle(island);
        }
        countCells(field_.cells(), 2, progress);
    }
}

bool SoupRunner::countCells(const CellList& cells, std::int64_t period, const Progress& progress) {
    const std::vector<life::FoundObject> objects = separator_.objectsIn(cells, period, period, progress);
    ash_.population = std::ssize(cells);
    ash_.objects.resize(objects.size());
    std::ranges::transform(objects, ash_.objects.begin(),
                           [this](const auto& object) { return idOf(object.code); });
    return std::ranges::count(objects, "", &life::FoundObject::code) == 0;
}

void SoupRunner::countByFate(const CellList& cells, const Progress& progress) {
    Progress quiet = progress.quietPart();
    const life::Fate fate =
        life::fateOf({life::shapeOf(cells, machine_.memory), rule_}, separator_, machine_, quiet);
    const bool settles = fate.outcome == life::Fate::Outcome::Settles; // What grows sets no records.
    ash_.lifespan = settles ? step_ * generationsPerStep + fate.after : 0;
    ash_.population = settles ? fate.leastPopulation : 0;
    ash_.objects.clear();
    for (const auto& [code, count] : fate.census) {
        ash_.objects.insert(ash_.objects.end(), count, idOf(code));
    }
}

} // namespace cellarium::soups
