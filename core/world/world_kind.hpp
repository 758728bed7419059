#pragma once

#include "base/progress.hpp"
#include "base/settings.hpp"
#include "image/ramp.hpp"
#include "world/file_format.hpp"
#include "world/machine.hpp"
#include "world/world_command.hpp"

#include <cellarium/big_int.hpp>

#include <functional>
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
    std::string field;      ///< The field that its first scale shows, if the scale's range can be chosen.
    bool fitsRange = false; ///< Unless one is chosen, that range follows the field.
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
    std::string unit;
    /// For a field that stepping usually leaves alone: whether it changes under these settings. May be null.
    bool (*changesWith)(const Settings&) = nullptr;
};

/// A way of stepping that the benchmark times by name.
struct KernelSpec {
    std::string name;
    std::string help;     ///< One sentence on what is timed.
    Assignments settings; ///< Those of a world with edges that keeps the kernel busy.
};

/// Is shown a running world, and answers how many steps to take before it is shown the world again: 0 if what
/// it waits for has come. Throws Error or Cancelled.
using Watch = std::function<BigInt(const World&, Progress&)>;

/// All that the front ends need to know about a kind of world before one exists. It owns all that it
/// describes, and its functions may carry data, so it can be put together at run time: fill one in, and pass
/// it to makeKind().
struct WorldKind {
    std::string name; ///< The command and the JSON "world": "life".
    std::string label;
    std::string summary;  ///< One sentence.
    std::string stepName; ///< "generation" or "step".
    int dimensions = 2;
    bool continuous = false; ///< Its cells sample smooth fields, so enlarged pictures may be interpolated.
    bool isLand = false;     ///< It can be seen Tilted, and may paint the Viewport::detail within its cells.

    int defaultStepsPerFrame = 1;
    bool doublesSpeed = false; ///< Speeds go on in powers of two, not from 1 to 24 steps a frame.

    SettingsTable settings;
    Assignments openingSettings; ///< What the window opens on, until the user has settings of their own.
    std::vector<ViewSpec> views; ///< The first is the default.
    /// A view whose borders between colours the window draws over the slices of the others.
    std::optional<std::size_t> outlinedView;
    std::vector<LayerSpec> layers;
    std::vector<BrushSpec> brushes; ///< The first is the default.
    std::vector<FieldSpec> fields;
    std::vector<KernelSpec> kernels; ///< If it is empty, the benchmark times the opening settings.

    /// What only this kind can read, write and answer.
    std::optional<PatternReader> patternReader;
    std::vector<FileFormat> formats;
    std::vector<WorldCommand> commands;
    /// Of a world or of a part of it alone; empty if it does not soon come again. Throws Error or Cancelled.
    std::function<std::optional<Motion>(const World&, const std::optional<Box>& part, const Progress&)>
        findMotion;

    // Every kind has these four.

    /// The bytes that create() would take: a size that passes the budget counts as too large.
    std::function<double(const Settings&)> memoryNeeded;
    /// A new world at step 0, from the seed in the settings. Throws Error or Cancelled.
    std::function<std::unique_ptr<World>(const Settings&, const Machine&, Progress&)> create;
    /// Waits for a world to become steady, in the sense that this kind gives the word.
    std::function<Watch()> watchForSteadiness;
    /// The world whose World::save wrote what follows. It books memory before it takes it, and checks every
    /// value before it uses it. Throws Error or Cancelled.
    std::function<std::unique_ptr<World>(StateReader&, const Settings&, const BigInt& step, const Machine&,
                                         Progress&)>
        load;
};

/// Finishes a kind: its settings gain those that every world has, `schedule`, `ramp` and `initial`. The kind
/// lives for as long as the result or any Settings of its table do, so a world keeps its kind alive.
std::shared_ptr<const WorldKind> makeKind(WorldKind description);
/// The kind whose table the settings have.
const WorldKind& kindOf(const Settings& settings);

} // namespace cellarium
