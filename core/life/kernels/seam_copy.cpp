// copySeamPieces. Seams are a thin part of any window that is large enough to matter, so this goes word by
// word, and is compiled once for all instruction sets.

#include "base/word_bits.hpp"
#include "life/kernels/tile_kernels.hpp"

#include <algorithm>
#include <array>

namespace cellarium::life::tiles {
namespace {

/// Up to 64 × 64 cells, a word for each row.
using WordSquare = std::array<Word, wordCells>;

/// The lower half of every group of 2·half bits.
template <int half>
constexpr Word lowerHalves = ~Word{0} / ((Word{1} << half) + 1);

template <int half = wordCells / 2>
Word mirroredWord(Word cells) {
    cells = (cells & lowerHalves<half>) << half | (cells >> half & lowerHalves<half>);
    if constexpr (half > 1) {
        return mirroredWord<half / 2>(cells);
    }
    return cells;
}

/// Swaps the north-east and south-west quarters of every square of side 2·half, then of those half as large.
template <int half = wordCells / 2>
void swapRowsWithColumns(WordSquare& rows) {
    for (int top = 0; top < wordCells; top += 2 * half) {
        for (int y = top; y < top + half; ++y) {
            const Word difference = (rows[y] >> half ^ rows[y + half]) & lowerHalves<half>;
            rows[y] ^= difference << half;
            rows[y + half] ^= difference;
        }
    }
    if constexpr (half > 1) {
        swapRowsWithColumns<half / 2>(rows);
    }
}

/// The cells that a piece shows from its own cell (x, y) on, in at least `width` × `height`.
WordSquare squareOfPiece(const SeamPiece& piece, const Plane& plane, int x, int y, int width, int height) {
    const auto [swapsAxes, stepAcross, stepDown] = piece.orientation;
    const int rowCount = swapsAxes ? width : height;
    const int rowStep = swapsAxes ? stepAcross : stepDown;
    const int cellStep = swapsAxes ? stepDown : stepAcross;
    const int firstRow = piece.fromY + (swapsAxes ? x : y) * rowStep;
    const int left = piece.fromX + (swapsAxes ? y : x) * cellStep - (cellStep < 0 ? wordCells - 1 : 0);
    // A column that does not exist is replaced by the nearest. Its cells lie outside the piece.
    const auto& low = plane.words[std::max(left >> 6, 0)];
    const auto& high = plane.words[std::min((left >> 6) + 1, tileColumns - 1)];
    const int offset = left & (wordCells - 1);
    WordSquare rows{};
    for (int i = 0; i < rowCount; ++i) {
        const auto row = static_cast<unsigned>(firstRow + i * rowStep);
        rows[i] = low[row % phases][row / phases] >> offset | high[row % phases][row / phases]
                                                                  << 1 << (wordCells - 1 - offset);
    }
    if (cellStep < 0) {
        for (Word& row : rows) {
            row = mirroredWord(row);
        }
    }
    if (swapsAxes) {
        swapRowsWithColumns(rows);
    }
    return rows;
}

void copySeamPiece(const SeamPiece& piece, const Plane& plane, WindowColumn* window) {
    for (int x = 0; x < piece.width;) {
        WindowColumn& column = window[(piece.left + x) / wordCells];
        const int offset = (piece.left + x) % wordCells;
        const int width = std::min(piece.width - x, wordCells - offset);
        const Word inside = bitsBetween(0, width);
        for (int y = 0; y < piece.height; y += wordCells) {
            const int height = std::min(piece.height - y, wordCells);
            const WordSquare rows = squareOfPiece(piece, plane, x, y, width, height);
            for (int i = 0; i < height; ++i) {
                const auto row = static_cast<unsigned>(piece.top + y + i);
                column.words[row % phases][row / phases] |= (rows[i] & inside) << offset;
            }
        }
        x += width;
    }
}

} // namespace

void copySeamPieces(const Sources& sources, WindowColumn* window, int digit) {
    for (int i = 0; i < sources.seamPieceCount; ++i) {
        const SeamPiece& piece = sources.seamPieces[i];
        copySeamPiece(piece, piece.plane[digit * digitStride], window);
    }
}

} // namespace cellarium::life::tiles
