#pragma once

#include "world/world.hpp"

namespace cellarium::runner {

/// Joins changes that follow each other into one undo step: the pieces of a stroke, the moves of a slider.
enum class Gesture : std::uint64_t { None };

/// One that has not been used before. Any thread may call it.
Gesture newGesture();

/// A change to a world, kept with its step so that it can be made again.
struct Edit {
    std::string label; ///< For "Undo …".
    /// Runs on the simulation thread, now and in every replay, so it owns what it needs and does the same to
    /// the same world each time. If it throws, it has changed nothing, as is true of one call to a World.
    std::function<void(World&, Progress&)> apply;
    Gesture gesture = Gesture::None;
    std::size_t bytes = 0;  ///< What `apply` keeps alive, where that is much: a pasted pattern.
    bool startsRun = false; ///< Reset comes back to here.
    bool repeatable = true; ///< False if it reads a file. Its result is then kept, and it runs only once.

    bool onlySettings = false; ///< A new world from the settings would lose nothing of it.
};

/// Applies the settings that the world has then, with these changes.
Edit settingsEdit(std::string label, const SettingsTable& table, Assignments changes);

/// The changes that lead from one set of values to another, whatever presets imply. The tables may differ.
Assignments changesBetween(const Settings& from, const Settings& to);

/// Turns the path of a brush into edits that are one undo step.
///
/// A world's first brush, if it is one cell wide and has an opposite but no strength, toggles: a stroke that
/// starts on a cell which the opposite brush would change goes on with that brush. Where cells have many
/// states, that is only a cell in the stroke's own.
class StrokeEdits {
public:
    /// `start.from` is the first cell.
    StrokeEdits(const WorldKind& kind, const BrushSpec& brush, Stroke start);

    /// The piece from the last cell to this one.
    Edit lineTo(const Position& cell);

private:
    std::string label_;
    Stroke last_;
    Gesture gesture_ = newGesture();
    std::string toggle_;                 ///< The opposite brush, until the first piece has tried it.
    std::shared_ptr<std::string> brush_; ///< The first piece's choice. Used on the simulation thread only.
};

} // namespace cellarium::runner
