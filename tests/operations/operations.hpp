#pragma once

#include "world/world.hpp"

#include <filesystem>
#include <gtest/gtest.h>

namespace cellarium::test {

/// A long operation on a world. Whatever takes a Progress should be on the list, which two kinds of test go
/// through.
struct Operation {
    std::string name;
    /// A world whose cells take about so many bytes.
    std::function<std::unique_ptr<World>(double bytes, const Machine&)> makeWorld;
    /// Files go into the folder.
    std::function<void(World&, const std::filesystem::path& folder, Progress&)> run;
    enum class Kind {
        Reads,   ///< It leaves the world alone.
        Exports, ///< The same, and works even for a world that fills the budget.
        Edits,   ///< All or nothing.
        Steps,   ///< It stops at a whole step.
    } kind;
};

std::vector<Operation> longOperations();

class EveryOperation : public testing::TestWithParam<Operation> {};

} // namespace cellarium::test
