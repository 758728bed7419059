#pragma once

#include "life/analysis/cell_list.hpp"

/// Running random soups, and counting what they leave. See docs/soups.md.
namespace cellarium::soups {

using life::CellList;

/// Makes the soups of a seed in one symmetry, as apgsearch does.
class SoupMaker {
public:
    /// Each may also follow up to three times "i", of which each doubles the cells.
    static std::vector<std::string> symmetries();

    /// The symmetry may be in any case. Throws a SettingError that lists the names.
    SoupMaker(std::string seed, std::string_view symmetry);

    /// In its usual spelling.
    [[nodiscard]] std::string symmetry() const;

    /// In no order, and perhaps with repeats. It is valid until the next call.
    const std::vector<Point>& pointsOf(std::int64_t soup);
    [[nodiscard]] CellList cellsOf(std::int64_t soup);

private:
    /// Adds the images of one cell of the digest.
    void add(Point cell);

    std::string seed_;
    const struct Symmetry* symmetry_;
    int doublings_ = 0;
    std::vector<Point> points_;
};

} // namespace cellarium::soups
