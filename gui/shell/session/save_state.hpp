#pragma once

#include "runner/clock.hpp"
#include "runner/frame.hpp"

#include <QString>

namespace cellarium::gui {

/// The text of the setting that brings a world its fields and parameters. Empty if it has none.
std::string modelOf(const Settings& settings);

/// What would be lost with a session's world. It follows Undo and Redo, also into earlier worlds.
///
/// Edits are work. Running alone is work only where the world has a file that falls behind, or after a long
/// time: a short run is quickly made again. Nor are the settings of a pattern without cells or a file.
class SaveState {
public:
    static constexpr runner::Seconds longRun{600};

    void follow(const runner::Frame& frame, runner::Instant time);
    /// The file now holds all of this version, and Save goes there.
    void markSaved(const std::shared_ptr<const runner::Origin>& origin, const runner::Version& version,
                   const std::filesystem::path& file, const std::string& fileStamp);

    /// A file, perhaps only a scenario, now holds the settings of this version, which have this model.
    void markModelSaved(const std::shared_ptr<const runner::Origin>& origin, const runner::Version& version,
                        std::string model);
    /// An edit or a save has been posted, which a frame of this revision will show.
    void awaitRevision(std::uint64_t revision) { awaitedRevision_ = revision; }
    /// While this holds, the members below may not know of that work yet.
    [[nodiscard]] bool hasWorkUnderWay() const { return shownRevision_ < awaitedRevision_; }

    /// A film or a series is being recorded between these two, and its file is unfinished.
    void beginRecording() { ++recordings_; }
    void endRecording() { --recordings_; }
    [[nodiscard]] bool isRecording() const { return recordings_ > 0; }

    [[nodiscard]] bool unsaved() const;
    /// Whether a new world from the same settings would still lose something.
    [[nodiscard]] bool unsavedBeyondSettings() const;
    /// Whether these settings have a model that the world's file or source does not give back.
    [[nodiscard]] bool lacksModelOf(const Settings& settings) const {
        return modelOf(settings) != present_->model;
    }
    /// Unsaved, or the long run of a sample, about which the user is not asked.
    [[nodiscard]] bool worthRecovering() const { return unsaved() || hasRunLong(); }

    /// Empty for a new world.
    [[nodiscard]] QString title() const { return present_->title; }
    /// Empty if Save has to ask.
    [[nodiscard]] std::filesystem::path file() const { return present_->file; }
    /// io::stampOf() that file, when it was last read or written here.
    [[nodiscard]] std::string fileStamp() const { return present_->fileStamp; }

private:
    struct Record {
        QString title;
        std::filesystem::path file;
        runner::Backing backing = runner::Backing::Source;
        runner::Version kept; ///< The one that its file or source gives back.
        std::string fileStamp;
        runner::Seconds run{};
        std::string model; ///< The one that is kept, if any.
    };

    [[nodiscard]] bool hasRunLong() const {
        return shown_.step != present_->kept.step && present_->run > longRun;
    }
    std::shared_ptr<Record> recordOf(const std::shared_ptr<const runner::Origin>& origin,
                                     const BigInt& firstStep);

    std::map<std::weak_ptr<const runner::Origin>, std::shared_ptr<Record>, std::owner_less<>> records_;
    std::shared_ptr<Record> present_ = std::make_shared<Record>();
    runner::Version shown_;
    bool showsEmptyPattern_ = false;
    runner::Instant shownAt_;
    std::uint64_t shownRevision_ = 0;
    std::uint64_t awaitedRevision_ = 0;
    int recordings_ = 0;
};

} // namespace cellarium::gui
