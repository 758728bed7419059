#include "cli/run_flags.hpp"

#include "base/text.hpp"
#include "io/file_formats.hpp"
#include "world/legend.hpp"
#include "world/names.hpp"

#include <array>
#include <fmt/format.h>

namespace cellarium::cli {
namespace {

using io::radiansPerDegree;
constexpr const char* pictureGroup = "Pictures and films";

/// An option is checked, and its range described, by the same code as a setting.
SettingSpec numberSpec(SettingType type, double minimum, double maximum) {
    return {.name = "the value", .type = type, .minimum = minimum, .maximum = maximum};
}

std::int64_t wholeUpTo(std::int64_t maximum, std::string_view text) {
    return std::get<std::int64_t>(
        numberSpec(SettingType::Whole, 1, static_cast<double>(maximum)).parse(text));
}

BigInt countFromOne(std::string_view text) {
    BigInt count = parseCount(text);
    if (count == 0) {
        throw SettingError("the value must be 1 or more");
    }
    return count;
}

double angleWithin(double degrees, std::string_view text) {
    return std::get<double>(numberSpec(SettingType::Real, -degrees, degrees).parse(text)) * radiansPerDegree;
}

const char* positionForm(const WorldKind& kind) {
    return kind.dimensions == 3 ? "X,Y,Z" : "X,Y";
}

/// These mean something only once the world's views, layers and dimensions are known.
bool isAboutTheWorld(std::string_view option) {
    return option == "view" || option == "probe" || option == "focus" || option == "show" || option == "hide";
}

/// As many as `form` has names: "X,Y".
std::vector<BigInt> parseNumbers(std::string_view form, std::string_view text) {
    const auto parts = split(text, ',');
    std::vector<BigInt> numbers;
    for (const std::string_view part : parts) {
        if (const auto number = BigInt::parse(trimmed(part))) {
            numbers.push_back(*number);
        }
    }
    if (numbers.size() != parts.size() || parts.size() != split(form, ',').size()) {
        throw SettingError(fmt::format("the value must be {} in whole numbers, not {}", form, excerpt(text)));
    }
    return numbers;
}

Position parsePosition(const WorldKind& kind, std::string_view text) {
    std::vector<BigInt> numbers = parseNumbers(positionForm(kind), text);
    numbers.resize(3);
    return {numbers[0], numbers[1], numbers[2]};
}

struct Option {
    Flag flag;
    std::function<void(RunRequest&, const std::string& value)> take;
};

void addRunOptions(const WorldKind& kind, std::vector<Option>& options) {
    const std::string endings = joined(io::formatsToSave(kind), ", ", [](const FileFormat& format) {
        return fmt::format("{} ({})", format.endings.front(), format.label);
    });
    const auto add = [&](const char* name, const char* valueName, const std::string& help, const auto& take) {
        options.push_back({{name, valueName, "Options", help}, take});
    };
    add("set", "NAME=VALUE", "Any setting by its name, such as a model's parameter; may be repeated.",
        [](RunRequest& run, const std::string& text) {
            const std::size_t sign = text.find('=');
            if (sign == std::string::npos) {
                throw SettingError(
                    fmt::format("the value must be NAME=VALUE, as in feed=0.04, not {}", excerpt(text)));
            }
            run.settings.emplace_back(trimmed(text.substr(0, sign)), text.substr(sign + 1));
        });
    add("steps", "N",
        "How far to run from the loaded state, as in 1000, 1e6 or 2^20. Default: 0, or 1e6 with --until.",
        [](RunRequest& run, const std::string& text) { run.steps = parseCount(text); });
    add("until", "CONDITION",
        "Stop sooner: when \"steady\", or when a comparison such as \"population<100\" holds. That is made "
        "at each step, unless it ends as in \"population<100 every 50\".",
        [](RunRequest& run, const std::string& text) { run.until = text; });
    add("mean-over", "N", "Also report each statistic's mean over the last so many steps.",
        [](RunRequest& run, const std::string& text) { run.meanOver = countFromOne(text); });
    add("out", "FILE", "A file to write; may be repeated. The ending picks the format: " + endings + ".",
        [](RunRequest& run, const std::string& text) {
            io::formatToSave(text, *run.kind);
            run.outputs.emplace_back(text);
        });
    add("every", "N",
        "The steps between samples in .csv, .nc and films, which always hold the first and the last state. "
        "Default: up to 1,000 more rows in .csv, up to 250 more frames in a film, and nothing more in .nc.",
        [](RunRequest& run, const std::string& text) { run.every = countFromOne(text); });
    add("checkpoint", "SECONDS",
        "Also write each .cellarium, .csv and .nc file of --out this often during the run.",
        [](RunRequest& run, const std::string& text) {
            run.checkpointSeconds = std::get<double>(numberSpec(SettingType::Real, 0.1, 1e6).parse(text));
        });
    add("probe", takesModels(kind) ? "X,Y[,Z]" : positionForm(kind),
        "Report this cell too, and give it columns in .csv.",
        [](RunRequest& run, const std::string& text) { run.probe = parsePosition(*run.kind, text); });
    add("threads", "N", "Default: all cores that this process may use.",
        [](RunRequest& run, const std::string& text) {
            run.wantedThreads = static_cast<int>(wholeUpTo(Workers::maximumCount, text));
            run.machine.workers = Workers(run.wantedThreads);
        });
    add("isa", "NAME", "The instruction set, from those that the info command lists. Default: the best.",
        [](RunRequest& run, const std::string& text) { run.machine.isa = simd::parseIsa(text); });
    add("memory", "MB",
        "The budget for the world and for reading and writing its files. Default: half of the memory that "
        "this process may use.",
        [](RunRequest& run, const std::string& text) {
            run.machine.memory.setBudget(static_cast<std::size_t>(wholeUpTo(1'000'000'000, text)) << 20);
        });
}

void addPictureOptions(const WorldKind& kind, std::vector<Option>& options) {
    const auto add = [&](const char* name, const char* valueName, const std::string& help, const auto& take) {
        options.push_back({{name, valueName, pictureGroup, help}, take});
    };
    const SettingSpec views = choiceAmong("view", kind.views);
    add("view", "NAME",
        takesModels(kind)
            ? "The field to show. Default: the first."
            : fmt::format("What to show: {}. Default: {}.", views.allowed(), kind.views.front().name),
        [](RunRequest& run, const std::string& text) {
            run.picture.style.view = indexByName("the value", run.kind->views, text);
        });
    if (takesModels(kind) ||
        std::ranges::any_of(kind.views, [](const ViewSpec& view) { return !view.field.empty(); })) {
        add("range", "LOW,HIGH",
            "The values at the two ends of a field's colours, or auto to follow the field.",
            [](RunRequest& run, const std::string& text) { setRangeFromText(run.picture.style, text); });
    }
    add("legend", "", "Add a strip with the step and the legend.",
        [](RunRequest& run, const std::string&) { run.picture.hasCaption = true; });
    add("scale", "N",
        fmt::format("Pixels per cell, from 1 to {}. Default: 1.", io::PictureOptions::maximumScale),
        [](RunRequest& run, const std::string& text) {
            run.picture.scale = static_cast<int>(wholeUpTo(io::PictureOptions::maximumScale, text));
        });
    add("fit", "PIXELS",
        "In place of --scale: as large as keeps both sides within this, zoomed out if need be.",
        [](RunRequest& run, const std::string& text) {
            const SettingSpec side =
                numberSpec(SettingType::Whole, io::PictureOptions::smallestFit, io::pictureLimit.side);
            run.picture.fit = static_cast<int>(std::get<std::int64_t>(side.parse(text)));
        });
    add("area", "X,Y,W,H", "The cells to show: the top left one, the width and the height. Default: all.",
        [](RunRequest& run, const std::string& text) {
            const std::vector<BigInt> numbers = parseNumbers("X,Y,W,H", text);
            run.picture.area = Box{numbers[0], numbers[1], numbers[2], numbers[3]};
            if (run.picture.area->empty()) {
                throw SettingError("the width and the height must be 1 or more");
            }
        });
    add("fps", "N",
        fmt::format("A film's frames per second, from 1 to {}. Default: {}.",
                    io::FilmPlan::mostFramesPerSecond, io::FilmPlan::usualFramesPerSecond),
        [](RunRequest& run, const std::string& text) {
            run.framesPerSecond = static_cast<int>(wholeUpTo(io::FilmPlan::mostFramesPerSecond, text));
        });
    if (!kind.layers.empty() || takesModels(kind)) {
        const std::string layers =
            takesModels(kind) ? "cut-away or hide-low, in a volume" : choiceAmong("", kind.layers).allowed();
        for (const bool shown : {true, false}) {
            add(shown ? "show" : "hide", "LAYER",
                fmt::format("Switch {} {}; may be repeated.", shown ? "on" : "off", layers),
                [shown](RunRequest& run, const std::string& text) {
                    run.picture.style.layers[layerNamed(*run.kind, text)] = shown;
                });
        }
    }
    if (kind.dimensions < 3 && !takesModels(kind) && !kind.isLand) {
        return;
    }
    add("projection", "NAME",
        kind.isLand ? "From the top, or tilted, at 512 pixels wide times the scale. Default: top."
                    : "A slice (top, front or side), or the volume at 512 pixels a side times the scale. "
                      "Default: top.",
        [](RunRequest& run, const std::string& text) { run.picture.projection = io::projectionNamed(text); });
    if (!kind.isLand) {
        add("focus", "X,Y,Z",
            "The cell that the slice, or the volume's cut, passes through. Default: the middle.",
            [](RunRequest& run, const std::string& text) {
                run.picture.focus = parsePosition(*run.kind, text);
            });
    }
    add("yaw", "DEGREES",
        fmt::format("The eye's turn about the upright axis. Default: {:.0f}.",
                    Viewport().yaw / radiansPerDegree),
        [](RunRequest& run, const std::string& text) { run.picture.yaw = angleWithin(360, text); });
    add("turn", "DEGREES", "How much further the eye goes round during a film. Default: 0.",
        [](RunRequest& run, const std::string& text) { run.picture.turn = angleWithin(3600, text); });
    add("pitch", "DEGREES",
        fmt::format("The eye's height above the horizon. Default: {:.0f}.",
                    Viewport().pitch / radiansPerDegree),
        [](RunRequest& run, const std::string& text) { run.picture.pitch = angleWithin(90, text); });
}

std::vector<Option> optionsOf(const WorldKind& kind) {
    std::vector<Option> options;
    addRunOptions(kind, options);
    addPictureOptions(kind, options);
    return options;
}

bool writesAny(const RunRequest& request, std::initializer_list<FileContent> contents) {
    return std::ranges::any_of(request.outputs, [&](const auto& path) {
        return std::ranges::count(contents, io::formatToSave(path, *request.kind).content) > 0;
    });
}

/// Why an option has no effect on this run; empty if it has one.
std::string whyIdle(const Flag& option, const RunRequest& request) {
    using enum FileContent;
    const ViewSpec& view = request.kind->views[request.picture.style.view];
    if (option.name == "every" && !writesAny(request, {Film, Statistics, Fields})) {
        return "without --out to a film, or a .csv or .nc file";
    }
    if ((option.name == "fps" || option.name == "turn") && !writesAny(request, {Film})) {
        return "without --out to a film";
    }
    if (option.group == pictureGroup && !writesAny(request, {Picture, Film})) {
        return "without --out to a picture or a film";
    }
    if (option.name == "range" && view.field.empty()) {
        return "on the view " + view.name;
    }
    if ((option.name == "yaw" || option.name == "pitch" || option.name == "turn") &&
        !canBeTurned(request.picture.projection)) {
        return request.kind->isLand ? "without --projection tilted" : "without --projection volume";
    }
    return {};
}

Flag settingFlag(const SettingSpec& spec) {
    constexpr std::array valueNames{"N",    "X",    "NAME",   "R,G,B",
                                    "TEXT", "FILE", "FOLDER", "FILE"}; // By SettingType.
    std::string help = spec.help.empty() ? spec.label + "." : spec.help;
    if (spec.type != SettingType::Text && spec.type != SettingType::File &&
        spec.type != SettingType::Folder && spec.type != SettingType::Table) {
        help += fmt::format(" Takes {}.", spec.allowed());
    }
    if (const std::string usual = toText(spec.defaultValue); !usual.empty()) {
        help += fmt::format(" Default: {}.", usual);
    }
    return {spec.name, valueNames.at(static_cast<std::size_t>(spec.type)),
            fmt::format("Settings ({})", lowerCase(spec.group)), help};
}

/// Takes those of the typed flags that are, or are not, about the world.
void takeFlags(RunRequest& request, bool aboutTheWorld) {
    const std::vector<Option> options = optionsOf(*request.kind);
    for (const auto& [name, text] : request.typed) {
        if (isAboutTheWorld(name) != aboutTheWorld) {
            continue;
        }
        const auto option =
            std::ranges::find(options, name, [](const Option& each) { return each.flag.name; });
        if (option == options.end()) {
            request.settings.emplace_back(name, text);
            continue;
        }
        try {
            option->take(request, text);
        } catch (const SettingError& error) {
            throw SettingError(fmt::format("--{}: {}", name, error.what()));
        }
    }
}

bool isTyped(const RunRequest& request, const std::string& name) {
    return std::ranges::count(request.typed, name, &Assignments::value_type::first) > 0;
}

/// So that a bad one is refused before a long file is read.
void checkSettings(RunRequest& request) {
    Settings trial(request.kind->settings);
    trial.reshape(request.settings);
    for (auto& [name, text] : request.settings) {
        if (trial.spec(name).type == SettingType::Table) { // Its file may be a pipe, which is read only once.
            text = toText(trial.spec(name).parse(text));
        }
    }
    trial.assign(request.settings);
}

} // namespace

std::vector<Flag> runFlags(const WorldKind& kind) {
    std::vector<Flag> flags;
    for (const Option& option : optionsOf(kind)) {
        flags.push_back(option.flag);
    }
    for (const SettingSpec& spec : kind.settings) {
        if (!spec.hidden && !spec.ofModel) {
            flags.push_back(settingFlag(spec));
        }
    }
    return flags;
}

std::string fileHelp(const WorldKind& kind) {
    return fmt::format(
        "A saved world{} or scenario to start from; - is standard input. Flags override its settings.",
        kind.patternReader ? ", pattern" : "");
}

RunRequest readRunFlags(const WorldKind& kind, const Assignments& typed,
                        const std::optional<std::string>& file) {
    RunRequest request{.kind = &kind, .file = file, .typed = typed};
    takeFlags(request, false);
    if (!takesModels(kind) || !file) {
        checkSettings(request);
    }
    if (!takesModels(kind)) {
        readWorldFlags(request, kind);
    }
    if (request.until && !isTyped(request, "steps")) {
        request.steps = 1'000'000;
    }
    if (request.checkpointSeconds && !writesAny(request, {FileContent::World})) {
        throw SettingError("--checkpoint needs a saved world to keep current, such as --out run.cellarium");
    }
    return request;
}

void readWorldFlags(RunRequest& request, const WorldKind& kind) {
    request.kind = &kind;
    takeFlags(request, true);
    for (const Option& option : optionsOf(kind)) {
        if (const std::string why = whyIdle(option.flag, request);
            !why.empty() && isTyped(request, option.flag.name)) {
            request.warnings.push_back(fmt::format("--{} has no effect {}.", option.flag.name, why));
        }
    }
}

} // namespace cellarium::cli
