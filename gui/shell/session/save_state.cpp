#include "gui/shell/session/save_state.hpp"

#include "gui/support/text.hpp"

namespace cellarium::gui {
namespace {

/// Only patterns have bounds. A schedule is work even there.
bool isEmptyPattern(const runner::Frame& frame) {
    const Readings& readings = frame.statistics.latest();
    const auto bounds = std::ranges::find(readings, "bounds", &Reading::key);
    return bounds != readings.end() && std::holds_alternative<std::monostate>(bounds->value) &&
           frame.settings.text("schedule").empty();
}

} // namespace

std::string modelOf(const Settings& settings) {
    const auto row = std::ranges::find_if(
        settings.table(), [](const SettingSpec& spec) { return !spec.scenarioTables.empty(); });
    return row == settings.table().end() ? std::string() : settings.text(row->name);
}

void SaveState::follow(const runner::Frame& frame, runner::Instant time) {
    shownRevision_ = std::max(shownRevision_, frame.revision);
    if (!frame.origin) {
        return;
    }
    const bool isNew = !records_.contains(frame.origin);
    const auto before = std::exchange(present_, recordOf(frame.origin, frame.earliestStep));
    if (isNew &&
        (present_->backing == runner::Backing::Source || present_->backing == runner::Backing::Sample)) {
        present_->model = modelOf(frame.settings);
    }
    if (before == present_ && frame.step != shown_.step) {
        // A longer wait between two frames was mostly a pause, which is no work.
        constexpr runner::Seconds longestGapInARun{5};
        present_->run += std::min(time - shownAt_, longestGapInARun);
    }
    shown_ = frame.version();
    showsEmptyPattern_ = isEmptyPattern(frame);
    shownAt_ = time;
}

void SaveState::markSaved(const std::shared_ptr<const runner::Origin>& origin, const runner::Version& version,
                          const std::filesystem::path& file, const std::string& fileStamp) {
    for (const auto& [other, record] : records_) {
        if (record->file == file) { // An earlier world, to which Undo may return, has lost its file.
            *record = {.title = record->title, .backing = runner::Backing::None};
        }
    }
    *recordOf(origin, version.step) = {
        .title = qt(file.filename().string()), .file = file, .kept = version, .fileStamp = fileStamp};
}

void SaveState::markModelSaved(const std::shared_ptr<const runner::Origin>& origin,
                               const runner::Version& version, std::string model) {
    Record& record = *recordOf(origin, version.step);
    record.model = std::move(model);
    if (record.backing == runner::Backing::UnsavedModel) {
        record.backing = runner::Backing::Source;
    }
    if (record.file.empty()) {
        record.kept.edits.any = version.edits.any;
        record.kept.editedNotes = version.editedNotes;
    }
}

bool SaveState::unsaved() const {
    return present_->backing == runner::Backing::UnsavedModel ||
           (shown_.edits != present_->kept.edits && !showsEmptyPattern_) || unsavedBeyondSettings();
}

bool SaveState::unsavedBeyondSettings() const {
    if (!present_->file.empty()) {
        return shown_ != present_->kept || present_->backing == runner::Backing::None;
    }
    return present_->backing == runner::Backing::None ||
           shown_.edits.ofCells != present_->kept.edits.ofCells ||
           shown_.editedNotes != present_->kept.editedNotes ||
           (present_->backing != runner::Backing::Sample && hasRunLong());
}

std::shared_ptr<SaveState::Record> SaveState::recordOf(const std::shared_ptr<const runner::Origin>& origin,
                                                       const BigInt& firstStep) {
    std::shared_ptr<Record>& record = records_[origin];
    if (!record) {
        record = std::make_shared<Record>(
            Record{qt(origin->title), origin->file, origin->backing, {{}, firstStep}, origin->fileStamp});
        std::erase_if(records_, [](const auto& entry) { return entry.first.expired(); });
    }
    return record;
}

} // namespace cellarium::gui
