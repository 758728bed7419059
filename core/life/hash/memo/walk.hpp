#pragma once

#include "life/hash/journey.hpp"
#include "life/hash/memo/leaf_kernels.hpp"
#include "life/hash/memo/store.hpp"
#include "life/rule.hpp"

namespace cellarium::life::memo {

/// One attempt at working out a root's future, by the strides that Store::plan has set.
///
/// It is interrupted when it is cancelled, at the deadline, and when workers share a table that is full. What
/// it has worked out stays in the store, so the next attempt is soon back at the same place.
struct Walk {
    Store& store;
    const LeafKernels& kernels;
    Rule rule;
    const Progress& progress;
    Clock::time_point deadline;

    /// The root's centre, or `interrupted`. With several workers, each runs one task that starts at the root.
    /// The tasks share out the parts of large squares by stamping the ones that they have begun.
    /// Throws what Store::makeRoom does.
    [[nodiscard]] Id run(const Root& root, const Workers& workers) const;
};

} // namespace cellarium::life::memo
