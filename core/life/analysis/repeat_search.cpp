#include "life/analysis/repeat_search.hpp"

#include "base/hash.hpp"
#include "life/analysis/apgcode.hpp"
#include "life/analysis/torus.hpp"
#include "life/tiles/tile_engine.hpp"

#include <fmt/format.h>

namespace cellarium::life {
namespace {

bool isPlainTorus(const Grid& grid) {
    return grid.topology == Topology::Wrap && grid.isFinite() && !grid.isTwisted();
}

/// One generation of the pattern under study. Copies run on independently.
class Specimen {
public:
    /// The Progress must outlive it and its copies. Any member may throw Cancelled or a BudgetError.
    Specimen(const Shape& cells, const Laws& laws, int phase, const Machine& machine,
             const Progress& progress)
        : engine_(std::make_unique<TileEngine>(laws, phase, machine)),
          firstPhase_(phase),
          progress_(&progress) {
        engine_->paste(cells, {}, progress);
    }
    Specimen(const Specimen& other)
        : engine_(other.engine_->copyOnto(other.engine_->machine(), *other.progress_)),
          firstPhase_(other.firstPhase_),
          progress_(other.progress_) {}
    Specimen(Specimen&&) = default;
    Specimen& operator=(const Specimen&) = delete;
    Specimen& operator=(Specimen&&) = default;
    ~Specimen() = default;

    void advance(std::int64_t generations) {
        Progress stepping = progress_->quietPart();
        engine_->advance(generations, stepping);
        if (stepping.shouldYield()) { // Half a search is of no use.
            throw Cancelled();
        }
    }

    [[nodiscard]] const Grid& grid() const { return engine_->laws().grid; }
    [[nodiscard]] const Rule& rule() const { return engine_->laws().rule; }
    /// Where the cells stand.
    [[nodiscard]] CellList list() const {
        return listOf(engine_->view(std::nullopt, *progress_), *progress_);
    }
    [[nodiscard]] WorkContext context() const { return {engine_->machine().memory, *progress_}; }

    [[nodiscard]] std::int64_t generation() const { return *engine_->generation().toInt64() - firstPhase_; }
    [[nodiscard]] int rulePhase() const { return engine_->laws().rule.phaseAt(engine_->generation()); }
    [[nodiscard]] std::int64_t population() const { return *engine_->population(std::nullopt).toInt64(); }

    /// Cheap, and the same wherever the cells stand.
    [[nodiscard]] std::array<std::int64_t, 3> outline() const {
        const Rect box =
            grid().topology == Topology::Wrap ? Rect{} : clipped(engine_->bounds().value_or(Box{}));
        return {population(), box.width, box.height};
    }

    /// In one piece, even across the seams of a torus. It may be a view.
    [[nodiscard]] Shape cells() const {
        const Shape all = engine_->view(std::nullopt, *progress_);
        return wraps() ? unwrapped(all, engine_->laws().grid.area(), context()) : all;
    }

private:
    [[nodiscard]] bool wraps() const { return isPlainTorus(engine_->laws().grid); }

    std::unique_ptr<Engine> engine_;
    int firstPhase_; ///< Of the rule. The engine's count of generations starts there.
    const Progress* progress_;
};

/// A set of cells, as where it stands and a hash of the rest.
struct Fingerprint {
    Point corner;
    std::uint64_t
        form; ///< It includes the rule's phase, since the same cells have another future in the other.

    explicit Fingerprint(const Specimen& specimen) : form(specimen.rulePhase()) {
        const Shape cells = specimen.cells();
        const WorkContext context = specimen.context();
        const Rect box = clipped(cells.bounds().value_or(Box{}));
        corner = {box.x, box.y};
        if (specimen.grid().isTwisted()) { // The same cells in another place meet the seams differently.
            form += scramble(scramble(box.x) + box.y);
        }
        cells.translated(-box.x, -box.y, context)
            .forEachBlock(BlockOrder::Any, context.progress, [this](Point start, const Block& block) {
                const std::uint64_t key = scramble(scramble(start.x) + start.y);
                for (int y = 0; y < Block::side; ++y) {
                    form += block.rows[y] == 0 ? 0 : scramble(scramble(key + y) ^ block.rows[y]);
                    for (std::uint64_t plane = key + y; const Block::Rows& digit : block.digits) {
                        plane = scramble(plane + 1);
                        form += digit[y] == 0 ? 0 : scramble(plane ^ digit[y]);
                    }
                }
            });
    }
};

struct Repeat {
    std::int64_t since; ///< A generation within the cycle.
    std::int64_t period;
    Point displacement;
};

/// Remembers generations 0, 1, 2 and so on, ever further apart, and notices when one comes again.
class RepeatWatch {
public:
    std::optional<Repeat> see(const Specimen& specimen) {
        const auto outline = specimen.outline();
        const std::int64_t now = specimen.generation();
        std::optional<Fingerprint> print;
        const auto fingerprint = [&]() -> const Fingerprint& {
            return print ? *print : print.emplace(specimen);
        };
        for (const Landmark& landmark : landmarks_) {
            if (landmark.outline == outline && landmark.print.form == fingerprint().form) {
                return Repeat{landmark.generation, now - landmark.generation,
                              print->corner - landmark.print.corner};
            }
        }
        if (now >= nextLandmark_) {
            landmarks_.push_back({now, outline, fingerprint()});
            nextLandmark_ = now + 1 + now / 4;
        }
        return std::nullopt;
    }

private:
    struct Landmark {
        std::int64_t generation;
        std::array<std::int64_t, 3> outline;
        Fingerprint print;
    };
    std::vector<Landmark> landmarks_;
    std::int64_t nextLandmark_ = 0;
};

/// Moves the specimen, from generation 0, to the first generation of the cycle, by bisection.
void advanceToCycle(Specimen& specimen, const Repeat& repeat) {
    for (std::int64_t known = repeat.since; specimen.generation() < known;) {
        Specimen middle = specimen;
        middle.advance((known - specimen.generation()) / 2);
        Specimen later = middle;
        later.advance(repeat.period);
        if (Fingerprint(middle).form == Fingerprint(later).form) {
            known = middle.generation();
        } else {
            middle.advance(1);
            specimen = std::move(middle);
        }
    }
}

/// `phase` is in an Open grid, where a cycle that needs edges or seams fails to close and gets no code.
std::string apgcodeOf(Specimen phase, const Identity& identity) {
    const Fingerprint first(phase);
    const auto place = phase.cells().bounds();
    std::string best;
    std::int64_t cellsCoded = 0;
    for (std::int64_t i = 0; i < identity.period; ++i, phase.advance(1)) {
        const auto [population, width, height] = phase.outline();
        cellsCoded += population;
        if (cellsCoded > IdentifyLimits::apgcodeCells ||
            std::max(width, height) > IdentifyLimits::apgcodeSide) {
            return {};
        }
        const std::string body =
            apgcodeBody(listOf(phase.cells(), phase.context().progress), phase.context().progress);
        best = i == 0 || isPreferredBody(body, best) ? body : best;
    }
    const bool moved = phase.cells().bounds() != place;
    if (Fingerprint(phase).form != first.form || moved != (identity.kind == ObjectKind::Spaceship)) {
        return {};
    }
    if (identity.kind == ObjectKind::StillLife) {
        return fmt::format("xs{}_{}", phase.population(), best);
    }
    return fmt::format("x{}{}_{}", identity.kind == ObjectKind::Spaceship ? 'q' : 'p', identity.period, best);
}

/// On a torus, the shortest way round.
Point shortestWay(Point displacement, const Grid& grid) {
    const auto shortest = [](std::int64_t way, std::int64_t side) {
        const std::int64_t forwards = (way % side + side) % side;
        return forwards > side / 2 ? forwards - side : forwards;
    };
    if (!isPlainTorus(grid)) {
        return displacement;
    }
    return {shortest(displacement.x, grid.width), shortest(displacement.y, grid.height)};
}

/// Whether some orientation of the one is the other, wherever it stands.
bool isCongruent(CellList cells, const CellList& other) {
    for (int orientation = 0; orientation < 8 && cells.size() == other.size();
         toNextOrientation(cells, orientation++)) {
        if (shiftBetween(cells, other)) {
            return true;
        }
    }
    return false;
}

/// `phase` is the first of the cycle.
void measureCycle(Specimen phase, Identity& identity) {
    const bool lists =
        phase.rule().states() == 2 && phase.population() <= IdentifyLimits::apgcodeCells / identity.period;
    const CellList first = lists ? phase.list() : CellList();
    CellList before = first;
    std::size_t changes = 0;
    auto& [least, greatest] = identity.populations.emplace(phase.population(), phase.population());
    for (std::int64_t time = 1; time <= identity.period; ++time) {
        phase.advance(1);
        least = std::min(least, phase.population());
        greatest = std::max(greatest, phase.population());
        if (lists) {
            CellList now = phase.list();
            CellList changed;
            std::ranges::set_symmetric_difference(before, now, std::back_inserter(changed), ReadingOrder());
            changes += changed.size();
            identity.heat = static_cast<double>(changes) / static_cast<double>(identity.period);
            if (!identity.mod && (time == identity.period || isCongruent(first, now))) {
                identity.mod = time;
            }
            before = std::move(now);
        }
    }
}

} // namespace

Identity searchForRepeat(const Pattern& pattern, const Machine& machine, Progress& progress,
                         const IdentifyLimits& limits) {
    const Laws laws{pattern.rule, pattern.grid};
    const Shape& cells = pattern.cells;
    const int phase = laws.rule.phaseAt(pattern.generation);
    Specimen specimen(cells, laws, phase, machine, progress);
    RepeatWatch watch;
    std::optional<Repeat> repeat;
    for (std::int64_t cellsSeen = 0; !(repeat = watch.see(specimen)); specimen.advance(1)) {
        const std::int64_t now = specimen.generation();
        if (specimen.population() == 0) {
            return {.kind = ObjectKind::Extinct, .settlesAfter = now, .searched = now};
        }
        cellsSeen += specimen.population();
        const auto share = [](std::int64_t part, std::int64_t whole) {
            return static_cast<double>(part) / static_cast<double>(std::max<std::int64_t>(whole, 1));
        };
        const double done =
            std::max(share(now, limits.generations),
                     std::min(share(cellsSeen, limits.cells), share(now, limits.leastGenerations)));
        if (done >= 1) {
            return {.searched = now};
        }
        progress.report(done);
    }

    Identity identity{.period = repeat->period,
                      .displacement = shortestWay(repeat->displacement, laws.grid),
                      .searched = specimen.generation()};
    if (identity.displacement != Point{}) {
        identity.kind = ObjectKind::Spaceship;
    } else {
        identity.kind = identity.period == 1 ? ObjectKind::StillLife : ObjectKind::Oscillator;
    }
    specimen = Specimen(cells, laws, phase, machine, progress);
    advanceToCycle(specimen, *repeat);
    identity.settlesAfter = specimen.generation();
    measureCycle(specimen, identity);
    if (laws.rule.isIsotropic() && !laws.rule.alternates()) { // A code names no orientation and no phase.
        identity.apgcode = apgcodeOf(Specimen(specimen.cells(), {laws.rule}, 0, machine, progress), identity);
    }
    return identity;
}

} // namespace cellarium::life
