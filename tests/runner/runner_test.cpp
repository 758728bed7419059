#include "runner/runner.hpp"

#include "runner/toy_world.hpp"
#include "support/expect.hpp"

namespace cellarium::runner {
namespace {

class RunnerTest : public testing::Test {
protected:
    RunnerTest() {
        runner.post(
            beginJob("New", [this](Progress&) { return Beginning{std::make_unique<test::ToyWorld>(toy)}; }));
    }

    /// Takes frames, as a window would, until the condition holds.
    [[nodiscard]] bool until(const std::function<bool()>& condition) {
        for (const Instant limit = now() + Seconds(30); now() < limit;) {
            if (auto taken = runner.takeFrame()) {
                frame = std::move(*taken);
            }
            if (condition()) {
                return true;
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        return false;
    }
    [[nodiscard]] bool settle() {
        return until([this] { return frame.revision == runner.revision(); });
    }
    [[nodiscard]] std::string state() const { return toText(valueOf(frame.statistics.latest(), "state")); }
    [[nodiscard]] static std::string plainState(const BigInt& steps) {
        test::ToyBehaviour quick;
        test::ToyWorld plain(quick);
        Progress progress;
        plain.advance(steps, progress);
        return std::to_string(plain.checksum());
    }

    test::ToyBehaviour toy;
    std::vector<std::string> errors; ///< Read only when settled.
    Frame frame{Settings(test::ToyWorld::toyKind().settings)};
    Runner runner{test::ToyWorld::toyKind(),
                  toy.memory,
                  {.deliver = [](const std::function<void()>& call) { call(); },
                   .frameReady = [] {},
                   .failed =
                       [this](const std::exception_ptr& failure) {
                           try {
                               std::rethrow_exception(failure);
                           } catch (const Error& error) {
                               errors.emplace_back(error.what());
                           }
                       }}};
};

TEST_F(RunnerTest, AFrameShowsOneMomentThroughout) {
    runner.request({.viewports = {{.width = 3, .height = 2}}, .probe = Position{1000}});
    runner.setSpeed({.unlimited = true});
    runner.run();
    ASSERT_TRUE(until([&] { return frame.step > 100; }));
    EXPECT_EQ(state(), plainState(frame.step));
    EXPECT_EQ(*frame.pictures.at(0), Image(3, 2, static_cast<Pixel>(std::stoull(state()))));
    EXPECT_EQ(std::get<BigInt>(valueOf(frame.probe.latest(), "sum")), frame.step + 1000);
    EXPECT_GT(frame.statistics.samples().size(), 3);
}

TEST_F(RunnerTest, UndoTakesBackAWholeRunAndRedoReplaysItsEdits) {
    runner.run();
    for (int i = 1; i <= 3; ++i) {
        ASSERT_TRUE(until([&] { return frame.step >= 2 * i; }));
        runner.post(editJob(test::stir(i)));
    }
    runner.pause();
    ASSERT_TRUE(settle());
    const BigInt last = frame.step;
    const std::string end = state();

    runner.post(goToJob("Go", 1));
    ASSERT_TRUE(settle());
    EXPECT_EQ(state(), plainState(1));
    runner.post(goToJob("Go", last));
    ASSERT_TRUE(settle());
    EXPECT_EQ(state(), end);

    for (int i = 0; i < 6; ++i) { // Two moves, three edits and the run.
        runner.post(undoJob("Undo"));
    }
    ASSERT_TRUE(settle());
    EXPECT_EQ(frame.step, 0);
    EXPECT_EQ(frame.redoLabel, "Run");
}

TEST_F(RunnerTest, AJumpLeavesATruePlotWhichUndoAndRedoBringBack) {
    runner.post(goToJob("Go", 1000));
    ASSERT_TRUE(settle());
    const auto samples = frame.statistics.samples();
    EXPECT_GE(samples.size(), 8); // 251, unless the machine is so busy that readings seem dear.
    for (const auto& sample : samples) {
        EXPECT_EQ(toText(sample->values[0]), plainState(sample->step));
    }
    runner.post(undoJob("Undo"));
    runner.post(redoJob("Redo"));
    runner.post(
        beginJob("New", [this](Progress&) { return Beginning{std::make_unique<test::ToyWorld>(toy, 2)}; }));
    ASSERT_TRUE(settle());
    EXPECT_EQ(frame.statistics.samples().size(), 1);
    runner.post(undoJob("Undo"));
    ASSERT_TRUE(settle());
    EXPECT_EQ(frame.statistics.samples().size(), samples.size());
}

TEST_F(RunnerTest, CommandsAndPauseAreHeardInsideAnEndlessStep) {
    toy.stalls = true;
    runner.run();
    ASSERT_TRUE(until([&] { return toy.stalled > 0; }));
    runner.post(editJob(test::stir(1)));
    ASSERT_TRUE(until([&] { return frame.undoLabel == "Stir"; }));
    runner.pause();
    ASSERT_TRUE(settle());
    EXPECT_EQ(frame.step, 0);
}

TEST_F(RunnerTest, ALongJumpShowsFramesAndProgressAndStopsWhereItIsCancelled) {
    toy.stepTime = std::chrono::milliseconds(1);
    runner.post(goToJob("Jump", 1'000'000));
    runner.post(stepJob("Step", 1'000'000, {}));
    ASSERT_TRUE(until([&] { return frame.step > 0; }));
    const auto activity = runner.activity();
    ASSERT_TRUE(activity);
    EXPECT_EQ(activity->label, "Jump");
    EXPECT_GT(activity->fraction, 0);
    runner.cancel();
    ASSERT_TRUE(settle());
    EXPECT_LT(frame.step, 1'000'000);
    EXPECT_EQ(state(), plainState(frame.step));
    EXPECT_TRUE(errors.empty());
}

TEST_F(RunnerTest, ALimitPausesTheWorldAtAWholeStep) {
    toy.lastStep = 5;
    runner.setSpeed({4});
    runner.run();
    ASSERT_TRUE(until([&] { return !runner.running(); }));
    ASSERT_TRUE(settle());
    EXPECT_EQ(errors, std::vector<std::string>{"the toy is full"});
    EXPECT_EQ(state(), plainState(5));
    EXPECT_EQ(frame.undoLabel, "Run");
}

TEST_F(RunnerTest, AnEditThatMeetsALimitPausesTheWorldAndAnotherErrorDoesNot) {
    const auto refuse = [&](const auto& error) {
        std::atomic<bool> over = false;
        runner.post(editJob({"Paste", [error](World&, Progress&) { throw error; }}),
                    [&](bool) { over = true; });
        ASSERT_TRUE(until([&] { return over.load(); }));
    };
    runner.run();
    refuse(Error("misspelt"));
    EXPECT_TRUE(runner.running());
    refuse(LimitError("too large"));
    EXPECT_FALSE(runner.running());
    ASSERT_TRUE(settle());
    EXPECT_EQ(errors, (std::vector<std::string>{"misspelt", "too large"}));
    EXPECT_EQ(state(), plainState(frame.step));
    EXPECT_EQ(frame.latestEdits, LatestEdits());
}

TEST_F(RunnerTest, StandingStillCallsOffAJumpThatWaitsBehindOtherWork) {
    std::atomic<bool> released = false;
    bool finished = false;
    runner.post({"Save", Access::None, [&](JobContext& job) {
                     released.wait(false);
                     finished = !job.progress.cancelled();
                 }});
    runner.post(goToJob("Jump", 1000));
    runner.standStill();
    released = true;
    released.notify_one();
    ASSERT_TRUE(settle());
    EXPECT_TRUE(finished);
    EXPECT_EQ(frame.step, 0);
}

TEST_F(RunnerTest, AJobBetweenStepsSeesAWholeStepInTheMiddleOfAJump) {
    toy.stepTime = std::chrono::milliseconds(1);
    runner.post(goToJob("Jump", 1'000'000'000));
    ASSERT_TRUE(until([&] { return toy.stepsMade > 0; }));
    std::unique_ptr<World> copy;
    std::atomic<bool> seen = false;
    runner.postBetweenSteps(
        {.work = [&](JobContext& job) { copy = job.timeline.world().snapshot(job.progress); }},
        [&](bool succeeded) { seen = succeeded; });
    ASSERT_TRUE(until([&] { return seen.load(); }));
    EXPECT_TRUE(runner.activity());
    EXPECT_EQ(std::to_string(copy->checksum()), plainState(copy->step()));
}

TEST_F(RunnerTest, AFailedBeginningLeavesTheOldWorld) {
    runner.post(stepJob("Step", 3, {}));
    std::optional<bool> succeeded;
    runner.post(beginJob("Open", [](Progress&) -> Beginning { throw Error("a.rle:3: bad"); }),
                [&](bool result) { succeeded = result; });
    ASSERT_TRUE(settle());
    EXPECT_EQ(succeeded, false);
    EXPECT_EQ(errors, std::vector<std::string>{"a.rle:3: bad"});
    EXPECT_EQ(state(), plainState(3));
}

TEST_F(RunnerTest, ARecordingSamplesItsStartItsIntervalsAndItsEnd) {
    runner.post(stepJob("Step", 2, {}));
    std::vector<BigInt> steps;
    runner.post(
        recordJob("Record", 25, 10, [&](const World& world, Progress&) { steps.push_back(world.step()); }));
    ASSERT_TRUE(settle());
    EXPECT_EQ(steps, (std::vector<BigInt>{2, 12, 22, 27}));
}

TEST_F(RunnerTest, CancelReachesEverySampleOfARecording) {
    std::atomic<bool> waiting = false;
    runner.post(recordJob("Record", 30, 10, [&](const World& world, Progress& progress) {
        while (world.step() == 20) {
            waiting = true;
            progress.throwIfCancelled();
        }
    }));
    ASSERT_TRUE(until([&] { return waiting.load(); }));
    runner.cancel();
    ASSERT_TRUE(settle());
    EXPECT_EQ(frame.step, 20);
}

TEST_F(RunnerTest, ARunThatGetsNowhereShowsAsAnActivityWhichCancelPauses) {
    toy.stalls = true;
    runner.setSpeed({1024});
    runner.run();
    ASSERT_TRUE(until([&] { return runner.activity() && runner.activity()->stepsOfRun; }));
    EXPECT_GE(runner.activity()->stepsOfRun, BigInt(1024));
    runner.cancel();
    ASSERT_TRUE(settle());
    EXPECT_FALSE(runner.running());
    EXPECT_FALSE(runner.activity());
}

TEST_F(RunnerTest, AHeldWorldStandsStillButIsStillRunning) {
    runner.run();
    runner.hold(true);
    ASSERT_TRUE(settle());
    const BigInt held = frame.step;
    EXPECT_TRUE(runner.running());
    runner.hold(false);
    EXPECT_TRUE(until([&] { return frame.step > held; }));
}

TEST_F(RunnerTest, StopsInTheMiddleOfEndlessWork) {
    toy.stalls = true;
    runner.post(goToJob("Jump", BigInt(1) << 4000));
    EXPECT_TRUE(until([&] { return toy.stalled > 0; })); // The destructor must now return.
}

} // namespace
} // namespace cellarium::runner
