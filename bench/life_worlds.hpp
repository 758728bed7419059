#pragma once

#include "life/life_world.hpp"

#include <filesystem>

/// The Life worlds that are benchmarked, made as the window and the command line make them.
namespace cellarium::bench {

/// The default soup at another size, with more changes to the default settings.
life::LifeWorld lifeSoup(std::int64_t width, std::int64_t height, const Assignments& changes,
                         const Machine& machine);
life::LifeWorld lifeFile(const std::filesystem::path& file, const Assignments& changes,
                         const Machine& machine);

/// A world's cells in a temporary RLE file, for bgolly.
class TemporaryRle {
public:
    explicit TemporaryRle(const life::LifeWorld& world);
    TemporaryRle(const TemporaryRle&) = delete;
    TemporaryRle& operator=(const TemporaryRle&) = delete;
    ~TemporaryRle();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace cellarium::bench
