#include "equations/step/tile_pass.hpp"

#include "base/assert.hpp"
#include "equations/step/subnormals.hpp"

namespace cellarium::equations {
namespace {

constexpr int lineFloats = 16; ///< In a cache line, and in the widest vector.

int lineBelow(int column) {
    return column & -lineFloats;
}

int lineAbove(int column) {
    return lineBelow(column + lineFloats - 1);
}

} // namespace

TilePass::TilePass(const Program& program, fields::Triple worldSize, std::vector<int> fieldOfResult,
                   const MemoryAccount& memory)
    : program_(program),
      size_(inPassOrder(worldSize)),
      fieldOfResult_(std::move(fieldOfResult)),
      booking_(memory) {
    const Offset axes = inPassOrder({0, 1, 2});
    std::ranges::transform(axes, wraps_.begin(), [&](int axis) { return program.scheme().wraps(axis); });
}

Offset TilePass::inPassOrder(const std::array<int, 3>& xyz) const {
    return program_.scheme().dimensions == 3 ? xyz : Offset{xyz[0], xyz[2], xyz[1]};
}

int TilePass::inside(int axis, int cell) const {
    const int side = size_[axis];
    return cell >= 0 && cell < side ? cell
           : wraps_[axis]           ? (cell % side + side) % side
                                    : std::clamp(cell, 0, side - 1);
}

TilePass::Cells TilePass::computedPartOf(Cells needed) const {
    for (int axis = 0; axis < 3; ++axis) {
        if (!wraps_[axis] || (axis < 2 && tile_[axis].size() == size_[axis])) {
            needed[axis] = {std::max(needed[axis].first, 0), std::min(needed[axis].end, size_[axis])};
        }
    }
    return needed;
}

void TilePass::listTasks(int steps) {
    const Stages& stages = program_.stages();
    buffers_.assign(stages.fieldCount, {});
    tasks_.clear();
    std::vector<int> current(stages.bufferCount); // Where each of the program's buffers is in this step.
    for (int field = 0; field < stages.fieldCount; ++field) {
        current[field] = buffers_[field].field = field;
    }
    for (int step = 0; step < steps; ++step) {
        for (std::size_t stage = 0; stage < stages.list.size(); ++stage) {
            Task& task = tasks_.emplace_back(Task{step, stage});
            for (const Stage::Read& read : stages.list[stage].reads) {
                task.reads.push_back(current[read.buffer]);
            }
            for (const Stage::Write& write : stages.list[stage].writes) {
                task.writes.push_back(current[write.buffer] = static_cast<int>(buffers_.size()));
                buffers_.emplace_back();
            }
        }
        for (int result = 0; result < stages.resultCount; ++result) {
            Buffer& buffer = buffers_[current[stages.fieldCount + result]];
            buffer = {.needed = tile_, .trail = 0, .result = result, .isRing = step + 1 < steps};
            if (buffer.isRing) {
                current[fieldOfResult_[result]] = current[stages.fieldCount + result];
            }
        }
    }
}

/// Goes back from the results. Each stage computes what later ones need, and so needs more of earlier ones.
void TilePass::findMargins() {
    all_ = {};
    for (std::size_t left = tasks_.size(); left > 0; --left) {
        Task& task = tasks_[left - 1];
        for (const int written : task.writes) {
            const Cells part = computedPartOf(buffers_[written].needed);
            for (int axis = 0; axis < 3; ++axis) {
                task.cells[axis].include(part[axis]);
                all_[axis].include(part[axis]);
            }
            task.lead = std::max(task.lead, buffers_[written].lead);
        }
        for (const int written : task.writes) {
            buffers_[written].written = task.cells;
            buffers_[written].lead = task.lead;
        }
        for (std::size_t index = 0; index < task.reads.size(); ++index) {
            Buffer& buffer = buffers_[task.reads[index]];
            const Offset offset = inPassOrder(program_.stages().list[task.stage].reads[index].offset);
            // The cell's own place is included, since past an edge that may be what is copied.
            for (int axis = 0; axis < 3; ++axis) {
                const Span span = task.cells[axis];
                buffer.needed[axis].include(
                    {span.first + std::min(offset[axis], 0), span.end + std::max(offset[axis], 0)});
            }
            buffer.lead = std::max(buffer.lead, task.lead + std::max(offset[2], 0));
            buffer.trail = std::min(buffer.trail, task.lead + std::min(offset[2], 0));
            buffer.isReadSideways |= offset[0] != 0;
        }
    }
    for (Buffer& field : std::span(buffers_).first(program_.stages().fieldCount)) {
        const auto isInWorld = [&](int axis) {
            return field.needed[axis].first >= 0 && field.needed[axis].end <= size_[axis];
        };
        field.isRing = field.isUsed() && (field.isReadSideways || !isInWorld(0) || !isInWorld(1));
        field.written = field.needed;
    }
}

int TilePass::ringSlabs(int steps) {
    steps_ = 0;
    tile_ = {{{0, size_[0]}, {0, size_[1]}, {0, size_[2]}}};
    listTasks(steps);
    findMargins();
    int slabs = 0;
    for (const Buffer& buffer : buffers_) {
        slabs += buffer.isRing ? buffer.lead - buffer.trail + 1 : 0;
    }
    return slabs;
}

void TilePass::layOutRings() {
    std::vector<std::int64_t> starts;
    std::int64_t floats = 0;
    const auto floatsInSlab = [](const Buffer& ring) { return ring.rowStride * ring.written[1].size(); };
    // A kernel does whole vectors, whose spare lanes also read their neighbours. They may stray into the
    // next row or ring, so only the two ends of all rings need room for that.
    const int spare = lineAbove(most::reach + lineFloats);
    for (Buffer& buffer : buffers_) {
        starts.push_back(spare + floats);
        if (buffer.isRing) {
            buffer.written[0].include(buffer.needed[0]);
            buffer.written[1].include(buffer.needed[1]);
            buffer.firstColumn = lineBelow(buffer.written[0].first);
            buffer.firstRow = buffer.written[1].first;
            // An odd number of lines spreads the rows over the cache's sets.
            buffer.rowStride = (lineAbove(buffer.written[0].end) - buffer.firstColumn) | lineFloats;
            floats += floatsInSlab(buffer) * (buffer.lead - buffer.trail + 1);
        }
    }
    if (const std::size_t bytes = (floats + std::int64_t{2} * spare) * sizeof(float);
        bytes > rings_.bytes()) {
        rings_ = {};
        booking_.resize(static_cast<double>(bytes), "A step of this model");
        rings_ = Pages(bytes);
    }

    for (std::size_t index = 0; index < buffers_.size(); ++index) {
        Buffer& buffer = buffers_[index];
        if (!buffer.isUsed()) {
            continue;
        }
        buffer.needed[2].include(buffer.written[2]);
        buffer.slabs.resize(buffer.needed[2].size());
        if (buffer.isRing) {
            listCopies(buffer);
            const Span own = computedPartOf(buffer.needed)[2];
            for (int slab = buffer.needed[2].first; slab < buffer.needed[2].end; ++slab) {
                const int place =
                    (std::clamp(slab, own.first, own.end - 1) - own.first) % (buffer.lead - buffer.trail + 1);
                buffer.slabs[slab - buffer.needed[2].first] =
                    rings_.as<float>() + starts[index] + place * floatsInSlab(buffer);
            }
        }
    }
    all_[0] = {lineBelow(all_[0].first), lineAbove(all_[0].end)};
    for (int axis = 0; axis < 3; ++axis) {
        cellNumbers_[axis].resize(all_[axis].size());
        std::ranges::generate(cellNumbers_[axis], [&, cell = all_[axis].first]() mutable {
            return static_cast<float>(inside(axis, cell++));
        });
    }
}

void TilePass::listCopies(Buffer& buffer) const {
    // A field has no cells past the edges, so all of those are copied. Its rows are picked as it is read.
    const Cells own =
        buffer.field >= 0 ? Cells{{{0, size_[0]}, buffer.needed[1]}} : computedPartOf(buffer.needed);
    for (int axis = 0; axis < 2; ++axis) {
        std::vector<Copy>& copies = axis == 0 ? buffer.marginColumns : buffer.marginRows;
        for (const Span margin : {Span{buffer.needed[axis].first, own[axis].first},
                                  Span{own[axis].end, buffer.needed[axis].end}}) {
            for (int cell = margin.first; cell < margin.end; ++cell) {
                copies.push_back({cell, inside(axis, cell)});
            }
        }
    }
}

void TilePass::pointAt(const Grid& grid, Buffer& buffer) const {
    const bool isDeep = program_.scheme().dimensions == 3;
    const Offset first = inPassOrder(grid.first);
    buffer.firstColumn = first[0];
    buffer.firstRow = first[1];
    buffer.rowStride = grid.yStride;
    std::ranges::generate(buffer.slabs, [&, slab = buffer.needed[2].first]() mutable {
        return grid.cells + (inside(2, slab++) - first[2]) * (isDeep ? grid.zStride : grid.yStride);
    });
}

void TilePass::prepareCalls(const PassData& data) {
    for (Buffer& buffer : buffers_) {
        if (buffer.isUsed() && !buffer.isRing) {
            pointAt(buffer.field >= 0 ? data.fields[buffer.field] : data.results[buffer.result], buffer);
        }
    }
    for (Task& task : tasks_) {
        const Offset first{lineBelow(task.cells[0].first), task.cells[1].first, task.cells[2].first};
        const auto add = [&](const Buffer& buffer, Offset offset) {
            task.operands.push_back({&buffer.slabs[first[2] + offset[2] - buffer.needed[2].first],
                                     buffer.offsetOf(first[0] + offset[0], first[1] + offset[1]),
                                     buffer.rowStride});
        };
        task.operands.clear();
        for (std::size_t index = 0; index < task.reads.size(); ++index) {
            add(buffers_[task.reads[index]],
                inPassOrder(program_.stages().list[task.stage].reads[index].offset));
        }
        for (const int written : task.writes) {
            add(buffers_[written], {});
        }
        task.call = {.operands = task.operands.data(),
                     .words = data.words.data() + task.step * program_.stages().wordCount(),
                     .columns = lineAbove(task.cells[0].end) - first[0],
                     .rows = task.cells[1].size()};
        for (int axis = 0; axis < 3; ++axis) {
            task.call.cells[axis] = &cellNumbers_[axis][first[axis] - all_[axis].first];
        }
    }
}

void TilePass::copyIn(const Buffer& buffer, const Grid& grid, int slab) const {
    const bool isDeep = program_.scheme().dimensions == 3;
    const float* source = grid.cells + inside(2, slab) * (isDeep ? grid.zStride : grid.yStride);
    const Span columns{std::max(buffer.needed[0].first, 0), std::min(buffer.needed[0].end, size_[0])};
    float* cells = buffer.slabs[slab - buffer.needed[2].first];
    for (int row = buffer.needed[1].first; row < buffer.needed[1].end; ++row) {
        const float* from = source + inside(1, row) * grid.yStride;
        const std::int64_t origin = buffer.offsetOf(0, row);
        std::copy_n(from + columns.first, columns.size(), cells + (origin + columns.first));
        for (const Copy copy : buffer.marginColumns) {
            cells[origin + copy.to] = from[copy.from];
        }
    }
}

void TilePass::fillMargins(const Buffer& buffer, int slab) const {
    float* cells = buffer.slabs[slab - buffer.needed[2].first];
    if (!buffer.marginColumns.empty()) {
        for (int row = buffer.needed[1].first; row < buffer.needed[1].end; ++row) {
            const std::int64_t origin = buffer.offsetOf(0, row);
            for (const Copy copy : buffer.marginColumns) {
                cells[origin + copy.to] = cells[origin + copy.from];
            }
        }
    }
    for (const Copy copy : buffer.marginRows) {
        std::copy_n(cells + buffer.offsetOf(buffer.firstColumn, copy.from), buffer.rowStride,
                    cells + buffer.offsetOf(buffer.firstColumn, copy.to));
    }
}

/// Each task asks for its share of the rows that the next turn will read and write. The processor would not
/// by itself, since they are short and far apart, and it would then wait for memory instead of working.
void TilePass::prefetch(std::size_t task, int last, const PassData& data) const {
    const std::int64_t lines = lineAbove(tile_[0].size()) / lineFloats;
    const auto shareEnd = [&](std::size_t tasks) {
        return lines * static_cast<std::int64_t>(tasks) / std::ssize(tasks_) * lineFloats;
    };
    const std::int64_t first = shareEnd(task);
    const std::int64_t end = shareEnd(task + 1);
    const auto fetch = [&](const Grid& grid, int slab) {
        const float* row = grid.cells + inside(2, slab) * grid.yStride + tile_[0].first;
        for (std::int64_t column = first; column < end; column += lineFloats) {
            __builtin_prefetch(row + column, 0, 2); // Into the second cache.
        }
    };
    for (const Buffer& field : std::span(buffers_).first(data.fields.size())) {
        if (field.isUsed()) {
            fetch(data.fields[field.field], last + field.lead);
        }
    }
    for (const Grid& result : data.results) {
        fetch(result, last);
    }
}

bool TilePass::passes(const Task& task, int slab, Check check) const {
    if (task.stage + 1 < program_.stages().list.size() || slab < tile_[2].first || slab >= tile_[2].end) {
        return true;
    }
    for (const int written : task.writes) {
        const Buffer& buffer = buffers_[written];
        for (int row = tile_[1].first; row < tile_[1].end; ++row) {
            const float* cells =
                buffer.slabs[slab - buffer.needed[2].first] + buffer.offsetOf(tile_[0].first, row);
            if (!check({task.step,
                        buffer.result,
                        inPassOrder({tile_[0].first, row, slab}),
                        {cells, static_cast<std::size_t>(tile_[0].size())}})) {
                return false;
            }
        }
    }
    return true;
}

bool TilePass::run(const fields::Region& tile, int steps, const PassData& data, Check check,
                   const Progress& progress) {
    CELLARIUM_ASSERT(tile.first[0] % lineFloats == 0 && program_.stages().resultCount > 0);
    const Offset first = inPassOrder(tile.first);
    const Offset end = inPassOrder(tile.end);
    if (const Cells cells{{{first[0], end[0]}, {first[1], end[1]}, {first[2], end[2]}}};
        cells != tile_ || steps != steps_) {
        steps_ = 0; // Until the plan is whole.
        tile_ = cells;
        listTasks(steps);
        findMargins();
        layOutRings();
        steps_ = steps;
    }
    prepareCalls(data);

    const SubnormalsAsZero flushing;
    const std::span fields = std::span(buffers_).first(data.fields.size());
    const int reach = inPassOrder(program_.reach())[2];
    for (int last = tile_[2].first - 2 * steps * reach; last < tile_[2].end;
         ++last) { // The last stage's slab.
        if (progress.cancelled()) {
            return false;
        }
        for (const Buffer& field : fields) {
            const int slab = last + field.lead;
            if (field.isRing && slab >= field.needed[2].first && slab < field.needed[2].end &&
                (wraps_[2] || inside(2, slab) == slab)) {
                copyIn(field, data.fields[field.field], slab);
            }
        }
        for (const Task& task : tasks_) {
            const int slab = last + task.lead;
            if (slab < task.cells[2].first || slab >= task.cells[2].end) {
                continue;
            }
            program_.kernel(task.stage)(&task.call, slab - task.cells[2].first);
            if (data.prefetches) {
                prefetch(&task - tasks_.data(), last + 1, data);
            }
            for (const int written : task.writes) {
                fillMargins(buffers_[written], slab);
            }
            if (!passes(task, slab, check)) {
                return false;
            }
        }
    }
    return true;
}

} // namespace cellarium::equations
