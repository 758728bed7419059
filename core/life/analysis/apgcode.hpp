#pragma once

#include "life/analysis/cell_list.hpp"

#include <string>
#include <string_view>

/// The names that the Catagolue census gives to objects, such as xq4_153 for the glider: a prefix, then
/// the cells in strips of five rows, with one letter for each column.
namespace cellarium::life {

/// The cells of a whole code, with its first column and row at (0, 0). Throws an Error that gives the cause.
Shape decodeApgcode(std::string_view code, const MemoryAccount& memory);

/// The part after the underscore, for the preferred one of some orientations: see ListRule::symmetries().
/// Time and length grow with the sides of the cells' bounds.
std::string apgcodeBody(CellList cells, const Progress& progress, unsigned orientations = 0xff);

/// Of two bodies for one object, the canonical one is the shorter, or else the earlier in ASCII.
inline bool isPreferredBody(std::string_view body, std::string_view other) {
    return body.size() != other.size() ? body.size() < other.size() : body < other;
}

} // namespace cellarium::life
