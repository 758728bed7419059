#include "io/document.hpp"

#include "base/naming_source.hpp"
#include "base/text.hpp"
#include "io/file_formats.hpp"
#include "io/film.hpp"
#include "io/initial_fields.hpp"
#include "io/output_file.hpp"
#include "io/png_file.hpp"
#include "io/saved_world.hpp"
#include "io/scenario.hpp"
#include "io/time_series.hpp"
#include "io/world_kinds.hpp"
#include "world/schedule.hpp"
#include "world/stop_condition.hpp"
#include "world/stored_settings.hpp"
#include "world/unscheduled.hpp"

#include <cerrno>
#include <fmt/format.h>

namespace cellarium::io {
namespace {

constexpr std::size_t readAheadBytes = 1 << 16;

/// Gives the bytes that were read ahead, and then the rest, for a stream that cannot go back.
class ReadAheadBuffer : public std::streambuf {
public:
    ReadAheadBuffer(std::string head, std::streambuf& rest) : bytes_(std::move(head)), rest_(rest) {
        offer(static_cast<std::streamsize>(bytes_.size()));
    }

private:
    int_type underflow() override {
        bytes_.resize(readAheadBytes);
        offer(rest_.sgetn(bytes_.data(), static_cast<std::streamsize>(bytes_.size())));
        return gptr() == egptr() ? traits_type::eof() : traits_type::to_int_type(*gptr());
    }

    void offer(std::streamsize count) { setg(bytes_.data(), bytes_.data(), bytes_.data() + count); }

    std::string bytes_;
    std::streambuf& rest_;
};

/// Reads on until `bytes` has that size, or the input ends.
void readUpTo(std::size_t size, std::istream& input, const std::string& source, std::string& bytes) {
    const std::size_t had = bytes.size();
    bytes.resize(size);
    input.read(bytes.data() + had, static_cast<std::streamsize>(size - had));
    if (input.bad()) {
        throw Error(fmt::format("cannot read {}: {}", source, std::generic_category().message(errno)));
    }
    bytes.resize(had + static_cast<std::size_t>(input.gcount()));
}

/// Warns of each override that the world's other settings, or its coming from a pattern, leave without
/// effect.
void warnOfIdleSettings(Document& document, const Assignments& overrides) {
    const Settings& settings = document.world->settings();
    for (const auto& [name, text] : overrides) {
        const SettingSpec& spec = settings.spec(name);
        if (text == "0" && toText(spec.defaultValue) == text) {
            continue; // It is off, and was meant to be.
        }
        if (!spec.needs.holdsIn(settings)) {
            const Condition& deeper = settings.spec(spec.needs.setting).needs;
            const Condition& needs = deeper.holdsIn(settings) ? spec.needs : deeper;
            document.warnings.push_back(
                fmt::format("The setting {} has no effect while {} is {}.", name, needs.setting,
                            needs.choices.empty() ? "empty" : settings.text(needs.setting)));
        } else if (document.content == FileContent::Pattern && spec.effect == SettingEffect::NextWorld &&
                   spec.type != SettingType::File) {
            document.warnings.push_back(
                fmt::format("The setting {} has no effect on a pattern; it shapes only a new world.", name));
        }
    }
}

/// Gives a world that has just been made its initial fields, and its schedule's first values.
void setUpExperiment(Document& document, Progress& progress) {
    World& world = *document.world;
    world.machine().memory.requireRoom(world.schedule().memoryNeeded(), "This schedule");
    Progress quiet = progress.quietPart();
    world.catchUpWithSchedule(quiet);
    if (const std::string file = world.settings().text("initial"); !file.empty()) {
        std::ranges::copy(readInitialFields(file, world, progress), std::back_inserter(document.warnings));
    }
}

/// A value of the scenario that does not fit gives way to the nearest that does, unless it is overridden.
Document createAsNearlyAsFits(Scenario& scenario, const OpenOptions& options, Progress& progress) {
    for (Warnings changes;;) {
        try {
            Document document =
                createDocument(scenario.settings, options.overrides, options.machine, progress);
            document.warnings.insert(document.warnings.begin(), changes.begin(), changes.end());
            return document;
        } catch (const UnfitSetting& unfit) {
            const Settings before = scenario.settings;
            scenario.settings.set(unfit.name, fmt::format("{}", unfit.nearest));
            if (scenario.settings == before) {
                throw;
            }
            changes.push_back(fmt::format("The scenario opens with {} = {}, because {}.", unfit.name,
                                          unfit.nearest, unfit.what()));
        }
    }
}

Document openScenario(Scenario scenario, const std::string& source, const OpenOptions& options,
                      Progress& progress) {
    if (options.kind != nullptr && options.kind->name != scenario.kind->name) {
        throw Error(fmt::format("{} is a scenario for {}, not for {}", source, scenario.kind->name,
                                options.kind->name));
    }
    Document document = createAsNearlyAsFits(scenario, options, progress);
    document.notes = std::move(scenario.notes);
    if (const World& world = *document.world; !document.notes.until.empty()) {
        namingSource(source,
                     [&] { return StopCondition(document.notes.until, world.kind(), world.statistics()); });
    }
    return document;
}

/// The kind that reads whatever is neither a saved world nor a scenario.
const WorldKind& kindWithPatterns() {
    return **std::ranges::find_if(worldKinds(),
                                  [](const WorldKind* kind) { return kind->patternReader.has_value(); });
}

/// Reads the whole input, of which `head` has been taken since it stood at `start`.
Document fromTheStart(std::istream& input, std::streampos start, std::string head,
                      FunctionRef<Document(std::istream&)> read) {
    input.clear();
    if (start >= 0 && input.seekg(start)) {
        return read(input);
    }
    ReadAheadBuffer buffer(std::move(head), *input.rdbuf());
    std::istream whole(&buffer);
    return read(whole);
}

/// The name counts only so that a scenario too broken to recognise gets a scenario's messages.
bool meantAsScenario(std::string_view head, const std::string& source) {
    return looksLikeScenario(head) || lowerCase(source).ends_with(".toml");
}

/// It knows the usual ones, which no pattern reader would take. Only reading a file as a map can tell for
/// sure.
bool meantAsMap(std::string_view head, const std::string& source) {
    const FileFormat format = mapOfHeightsFormat();
    const std::string_view ending = endingOf(source, format);
    if (ending == ".asc") { // The only one that is text.
        const std::string keys = lowerCase(head.substr(0, 512));
        return holds(keys, "ncols") && holds(keys, "nrows");
    }
    return !ending.empty() && head.find('\0') != std::string_view::npos;
}

Document openByContent(std::istream& input, const std::string& source, const std::filesystem::path& file,
                       const OpenOptions& options, Progress& progress) {
    const auto start = input.tellg();
    std::string head;
    readUpTo(readAheadBytes, input, source, head);

    if (looksLikeSavedWorld(head)) {
        Document document = fromTheStart(input, start, std::move(head), [&](std::istream& whole) {
            return readSavedWorld(whole, source, options, progress);
        });
        warnOfIdleSettings(document, options.overrides);
        return document;
    }
    if (meantAsScenario(head, source)) {
        readUpTo(maximumScenarioBytes + 1, input, source, head);
        return openScenario(readScenario(head, source, file.parent_path()), source, options, progress);
    }
    if (lowerCase(source).ends_with(".cellarium")) {
        throw Error(fmt::format("{}: the file is {}", source,
                                head.empty() ? "empty" : "damaged, or is not a saved world"));
    }
    if (meantAsMap(head, source)) {
        throw MapIsNoWorld(
            fmt::format("{} is a map, not a world; load it as the desert's terrain file, or as a "
                        "world's initial fields if it is NetCDF",
                        source));
    }
    const WorldKind& kind = options.kind != nullptr ? *options.kind : kindWithPatterns();
    if (!kind.patternReader) {
        throw Error(fmt::format(
            "{0} is no scenario or saved world for {1}: it has no line that reads world = \"{1}\"", source,
            kind.name));
    }
    Assignments overrides = options.forPatterns;
    overrides.insert(overrides.end(), options.overrides.begin(), options.overrides.end());
    Document document = fromTheStart(input, start, std::move(head), [&](std::istream& whole) {
        return kind.patternReader->read(whole, source, file, overrides, options.machine, progress);
    });
    setUpExperiment(document, progress);
    warnOfIdleSettings(document, options.overrides);
    return document;
}

std::ifstream openForReading(const std::filesystem::path& path) {
    std::ifstream input(path, std::ios::binary);
    if (!input) {
        throw Error(fmt::format("cannot open {}: {}", path.string(), std::generic_category().message(errno)));
    }
    return input;
}

void writeWholeFile(const std::filesystem::path& path, FunctionRef<void(std::ostream&)> write) {
    OutputFile file(path);
    try {
        write(file.stream());
    } catch (const Error&) {
        file.check(); // Names the file, and the system's reason, if the disk was the cause.
        throw;
    }
    file.commit();
}

void saveOneSample(TimeSeries& series, const World& world, Progress& progress) {
    series.append(world, progress);
    series.finish(progress);
}

} // namespace

Document createDocument(Settings settings, const Assignments& overrides, const Machine& machine,
                        Progress& progress) {
    settings = beforeTheSchedule(settings);
    settings.assign(overrides);
    Document document{kindOf(settings).create(settings, machine, progress)};
    setUpExperiment(document, progress);
    for (const auto& [name, text] : overrides) {
        if (const SettingValue& taken = document.world->settings().value(name);
            taken != settings.value(name) && settings.spec(name).needs.holdsIn(document.world->settings())) {
            document.warnings.push_back(
                fmt::format("The other settings make {} {}, not {}.", name, toText(taken), excerpt(text)));
        }
    }
    warnOfIdleSettings(document, overrides);
    return document;
}

Document openFile(const std::filesystem::path& path, const OpenOptions& options, Progress& progress) {
    std::ifstream input = openForReading(path);
    return openByContent(input, path.string(), path, options, progress);
}

Document openFileOrLand(const std::filesystem::path& path, const OpenOptions& options, Progress& progress) {
    const auto openLand = [&] {
        const WorldKind& kind = **std::ranges::find_if(worldKinds(), &WorldKind::isLand);
        Settings settings(kind.settings);
        settings.assign(kind.openingSettings);
        return createDocument(settings, {{"terrain", absolute(path).string()}}, options.machine, progress);
    };
    try {
        return openFile(path, options, progress);
    } catch (const MapIsNoWorld&) {
        return openLand();
    } catch (const LimitError&) {
        throw;
    } catch (const Error&) {
        if (std::error_code ignored; is_regular_file(path, ignored) && !progress.cancelled()) {
            try {
                return openLand();
            } catch (const LimitError&) {
                throw;
            } catch (const Error&) { // It is no map either, and the first error says more.
                progress.throwIfCancelled();
            }
        }
        throw;
    }
}

const WorldKind& kindInFile(const std::filesystem::path& path) {
    std::ifstream input = openForReading(path);
    std::string head;
    readUpTo(readAheadBytes, input, path.string(), head);
    if (looksLikeSavedWorld(head)) {
        input.clear();
        return kindOfSavedWorld(input.seekg(0), path.string());
    }
    if (meantAsScenario(head, path.string())) {
        readUpTo(maximumScenarioBytes + 1, input, path.string(), head);
        return *readScenario(head, path.string(), path.parent_path()).kind;
    }
    return kindWithPatterns();
}

Document openStream(std::istream& input, const std::string& source, const OpenOptions& options,
                    Progress& progress) {
    return openByContent(input, source, {}, options, progress);
}

std::vector<std::string> saveFile(const std::filesystem::path& path, const World& world, const Notes& notes,
                                  const PictureOptions& options, Progress& progress, std::string_view plot) {
    Warnings warnings;
    const FileFormat format = formatToSave(path, world.kind());
    switch (format.content) {
    case FileContent::World:
        writeWholeFile(path,
                       [&](std::ostream& output) { writeSavedWorld(output, world, notes, progress, plot); });
        break;
    case FileContent::Pattern:
    case FileContent::Heights:
    case FileContent::Export:
        writeWholeFile(path, [&](std::ostream& output) {
            warnings = format.write(output, endingOf(path, format), world, notes, progress);
        });
        break;
    case FileContent::Scenario:
        writeWholeFile(path, [&](std::ostream& output) {
            writeScenario(output, {&world.kind(), beforeTheSchedule(world.settings()), notes},
                          path.parent_path());
        });
        break;
    case FileContent::Picture:
        savePng(path, world, framingOf(world, options, warnings), options.style, progress);
        break;
    case FileContent::Film:
        saveOneSample(*openFilm(path, world, {options}, warnings, progress), world, progress);
        break;
    case FileContent::Statistics:
    case FileContent::Fields:
        saveOneSample(*openTimeSeries(path, world, notes), world, progress);
        break;
    }
    if (format.losses) {
        std::ranges::copy(format.losses(world), std::back_inserter(warnings));
    }
    return warnings;
}

} // namespace cellarium::io
