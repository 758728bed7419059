#include "gui/shell/files/autosave.hpp"

#include "base/assert.hpp"
#include "gui/support/text.hpp"

#include <QTimer>

namespace cellarium::gui {
namespace {

/// Passes from the simulation thread to the writer's and back to the window's.
struct WorldCopy {
    Autosave::Target target;
    std::shared_ptr<Progress> progress;
    QString title;
    RecoveryFolder::OwnFile ownFile;

    std::shared_ptr<const runner::Origin> origin;
    Notes notes;
    runner::Version version;
    std::optional<runner::Series> statistics;
    std::unique_ptr<World> snapshot;
    runner::Seconds took{};
    std::optional<QString> problem;

    void capture(runner::JobContext& job) {
        origin = job.timeline.origin();
        notes = job.timeline.notes();
        statistics = job.statistics();
        version = {job.timeline.furthestVersion().edits, job.timeline.world().step(),
                   job.timeline.version().editedNotes};
        const World& world = job.timeline.world();
        const MemoryAccount& memory = world.machine().memory;
        try {
            // A snapshot must leave the world room to grow while it is written.
            if (version != job.timeline.version() ||
                world.memoryUsed() <= std::min(memory.budget() / 4, memory.available() / 2)) {
                snapshot = job.timeline.furthestWorld(job.progress);
                return;
            }
        } catch (const Error&) { // The present world is better than none.
            job.progress.throwIfCancelled();
        }
        write(world);
    }

    void writeSnapshot() {
        if (const auto world = std::move(snapshot)) {
            write(*world);
        }
    }

    void write(const World& world) {
        const runner::Instant start = runner::now();
        try {
            target.folder->store(target.name, world, notes, title, ownFile, *progress, statistics->text());
        } catch (const std::exception& error) {
            problem = qt(error.what());
        }
        took = runner::now() - start;
    }
};

class WorldAutosave final : public Autosave {
public:
    WorldAutosave(Session& owner, Target where) : Autosave(owner, std::move(where)) {
        connect(&owner, &Session::frameArrived, this, [this] { removeIfNeedless(); });
        connect(&owner, &Session::worldReplaced, this, [this] {
            if (const std::filesystem::path& copy = session().frame().origin->recoveredFrom; !copy.empty()) {
                supersede(copy);
            }
        });
    }

    ~WorldAutosave() override { progress_->cancel(); }

private:
    /// A run can be made again, so it is stored less often than an edit.
    [[nodiscard]] runner::Seconds runInterval() const { return 12 * target().interval; }

    void storeIfDue() override {
        if (!session().saveState().worthRecovering() || runner::now() < restsUntil_) {
            return;
        }
        const runner::Frame& frame = session().frame();
        const bool edited = frame.origin != storedOrigin_ || frame.latestEdits != storedVersion_.edits ||
                            frame.editedNotes != storedVersion_.editedNotes;
        if (edited || (frame.step != storedVersion_.step && runner::now() >= storedAt_ + runInterval())) {
            store();
        }
    }

    void store() {
        CELLARIUM_ASSERT(!isBusy()); // A RecoveryFolder takes one writer at a time for each name.
        markBusy();
        const SaveState& state = session().saveState();
        const auto copy = std::make_shared<WorldCopy>(
            WorldCopy{target(), progress_, state.title(), {state.file(), state.fileStamp()}});
        const auto captured = [this, copy, alive = QPointer(this)](bool succeeded) {
            if (!succeeded) {
                copy->problem = tr("there is not enough memory");
            }
            if (alive) {
                inBackground([copy] { copy->writeSnapshot(); }, [this, copy] { finish(*copy); });
            }
        };
        session().postBetweenSteps({.work = std::bind_front(&WorldCopy::capture, copy)}, captured);
    }

    void finish(const WorldCopy& copy) {
        report(copy.problem);
        if (copy.problem) {
            restsUntil_ = runner::now() + runInterval();
            return;
        }
        constexpr int restPerWritingTime = 20; // So writing takes a twentieth of the time at most.
        storedOrigin_ = copy.origin;
        storedVersion_ = copy.version;
        storedAt_ = runner::now();
        restsUntil_ = storedAt_ + restPerWritingTime * copy.took;
        removeIfNeedless();
    }

    void removeIfNeedless() {
        if (!isBusy() && storedOrigin_ && !session().saveState().worthRecovering()) {
            storedOrigin_.reset();
            inBackground([where = target()] { where.folder->remove(where.name); }, [] {});
        }
    }

    std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
    std::shared_ptr<const runner::Origin> storedOrigin_; ///< Null while there is no copy.
    runner::Version storedVersion_;
    runner::Instant storedAt_;
    runner::Instant restsUntil_;
};

class OtherWorkAutosave final : public Autosave {
public:
    OtherWorkAutosave(Workspace& workspace, Target where)
        : Autosave(workspace.session(), std::move(where)), work_(*workspace.hooks().otherWork) {}

    ~OtherWorkAutosave() override {
        waitForWriter();
        target().folder->remove(target().name);
    }

private:
    void storeIfDue() override {
        const QString title = work_.saving.isUnsaved() ? work_.title() : QString();
        if (title == storedTitle_) {
            return;
        }
        const auto problem = std::make_shared<std::optional<QString>>();
        const auto write = [where = target(), title, problem,
                            toJson = title.isEmpty() ? nullptr : work_.copy()] {
            try {
                toJson ? where.folder->storeOtherWork(where.name, toJson(), title)
                       : where.folder->remove(where.name);
            } catch (const std::exception& error) {
                *problem = qt(error.what());
            }
        };
        inBackground(write, [this, title, problem] {
            storedTitle_ = *problem ? storedTitle_ : title;
            report(*problem);
        });
    }

    const OtherWork& work_;
    QString storedTitle_; ///< Empty while there is no copy.
};

} // namespace

Autosave::Autosave(Session& session, Target target) : session_(session), target_(std::move(target)) {
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this] {
        if (!busy_) {
            storeIfDue();
        }
    });
    timer->start(target_.interval);
}

Autosave::~Autosave() {
    waitForWriter();
    removeOldCopies();
}

void Autosave::removeOldCopies() {
    for (const std::filesystem::path& file : std::exchange(oldCopies_, {})) {
        std::error_code ignored;
        remove(file, ignored);
    }
}

void Autosave::report(const std::optional<QString>& problem) {
    const bool hadComplained = std::exchange(hasComplained_, problem.has_value());
    if (!problem) {
        removeOldCopies();
    } else if (!hadComplained) {
        session_.messages().say(Notice::Problem,
                                tr("Autosave failed, so a crash would lose this work: %1").arg(*problem));
    }
}

void Autosave::inBackground(std::function<void()> work, std::function<void()> then) {
    busy_ = true;
    writer_.start([this, work = std::move(work), then = std::move(then)] {
        work();
        QMetaObject::invokeMethod(
            this,
            [this, then] {
                busy_ = false;
                then();
            },
            Qt::QueuedConnection);
    });
}

std::unique_ptr<Autosave> autosaveWorld(Session& session, Autosave::Target target) {
    return std::make_unique<WorldAutosave>(session, std::move(target));
}

std::unique_ptr<Autosave> autosaveOtherWork(Workspace& workspace, Autosave::Target target) {
    return std::make_unique<OtherWorkAutosave>(workspace, std::move(target));
}

} // namespace cellarium::gui
