// Whatever a user does to a Life world, in any order, it holds what a plain map of cells would.

#include "editing/cell_sets.hpp"
#include "life/editing/selection.hpp"
#include "life/life_settings.hpp"
#include "properties/history.hpp"
#include "support/unbounded.hpp"

namespace cellarium::life {
namespace {

using reference::PlainLife;

class LifeSession {
public:
    explicit LifeSession(unsigned seed)
        : dice_(seed),
          history_(std::make_unique<LifeWorld>(Pattern{}, Settings(kind().settings), dice_.oneOf(machines_),
                                               test::unwatched()),
                   {lawsOf(Settings(kind().settings))}) {}

    /// Does something at random, and names it.
    std::string_view act() {
        using Action = std::pair<std::string_view, void (LifeSession::*)()>;
        const auto [name, action] = dice_.oneOf<Action>({{"run", &LifeSession::runOn},
                                                         {"run", &LifeSession::runOn},
                                                         {"paste", &LifeSession::pasteSoup},
                                                         {"paste", &LifeSession::pasteSoup},
                                                         {"brush", &LifeSession::brushRow},
                                                         {"clear", &LifeSession::clearArea},
                                                         {"settings", &LifeSession::changeSettings},
                                                         {"settings", &LifeSession::changeSettings},
                                                         {"undo or redo", &LifeSession::wander},
                                                         {"save and open", &LifeSession::reopenWorld},
                                                         {"export and open", &LifeSession::reopenPattern}});
        try {
            (this->*action)();
        } catch (const Error& error) {
            // HashLife, when it is forced, refuses edges and second colours. That must change nothing.
            EXPECT_TRUE(std::string_view(error.what()).find("HashLife") != std::string_view::npos)
                << name << ": " << error.what();
        }
        return name;
    }

    [[nodiscard]] testing::AssertionResult agrees() const {
        const Engine& engine = dynamic_cast<const LifeWorld&>(history_.world()).engine();
        const PlainLife& model = history_.model();
        const PlainLife found = PlainLife::of(engine);
        return testing::AssertionResult(found.cells == model.cells && found.generation == model.generation &&
                                        found.laws == model.laws && engine.checksum() == model.checksum())
               << engine.name() << " has " << found.cells.size() << " cells at generation "
               << found.generation << " for " << model.cells.size() << " at " << model.generation;
    }

private:
    /// Around the origin, where four tiles meet, and often across the edges.
    Rect someArea() {
        return {dice_.between(-30, 20), dice_.between(-30, 20), dice_.between(1, 16), dice_.between(1, 16)};
    }

    static void insert(PlainLife& model, const Cells& cells) {
        for (const auto& [cell, unused] : cells) {
            model.cells[cell] = model.laws.colouring.ink(model.generation);
        }
        model.setLaws(model.laws);
    }

    static void erase(PlainLife& model, const Rect& area, bool inside) {
        std::erase_if(model.cells, [&](const auto& cell) {
            return area.contains(cell.first.first, cell.first.second) == inside;
        });
    }

    PlainLife& edit(std::function<void(LifeWorld&)> change) {
        return history_.edit({"Edit", [change = std::move(change)](World& world, Progress&) {
                                  change(dynamic_cast<LifeWorld&>(world));
                              }});
    }

    void runOn() {
        const std::int64_t generations = dice_.between(1, history_.model().cells.size() < 300 ? 40 : 3);
        history_.advance(generations).advance(generations);
    }

    void pasteSoup() {
        const Shape cells = randomShape(someArea(), 0.4, static_cast<unsigned>(dice_.between(0, 1 << 30)));
        insert(edit([cells](LifeWorld& world) { paste(world, cells, PasteMode::Add, test::unwatched()); }),
               cellsOf(cells));
    }

    void brushRow() {
        Rect row = someArea();
        row.height = 1;
        const bool draws = dice_.oneIn(2);
        const Stroke stroke{draws ? "draw" : "erase", {row.x, row.y}, {row.right() - 1, row.y}};
        PlainLife& model = edit([stroke](LifeWorld& world) { world.brush(stroke); });
        draws ? insert(model, cellsOf(randomShape(row, 1, 0))) : erase(model, row, true);
    }

    void clearArea() {
        const Rect area = someArea();
        const bool inside = !dice_.oneIn(4);
        erase(edit([=](LifeWorld& world) {
                  (inside ? clearInside : clearOutside)(world, toBox(area), test::unwatched());
              }),
              area, inside);
    }

    void changeSettings() {
        Settings settings = history_.world().settings();
        Assignments changes;
        for (const char* name : {"topology", "colors", "rgb", "engine"}) {
            if (dice_.oneIn(3)) {
                changes.emplace_back(name, dice_.valueFor(settings.spec(name)));
            }
        }
        for (const char* name : {"width", "height"}) {
            if (dice_.oneIn(3)) {
                changes.emplace_back(name, dice_.oneOf({"1", "3", "31", "64", "65", "600", "1025"}));
            }
        }
        if (dice_.oneIn(4)) {
            changes.emplace_back("rule", dice_.oneIn(3) ? dice_.rule() : "B3/S23");
        }
        settings.assign(changes);
        history_.edit(runner::settingsEdit("Settings", kind().settings, changes)).setLaws(lawsOf(settings));
    }

    void wander() { history_.wander(dice_); }

    void reopenWorld() {
        const Settings settings = history_.world().settings();
        history_.reopen(".cellarium", dice_.oneOf(machines_));
        EXPECT_TRUE(history_.world().settings() == settings);
    }

    /// A pattern file keeps no colours, and no size without edges.
    void reopenPattern() {
        const std::string ending = dice_.oneOf({".rle", ".rle.gz", ".mc", ".mc.gz", ".lif"});
        PlainLife& model = history_.reopen(ending, dice_.oneOf(machines_));
        model.laws.colouring = {};
        model.laws.grid = model.laws.grid.edges() ? model.laws.grid : Grid{};
        model.generation = ending == ".lif" ? 0 : model.generation;
        insert(model, Cells(model.cells));
    }

    std::vector<Machine> machines_ = test::everyMachine();
    test::Dice dice_;
    test::History<PlainLife> history_;
};

TEST(RandomHistories, OfLifeMatchAPlainMapOfCells) {
    for (unsigned seed = 0; seed < test::seedCount(16); ++seed) {
        LifeSession session(seed);
        for (int turn = 0; turn < 60; ++turn) {
            const std::string_view action = session.act();
            ASSERT_TRUE(session.agrees()) << "seed " << seed << ", turn " << turn << ": " << action;
        }
    }
}

} // namespace
} // namespace cellarium::life
