#include "life/analysis/apgcode.hpp"

#include "base/text.hpp"

#include <cellarium/error.hpp>

#include <fmt/format.h>
#include <span>

namespace cellarium::life {
namespace {

constexpr std::string_view base36 = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int stripHeight = 5;
constexpr std::int64_t longestGap = 4 + 35;

void appendGap(std::string& body, std::int64_t columns) {
    for (; columns > longestGap; columns -= longestGap) {
        body += "yz";
    }
    if (columns >= 4) {
        body += {'y', base36[columns - 4]};
    } else if (columns > 0) {
        body += "0wx"[columns - 1];
    }
}

/// The cells' bounds start at (0, 0).
std::string bodyAsOriented(std::span<Point> cells, const Progress& progress) {
    CancelChecker checker(progress, 4096);
    const auto columnOf = [](Point cell) { return std::pair(cell.y / stripHeight, cell.x); };
    std::ranges::sort(cells, checker.less(), columnOf);
    std::string body;
    std::int64_t strip = 0;
    std::int64_t nextColumn = 0;
    for (auto cell = cells.begin(); cell != cells.end();) {
        const auto column = columnOf(*cell);
        if (column.first != strip) {
            body.append(column.first - strip, 'z');
            strip = column.first;
            nextColumn = 0;
        }
        appendGap(body, column.second - nextColumn);
        nextColumn = column.second + 1;
        unsigned bits = 0;
        for (; cell != cells.end() && columnOf(*cell) == column; ++cell) {
            bits |= 1U << (cell->y % stripHeight);
        }
        body += base36[bits];
    }
    return body;
}

} // namespace

Shape decodeApgcode(std::string_view code, const MemoryAccount& memory) {
    if (!code.starts_with('x')) {
        throw Error(
            fmt::format("the apgcode {} carries no cells; only xs, xp and xq codes do", excerpt(code)));
    }
    const auto digitAt = [code](std::size_t index) {
        const auto digit = index < code.size() ? base36.find(code[index]) : std::string_view::npos;
        if (digit == std::string_view::npos) {
            throw Error(fmt::format("the apgcode {} needs a digit or a small letter as its character {}",
                                    excerpt(code), index + 1));
        }
        return static_cast<std::int64_t>(digit);
    };
    BlockMap cells(memory);
    Point column;
    std::size_t index = code.find('_') + 1;
    do {
        const std::int64_t digit = digitAt(index);
        if (code[index] == 'z') {
            column = {0, column.y + stripHeight};
        } else if (code[index] == 'y') {
            column.x += 4 + digitAt(++index);
        } else if (code[index] >= 'w') {
            column.x += code[index] == 'w' ? 2 : 3;
        } else {
            for (int row = 0; row < stripHeight; ++row) {
                cells.addRun({column.x, column.y + row}, digit >> row & 1);
            }
            ++column.x;
        }
    } while (++index < code.size());
    Shape shape(std::move(cells));
    const std::string_view number = code.substr(2, code.find('_') - 2);
    if (code.starts_with("xs") && BigInt::parse(number.substr(0, 20)) != shape.population()) {
        throw Error(fmt::format(
            "the apgcode {} draws {} cells, not the number after its xs, so it is cut short or mistyped",
            excerpt(code), grouped(shape.population())));
    }
    return shape;
}

std::string apgcodeBody(CellList cells, const Progress& progress, unsigned orientations) {
    std::string best;
    for (int orientation = 0; orientation < 8; toNextOrientation(cells, orientation++)) {
        if ((orientations >> orientation & 1) != 0) {
            const Rect box = boundsOf(cells);
            CellList placed = shifted(cells, {-box.x, -box.y});
            const std::string body = bodyAsOriented(placed, progress);
            best = best.empty() ? body : std::min(best, body, isPreferredBody);
        }
    }
    return best;
}

} // namespace cellarium::life
