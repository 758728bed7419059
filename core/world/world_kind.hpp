#pragma once

#include "base/progress.hpp"
#include "base/settings.hpp"
#include "image/ramp.hpp"
#include "world/file_format.hpp"
#include "world/machine.hpp"
#include "world/world_command.hpp"

#include <cellarium/big_int.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cellarium {

/// How something repeats: after so many steps it comes again, moved by so many cells.
struct Motion {
    std::int64_t period = 1;
    Point shift;
};

class StateReader;
class StateWriter;
class World;

struct ValueRange {
    double low = 0;
    double high = 0;
    bool operator==(const ValueRange&) const = default;
};

/// A colour bar in a legend.
struct LegendScale {
    std::string title;
    Ramp ramp;
    std::vector<std::string> ticks; ///< Labels at even spaces, from the ramp's start to its end.
    Condition needs;
};

struct LegendSwatch {
    std::string label;
    Rgb colour;
    Condition needs;
};

/// A way of colouring the cells, with its legend.
struct ViewSpec {
    std::string name; ///< For --view.
    std::string label;
    std::string help; ///< Shown under the legend.
    std::vector<LegendScale> scales;
    std::vector<LegendSwatch> swatches;
    Condition needs;
    std::string field; ///< The field that its first scale shows, if the scale's range can be chosen.
};

/// A part of the picture that can be switched, such as clouds.
struct LayerSpec {
    std::string name;
    std::string label;
    bool shownByDefault = true;
};

struct BrushSpec {
    std::string name;
    std::string label;
    std::string group; ///< Brushes of one group stand together in menus.
    std::string help;
    std::string opposite; ///< The brush that undoes this one, if any: erase for draw.
    int defaultSize = 1;  ///< In cells across.
    bool hasStrength = false;
    Condition needs;
    Rgb colour;         ///< Of its icon in a palette,
    std::string symbol; ///< and the letter or sign on that.
    double defaultStrength = 0.5;
};

/// A number that every cell has, for export.
struct FieldSpec {
    std::string name;
    std::string label;
    bool changes = true;                 ///< False where stepping leaves it alone.
    std::vector<std::string> categories; ///< If not empty, the values are indices into these names.
    Condition needs;
    std::optional<ValueRange> range; ///< The values that it can be given; empty if it follows from others.
};

/// Is shown a running world, and answers how many steps to take before it is shown the world again: 0 if what
/// it waits for has come. Throws Error or Cancelled.
using Watch = std::function<BigInt(const World&, Progress&)>;

/// All that the front ends need to know about a kind of world before one exists. Constant data.
struct WorldKind {
    std::string name; ///< The command and the JSON "world": "life".
    std::string label;
    std::string summary;  ///< One sentence.
    std::string stepName; ///< "generation" or "step".
    int dimensions = 2;
    bool continuous = false; ///< Its cells sample smooth fields, so enlarged pictures may be interpolated.

    int defaultStepsPerFrame = 1;
    bool doublesSpeed = false; ///< Speeds go on in powers of two, not from 1 to 24 steps a frame.

    SettingsTable settings;
    Assignments firstSight;      ///< What the window opens on, until the user has settings of their own.
    std::vector<ViewSpec> views; ///< The first is the default.
    /// A view whose borders between colours the window draws over the slices of the others.
    std::optional<std::size_t> outlinedView;
    std::vector<LayerSpec> layers;
    std::vector<BrushSpec> brushes; ///< The first is the default.
    std::vector<FieldSpec> fields;

    /// What only this kind can read, write and answer.
    std::optional<PatternReader> patternReader;
    std::vector<FileFormat> formats;
    std::vector<WorldCommand> commands;
    /// Of a world or of a part of it alone; empty if it does not soon come again. Throws Error or Cancelled.
    std::optional<Motion> (*findMotion)(const World&, const std::optional<Box>& part,
                                        const Progress&) = nullptr;

    // These are references, so that a kind which leaves one out does not compile.

    /// The bytes that create() would take: a size that passes the budget counts as too large.
    double (&memoryNeeded)(const Settings&);
    /// A new world at step 0, from the seed in the settings. Throws Error or Cancelled.
    std::unique_ptr<World> (&create)(const Settings&, const Machine&, Progress&);
    /// Waits for a world to become steady, in the sense that this kind gives the word.
    Watch (&watchForSteadiness)();
    /// The world whose World::save wrote what follows. It books memory before it takes it, and checks every
    /// value before it uses it. Throws Error or Cancelled.
    std::unique_ptr<World> (&load)(StateReader&, const Settings&, const BigInt& step, const Machine&,
                                   Progress&);
};

} // namespace cellarium
