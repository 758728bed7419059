#pragma once

#include "life/hash/generation_range.hpp"
#include "life/hash/memo/leaf_kernels.hpp"
#include "life/hash/memo/store.hpp"
#include "life/rule.hpp"

namespace cellarium::life::memo {

/// Works out a root's future, by the strides that Store::plan has set.
///
/// It is interrupted when it is cancelled or asked to yield, and at the deadline. What it has worked out
/// stays in the store, so another walk is soon back at the same place.
struct Walk {
    Store& store;
    const LeafKernels& kernels;
    const Workers& workers;
    Rule rule;
    const Progress& progress;
    Clock::time_point deadline;

    /// The root's centre, or `interrupted`. Throws what Store::makeRoom does.
    [[nodiscard]] Id run(const Root& root) const;
};

} // namespace cellarium::life::memo
