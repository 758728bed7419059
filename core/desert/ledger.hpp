#pragma once

#include "desert/model.hpp"

namespace cellarium::desert {

/// The books of one conserved stuff, in quanta.
struct Account {
    std::int64_t initial = 0;
    std::int64_t in = 0;
    std::int64_t out = 0;
    bool operator==(const Account&) const = default;

    /// By how much the cells hold more than the books say. Anything but 0 is a fault in the step.
    [[nodiscard]] std::int64_t error(std::int64_t stored) const { return stored - (initial + in - out); }
    void book(std::int64_t change) { (change > 0 ? in : out) += change > 0 ? change : -change; }
};

/// Everything that has entered or left the world.
struct Ledger {
    Account water;
    Account matter; ///< Minerals, dissolved matter, organics and life together.
    bool operator==(const Ledger&) const = default;

    void book(const Flows& flows) {
        water.in += flows.waterIn;
        water.out += flows.waterOut;
        matter.in += flows.matterIn;
        matter.out += flows.matterOut;
    }
    /// A change made from outside the model. Heat is not conserved, so it has no account.
    void book(Field field, std::int64_t change) {
        if (field != Field::Heat) {
            (field == Field::Water ? water : matter).book(change);
        }
    }
};

} // namespace cellarium::desert
