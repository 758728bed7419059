#include "runner/timeline.hpp"

#include "runner/toy_world.hpp"
#include "support/driving.hpp"
#include "support/expect.hpp"

#include <random>

namespace cellarium::runner {
namespace {

using test::stir;

class TimelineTest : public testing::Test {
protected:
    static constexpr std::size_t budget = 1 << 20;

    TimelineTest() { timeline.begin("New", std::make_unique<test::ToyWorld>(toy), {}, progress); }

    [[nodiscard]] std::uint64_t state() const { return timeline.world().checksum(); }
    [[nodiscard]] BigInt step() const { return timeline.world().step(); }
    void run(int steps) {
        timeline.openRun("Run");
        timeline.advance(steps, progress);
    }
    void goBack(const BigInt& target) { timeline.goBack(target, "Go", Gesture::None, progress); }

    test::ToyBehaviour toy{.memory = MemoryAccount(budget)};
    Timeline timeline{toy.memory};
    Progress progress;
};

TEST_F(TimelineTest, AVersionComesBackWithItsStateAndOutlivesThePast) {
    const Version untouched = timeline.version();
    timeline.edit(stir(1), progress);
    const Version stirred = timeline.version();
    EXPECT_NE(stirred, untouched);
    timeline.undo(progress);
    EXPECT_EQ(timeline.version(), untouched);
    timeline.edit(stir(2), progress);
    const Version branched = timeline.version();
    EXPECT_NE(branched, stirred);

    timeline.edit(settingsEdit("Salt", timeline.world().kind().settings, {{"salt", "3"}}), progress);
    const Version salted = timeline.version();
    EXPECT_NE(salted, branched);
    EXPECT_EQ(salted.edits.ofCells, branched.edits.ofCells);
    timeline.forgetThePast();
    EXPECT_EQ(timeline.undoLabel(), "");
    EXPECT_EQ(timeline.version(), salted);
}

TEST_F(TimelineTest, NotesAreUndoneButBelongToNoStep) {
    run(5);
    const Version unnamed = timeline.version();
    const Gesture typing = newGesture();
    timeline.editNotes("Name", typing, {.name = "W"});
    timeline.editNotes("Name", typing, {.name = "Walker"});
    EXPECT_NE(timeline.version(), unnamed);
    timeline.reset("Reset", progress);
    EXPECT_EQ(timeline.notes().name, "Walker");
    timeline.begin("Open", std::make_unique<test::ToyWorld>(toy), {.notes = {.name = "Other"}}, progress);
    EXPECT_EQ(timeline.notes().name, "Other");
    timeline.undo(progress);
    timeline.undo(progress);
    EXPECT_EQ(timeline.notes().name, "Walker");
    timeline.undo(progress);
    EXPECT_EQ(timeline.notes().name, "");
    EXPECT_EQ(timeline.version(), unnamed);
    timeline.redo(progress);
    EXPECT_EQ(timeline.notes().name, "Walker");
}

TEST_F(TimelineTest, AChangedCopyIsOneEditAtItsOwnStep) {
    run(10);
    const std::uint64_t atTen = state();
    std::unique_ptr<World> copy = timeline.world().snapshot(progress);
    stir(1).apply(*copy, progress);
    copy->advance(5, progress);
    const std::uint64_t changed = copy->checksum();
    run(20);
    const std::uint64_t atThirty = state();

    timeline.replace("Script", Gesture::None, std::move(copy), progress);
    EXPECT_EQ(step(), 15);
    EXPECT_EQ(timeline.undoLabel(), "Script");
    timeline.undo(progress);
    EXPECT_EQ(state(), atThirty);
    timeline.redo(progress);
    EXPECT_EQ(state(), changed);
    goBack(10);
    EXPECT_EQ(state(), atTen);
    std::unique_ptr<World> old = timeline.world().snapshot(progress);
    run(5);
    EXPECT_EQ(state(), changed);
    EXPECT_THROW(timeline.replace("Script", Gesture::None, std::move(old), progress), Error);
    EXPECT_EQ(state(), changed);
}

TEST_F(TimelineTest, WhenChangedCopiesFillThePastOnlyTheOldestGo) {
    toy.bytes = budget / 10;
    timeline.begin("New", std::make_unique<test::ToyWorld>(toy), {}, progress);
    std::vector<std::uint64_t> states;
    for (int turn = 0; turn < 12; ++turn) {
        states.push_back(state());
        std::unique_ptr<World> copy = timeline.world().snapshot(progress);
        stir(turn).apply(*copy, progress);
        copy->advance(3, progress);
        timeline.replace("Script", Gesture::None, std::move(copy), progress);
        ASSERT_EQ(timeline.undoLabel(), "Script") << turn;
        ASSERT_LE(timeline.memoryUsed(), budget / 2);
    }
    const BigInt earliest = timeline.earliestStep();
    for (; !timeline.undoLabel().empty(); states.pop_back()) {
        timeline.undo(progress);
        EXPECT_EQ(state(), states.back());
    }
    EXPECT_EQ(states.size(), 9); // Half of the budget holds four copies, and so three undo steps.
    EXPECT_EQ(step(), earliest);
    timeline.redo(progress);
    timeline.reset("Reset", progress);
    EXPECT_EQ(step(), earliest);
}

TEST_F(TimelineTest, UndoAndRedoWalkThroughRandomHistories) {
    std::mt19937 random(5);
    std::vector<std::pair<BigInt, std::uint64_t>> states{{step(), state()}};
    std::size_t at = 0;
    for (int turn = 0; turn < 900; ++turn) {
        const auto choice = random() % 10;
        if (choice < 2) {
            timeline.undo(progress);
            at -= at > 0 ? 1 : 0;
        } else if (choice < 4) {
            timeline.redo(progress);
            at += at + 1 < states.size() ? 1 : 0;
        } else {
            if (choice == 4 && step() > 0) {
                goBack(static_cast<std::int64_t>(random() % *step().toInt64()));
            } else if (choice == 5) {
                timeline.edit(settingsEdit("Salt", timeline.world().kind().settings,
                                           {{"salt", std::to_string(turn % 99)}}),
                              progress);
            } else if (choice == 6 && turn % 8 == 0) {
                timeline.begin("New", std::make_unique<test::ToyWorld>(toy, turn), {}, progress);
            } else if (choice == 7) {
                timeline.edit(stir(turn), progress);
            } else {
                run(1 + static_cast<int>(random() % 50));
            }
            states.resize(++at);
            states.emplace_back(step(), state());
        }
        ASSERT_EQ(std::pair(step(), state()), states[at]) << "turn " << turn;
    }
}

TEST_F(TimelineTest, GoingBothWaysReplaysTheEditsOfARun) {
    std::vector<std::uint64_t> states;
    for (int i = 0; i <= 60; ++i) {
        timeline.advance(i == 0 ? 0 : 1, progress);
        for (int edits = 0; edits < i % 7 - 4; ++edits) {
            timeline.edit(stir(i + edits), progress);
        }
        states.push_back(state());
    }
    for (int i = 59; i >= 0; --i) {
        goBack(i);
        ASSERT_EQ(state(), states[i]) << i;
    }
    for (const int i : {5, 6, 33, 60}) {
        timeline.advance(i - step(), progress);
        EXPECT_EQ(state(), states[i]) << i;
    }
}

TEST_F(TimelineTest, AnEditAfterGoingBackLeavesTheLaterOnesBehind) {
    run(10);
    timeline.edit(stir(1), progress);
    goBack(4);
    timeline.edit(stir(2), progress);
    run(16);

    test::ToyWorld plain(toy);
    plain.advance(4, progress);
    plain.stir(2);
    plain.advance(16, progress);
    EXPECT_EQ(state(), plain.checksum());
}

TEST_F(TimelineTest, AStrokeMadeWhileRunningIsOneUndoStep) {
    run(5);
    const std::uint64_t before = state();
    const Gesture stroke = newGesture();
    for (int piece = 0; piece < 4; ++piece) {
        timeline.edit(stir(piece, stroke), progress);
        timeline.advance(3, progress);
    }
    EXPECT_EQ(timeline.undoLabel(), "Stir");
    EXPECT_EQ(timeline.lastGesture(), stroke);
    timeline.undo(progress);
    EXPECT_EQ(timeline.lastGesture(), Gesture::None);
    EXPECT_EQ(state(), before);
    EXPECT_EQ(timeline.undoLabel(), "Run");
    timeline.undo(progress);
    EXPECT_EQ(step(), 0);
    EXPECT_EQ(timeline.undoLabel(), "");
}

TEST_F(TimelineTest, ResetKeepsWhatWasDrawnBeforeTheRunAndWhatCameLaterLiesAhead) {
    run(7);
    timeline.edit({.label = "Clear",
                   .apply = [](World& world, Progress& clearing) { world.clear(clearing); },
                   .startsRun = true},
                  progress);
    timeline.edit(stir(1), progress);
    const std::unique_ptr<World> start = test::snapshotOf(timeline.world());
    run(10);
    timeline.edit(stir(2), progress);
    const std::uint64_t end = state();

    timeline.reset("Reset", progress);
    EXPECT_EQ(state(), start->checksum());
    timeline.undo(progress);
    EXPECT_EQ(state(), end);
    timeline.redo(progress);
    run(10);
    EXPECT_EQ(state(), end);

    run(5);
    timeline.reset("Reset", progress, Timeline::ResetTo::LastEdit);
    EXPECT_EQ(state(), end);
    timeline.reset("Reset", progress, Timeline::ResetTo::LastEdit);
    EXPECT_EQ(state(), start->checksum());
    EXPECT_TRUE(timeline.editMarks().back().liesAhead);
}

TEST_F(TimelineTest, ResetDropsLaterChangesOfSettingsAlone) {
    run(3);
    timeline.edit(settingsEdit("Salt", timeline.world().settings().table(), {{"salt", "5"}}), progress);
    run(3);
    timeline.reset("Reset", progress, Timeline::ResetTo::LastEdit);
    EXPECT_EQ(step(), 0);
    EXPECT_TRUE(timeline.editMarks().empty());
}

TEST_F(TimelineTest, AnEditThatFailsIsNoPartOfThePast) {
    run(9);
    const Version before = timeline.version();
    const auto refused = [](World&, Progress&) { throw Error("no room"); };
    EXPECT_TRUE(test::refuses([&] { timeline.edit({"Paste", refused}, progress); }, "no room"));
    EXPECT_EQ(timeline.version(), before);
    EXPECT_EQ(timeline.undoLabel(), "Run");
}

TEST_F(TimelineTest, AnEditOrABeginningSucceedsWhenOnlyItsCheckpointFails) {
    toy.copyingFails = true;
    timeline.edit(stir(1), progress);
    EXPECT_EQ(state(), scramble(1 ^ 1));
    timeline.begin("New", std::make_unique<test::ToyWorld>(toy, 7), {}, progress);
    EXPECT_EQ(state(), 7);
    EXPECT_EQ(timeline.undoLabel(), "");
}

TEST_F(TimelineTest, ACancelledBeginningLeavesTheOldWorldAndItsPast) {
    run(3);
    progress.cancel();
    EXPECT_THROW(timeline.begin("New", std::make_unique<test::ToyWorld>(toy, 7), {}, progress), Cancelled);
    EXPECT_EQ(step(), 3);
    EXPECT_EQ(timeline.undoLabel(), "Run");
}

TEST_F(TimelineTest, EditsThatLieAheadCountAndCanBeHad) {
    run(5);
    timeline.edit(stir(1), progress);
    const Version edited = timeline.version();
    const std::uint64_t editedState = state();
    goBack(4);
    EXPECT_EQ(timeline.version().edits, LatestEdits());
    EXPECT_EQ(timeline.furthestVersion(), edited);
    EXPECT_EQ(timeline.furthestWorld(progress)->checksum(), editedState);
    ASSERT_FALSE(toy.memory.makeRoom(budget)); // Drops every spare checkpoint.
    EXPECT_EQ(timeline.furthestWorld(progress)->checksum(), editedState);
}

TEST_F(TimelineTest, AReplayedEditCanBeCancelledAndThenStillLiesAhead) {
    bool cancels = false;
    Progress cancelled;
    run(5);
    const auto slow = [&](World& world, Progress& editing) {
        if (cancels) {
            cancelled.cancel();
        }
        editing.throwIfCancelled();
        static_cast<test::ToyWorld&>(world).stir(1);
    };
    timeline.edit({"Slow", slow}, progress);
    run(5);
    const std::uint64_t end = state();
    goBack(2);
    cancels = true;
    timeline.advance(8, cancelled);
    EXPECT_EQ(step(), 5);
    cancels = false;
    run(5);
    EXPECT_EQ(state(), end);
}

TEST_F(TimelineTest, ThePastOutlastsAChangeOfBudgetAndGivesWayToAGrowingWorld) {
    toy.bytes = budget / 4;
    timeline.begin("New", std::make_unique<test::ToyWorld>(toy), {}, progress);
    timeline.edit(stir(1), progress);
    toy.memory.setBudget(2 * budget);
    timeline.fitToBudget(progress);
    EXPECT_EQ(timeline.undoLabel(), "Stir");

    toy.bytes = 2 * budget - 10'000;
    run(3);
    EXPECT_EQ(step(), 3);
    EXPECT_EQ(timeline.undoLabel(), "");
    EXPECT_LE(toy.memory.peak(), 2 * budget);
}

TEST_F(TimelineTest, AMoveBackThatIsCancelledOrImpossibleChangesNothing) {
    run(100);
    const std::uint64_t before = state();
    EXPECT_TRUE(test::refuses([&] { goBack(-1); }, "from step 0 on"));
    progress.cancel();
    EXPECT_THROW(goBack(50), Cancelled);
    EXPECT_EQ(state(), before);
}

TEST_F(TimelineTest, AnEditThatReadsAFileRunsOnce) {
    int reads = 0;
    run(3);
    timeline.edit(
        {.label = "Load",
         .apply = [&](World& world, Progress&) { static_cast<test::ToyWorld&>(world).stir(++reads); },
         .repeatable = false},
        progress);
    run(3);
    const std::uint64_t end = state();
    goBack(4);
    goBack(1);
    run(5);
    EXPECT_EQ(state(), end);
    EXPECT_EQ(reads, 1);
}

TEST_F(TimelineTest, StepBackReplaysFromACheckpointNearby) {
    toy.stepTime = std::chrono::milliseconds(2);
    for (int i = 0; i < 200; ++i) {
        timeline.advance(1, progress);
    }
    toy.stepsMade = 0;
    goBack(199);
    EXPECT_LE(toy.stepsMade, 50); // A checkpoint at least every tenth of a second.
}

TEST_F(TimelineTest, ThePastStaysWithinItsBudget) {
    toy.bytes = budget / 10;
    for (int i = 0; i < 40; ++i) {
        timeline.begin("New", std::make_unique<test::ToyWorld>(toy, i), {}, progress);
        for (int back = 0; back < 10; ++back) {
            run(20);
            goBack(step() - 1);
            ASSERT_LE(timeline.memoryUsed(), budget);
        }
    }
    timeline.reset("Reset", progress);
    EXPECT_EQ(state(), 39);
    for (int i = 0; i < 5000; ++i) {
        timeline.edit(stir(i), progress);
        ASSERT_LE(timeline.memoryUsed(), budget);
    }
}

TEST_F(TimelineTest, AWorldTooLargeToCopyRunsButSaysThatItCannotGoBack) {
    toy.bytes = budget / 2;
    timeline.begin("New", std::make_unique<test::ToyWorld>(toy), {}, progress);
    run(10);
    timeline.edit(stir(1), progress);
    EXPECT_FALSE(timeline.canReturn());
    EXPECT_EQ(timeline.undoLabel(), "");
    EXPECT_TRUE(test::refuses<LimitError>([&] { goBack(5); }, "too large"));
    EXPECT_EQ(step(), 10);
}

TEST_F(TimelineTest, AVeryLongHistoryIsFreedWithoutRecursion) {
    Timeline roomy{MemoryAccount(std::size_t{1} << 30)};
    roomy.begin("New", std::make_unique<test::ToyWorld>(toy), {}, progress);
    const Gesture stroke = newGesture();
    for (int i = 0; i < 200'000; ++i) {
        roomy.edit(stir(i, stroke), progress);
    }
    roomy.undo(progress);
    roomy.edit(stir(0), progress);
    EXPECT_LT(roomy.memoryUsed(), 100'000);
}

TEST(SettingsChanges, UndoWhatAPresetImplies) {
    const Settings from(test::ToyWorld::toyKind().settings);
    Settings to = from;
    to.assign({{"preset", "salty"}, {"salt", "0"}});
    Settings reached = from;
    reached.assign(changesBetween(from, to));
    EXPECT_EQ(reached, to);
    EXPECT_TRUE(changesBetween(to, to).empty());
}

} // namespace
} // namespace cellarium::runner
