#include "life/objects/census_sheet.hpp"

#include "base/text.hpp"
#include "life/formats/apgcode_text.hpp"
#include "life/objects/object_names.hpp"

#include <cmath>
#include <fmt/format.h>

namespace cellarium::life {
namespace {

Figure figureOfCode(const std::string& code, const RunContext& context, const Progress& progress) {
    const Rule& rule = context.rule->rule();
    return figureOf(decodeApgcode(code, context.machine.memory, rule.states()), rule, progress);
}

struct SheetItem {
    std::string code;
    Figure cells;
    Rect box; ///< Around all its phases, in a frame that keeps up with it.
    Motion motion;

    [[nodiscard]] double speedRight() const {
        return static_cast<double>(motion.shift.x) / static_cast<double>(motion.period);
    }
};

/// A ship is turned to fly upwards, or else up and to the left, as far as the rule's symmetries allow.
SheetItem sheetItemOf(const std::string& code, const RunContext& context, const Progress& progress) {
    const CodePrefix prefix = CodePrefix::of(code);
    const auto cycleOfCells = [&](const Figure& cells) {
        const std::int64_t period = prefix.kind == ObjectKind::StillLife ? 1 : prefix.number;
        std::optional<Cycle> cycle = Cycle::confirm(
            {cells, 0, context, progress}, std::min(period, FateLimits().generations), context, progress);
        if (!cycle || (cycle->motion().shift != Point()) != (prefix.kind == ObjectKind::Spaceship)) {
            throw Error(fmt::format("{} is no {} in the rule {}", excerpt(code), nameOf(prefix.kind),
                                    context.rule->rule().toString()));
        }
        return std::move(*cycle);
    };
    Figure cells = figureOfCode(code, context, progress);
    Cycle cycle = cycleOfCells(cells);
    if (const Point shift = cycle.motion().shift; shift != Point()) {
        const auto heading = [shift](const Transform& each) { return each(shift); };
        cells = transformed(cells, std::ranges::min(context.rule->symmetries(), ReadingOrder(), heading));
        cycle = cycleOfCells(cells);
    }
    return {code, std::move(cells), boundsOf(cycle.envelope(progress)), cycle.motion()};
}

/// Lays out rows from the top down. Each object stands in the middle of a slot, whose sides are multiples of
/// one pitch, so that small objects line up in columns.
class SheetLayout {
public:
    explicit SheetLayout(const ObjectRule& rule) : gap_(rule.contactDistance() + 3), pitch_(gap_ + 7) {}

    [[nodiscard]] std::int64_t slotFor(std::int64_t side) const {
        return (side + gap_ + pitch_ - 1) / pitch_ * pitch_;
    }

    void addRows(std::span<const SheetItem> items, std::int64_t width) {
        while (!items.empty()) {
            std::size_t count = 0;
            std::int64_t height = 0;
            for (std::int64_t used = 0; count < items.size(); ++count) {
                used += slotFor(items[count].box.width);
                if (count > 0 && used > width) {
                    break;
                }
                height = std::max(height, slotFor(items[count].box.height));
            }
            addRow(items.first(count), height);
            items = items.subspan(count);
        }
    }

    Figure cells;
    std::vector<std::string> rows; ///< The codes of each, in words.

private:
    void addRow(std::span<const SheetItem> items, std::int64_t height) {
        std::int64_t left = 0;
        for (const SheetItem& item : items) {
            const std::int64_t slot = slotFor(item.box.width);
            cells.add(item.cells, {left + (slot - item.box.width) / 2 - item.box.x,
                                   top_ + (height - item.box.height) / 2 - item.box.y});
            left += slot;
        }
        top_ += height;
        rows.push_back(fmt::format("Row {}: {}", rows.size() + 1,
                                   joined(items, ", ", [](const SheetItem& item) { return item.code; })));
    }

    std::int64_t gap_;
    std::int64_t pitch_;
    std::int64_t top_ = 0;
};

} // namespace

CodePrefix CodePrefix::of(std::string_view code) {
    const bool spellsCells = code.starts_with('x');
    if (!spellsCells && !code.starts_with("ov_") && !code.starts_with("yl")) {
        return {};
    }
    code.remove_prefix(code.starts_with("ov_") ? 3 : 1);
    const ObjectKind kind = code.starts_with('s')   ? ObjectKind::StillLife
                            : code.starts_with('p') ? ObjectKind::Oscillator
                            : code.starts_with('q') ? ObjectKind::Spaceship
                                                    : ObjectKind::Unknown;
    code = code.substr(0, code.find('_'));
    return {kind, code.empty() ? 0 : parseWhole(code.substr(1)).value_or(0),
            spellsCells && kind != ObjectKind::Unknown};
}

std::string speedOfCode(const std::string& code, const Rule& rule, const Machine& machine,
                        const Progress& progress) {
    constexpr std::int64_t longestPeriod = 10'000;
    const CodePrefix prefix = CodePrefix::of(code);
    if (!prefix.spellsCells || prefix.kind != ObjectKind::Spaceship || prefix.number > longestPeriod) {
        return "";
    }
    const RunContext context{ObjectRule::shared(rule.base()), {}, machine};
    try {
        const auto cycle =
            Cycle::find(figureOfCode(code, context, progress), 0, prefix.number, context, progress);
        return cycle && cycle->motion().shift != Point() ? speedOf(cycle->motion(), rule) : "";
    } catch (const Error&) {
        return "";
    }
}

Pattern sheetOf(const Census& census, const Rule& rule, const Machine& machine, const Progress& progress) {
    const RunContext context{ObjectRule::shared(rule.base()), {}, machine};
    SheetLayout layout(*context.rule);
    std::vector<SheetItem> stillLifes;
    std::vector<SheetItem> oscillators;
    std::vector<SheetItem> ships;
    std::vector<std::string> leftOut;
    std::int64_t area = 0;
    for (const auto& [code, count] : byFallingCount(census)) {
        const CodePrefix prefix = CodePrefix::of(code);
        if (!prefix.spellsCells) {
            leftOut.push_back(code);
            continue;
        }
        auto& items = prefix.kind == ObjectKind::StillLife    ? stillLifes
                      : prefix.kind == ObjectKind::Oscillator ? oscillators
                                                              : ships;
        const Rect box = items.emplace_back(sheetItemOf(code, context, progress)).box;
        area += layout.slotFor(box.width) * layout.slotFor(box.height);
    }
    // In a row, no ship moves further to the right than its right neighbour, so none closes in on another.
    // Those that cannot be turned upwards go below all the rest.
    std::ranges::stable_sort(ships, {}, &SheetItem::speedRight);
    const auto falling =
        std::ranges::stable_partition(ships, [](const SheetItem& ship) { return ship.motion.shift.y <= 0; });
    const auto width = std::llround(std::sqrt(2 * static_cast<double>(area)));
    layout.addRows({ships.begin(), falling.begin()}, INT64_MAX);
    layout.addRows(stillLifes, width);
    layout.addRows(oscillators, width);
    layout.addRows(falling, INT64_MAX);

    Pattern sheet{shapeOf(layout.cells, {machine.memory, progress}), rule};
    sheet.notes.name = "Objects of " + rule.toString();
    sheet.notes.comments = std::move(layout.rows);
    if (!leftOut.empty()) {
        sheet.notes.comments.push_back("Left out, as their codes hold no cells: " + joined(leftOut, ", "));
    }
    return sheet;
}

} // namespace cellarium::life
