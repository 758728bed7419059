#pragma once

#include "life/cells/shape.hpp"

#include <string>
#include <string_view>

/// Cells as bytes that are quick to write and to read. Python's pickles hold them, so the form never changes.
///
/// All are little-endian words of 64 bits. Each block has its corner's x and y and its number of planes,
/// which are the live cells and then Block::digits. A plane is a word whose bits tell its rows that are not
/// zero, and then those rows.
namespace cellarium::life {

std::string packedCellsOf(const Shape& cells, WorkContext context);

/// Throws an Error unless the bytes are such cells, in states below `states`.
Shape unpackCells(std::string_view bytes, int states, WorkContext context);

} // namespace cellarium::life
