#include "io/saved_world.hpp"

#include "base/naming_source.hpp"
#include "base/text.hpp"
#include "io/world_kinds.hpp"
#include "io/zstd_stream.hpp"
#include "world/stored_settings.hpp"

#include <fmt/format.h>
#include <sstream>

namespace cellarium::io {
namespace {

namespace fs = std::filesystem;

/// As in PNG, the first byte and the line ending show whether something has taken the file for text.
constexpr std::string_view savedWorldMagic = "\211Cellarium\r\n";
constexpr std::uint32_t savedWorldVersion = SavedFormat::currentVersion;

constexpr std::size_t savedKeyBytes = 256;

/// What one list of keys and values may hold.
struct ListLimits {
    std::string_view what;
    std::uint32_t pairs;
    std::size_t bytes; ///< Of all keys and values.
};
constexpr ListLimits savedNoteLimits{"the list of notes", 1 << 21, 64 << 20};
constexpr ListLimits savedSettingLimits{"the list of settings", 1 << 12, 256 << 20};

void writeList(StateWriter& writer, const Assignments& pairs, const ListLimits& limits) {
    std::size_t bytes = 0;
    for (const auto& [key, value] : pairs) {
        bytes += key.size() + value.size();
    }
    if (pairs.size() > limits.pairs || bytes > limits.bytes) {
        throw LimitError(fmt::format("{} is too long to save", limits.what));
    }
    writer.integer<std::uint32_t>(static_cast<std::uint32_t>(pairs.size()));
    for (const auto& [key, value] : pairs) {
        writer.text(key);
        writer.text(value);
    }
}

void readList(StateReader& reader, const ListLimits& limits,
              FunctionRef<void(const std::string& key, std::string value)> take) {
    std::size_t bytesLeft = limits.bytes;
    for (auto pairs = reader.integer<std::uint32_t>(limits.what, 0, limits.pairs); pairs > 0; --pairs) {
        const std::string key = reader.text(limits.what, std::min(savedKeyBytes, bytesLeft));
        std::string value = reader.text(limits.what, bytesLeft - key.size());
        bytesLeft -= key.size() + value.size();
        take(key, std::move(value));
    }
}

[[noreturn]] void refuseAsNewer(std::string_view sign) {
    throw Error(fmt::format("this world was saved by a newer version of Cellarium than " CELLARIUM_VERSION
                            " ({}); update Cellarium to open it",
                            sign));
}

/// Returns the format's version.
std::uint32_t readSavedHeader(std::istream& input) {
    std::array<char, savedWorldMagic.size() + sizeof(savedWorldVersion)> header{};
    if (!input.read(header.data(), header.size())) {
        StateReader::refuse("it is cut short");
    }
    if (std::string_view(header.data(), savedWorldMagic.size()) != savedWorldMagic) {
        StateReader::refuse("its first bytes have changed, as they do when a file is copied as text");
    }
    const std::uint32_t version = std::bit_cast<std::array<std::uint32_t, 4>>(header).back();
    StateReader::requireInRange(version > 0, "its version");
    if (version > savedWorldVersion) {
        refuseAsNewer(fmt::format("its format is number {}, not {}", version, savedWorldVersion));
    }
    return version;
}

const WorldKind& readSavedKind(StateReader& reader) {
    const std::string name = reader.text("the kind of world", savedKeyBytes);
    const auto kind = std::ranges::find(worldKinds(), name, &WorldKind::name);
    if (kind == worldKinds().end()) {
        refuseAsNewer("it is of the kind " + excerpt(name));
    }
    return **kind;
}

/// Keys of later versions are skipped. `folder` gets the one that the settings' relative paths start from.
Notes readSavedNotes(StateReader& reader, fs::path& folder, std::string* plot) {
    Notes notes;
    readList(reader, savedNoteLimits, [&](const std::string& key, std::string value) {
        if (key == "name") {
            notes.name = std::move(value);
        } else if (key == "author") {
            notes.author = std::move(value);
        } else if (key == "until") {
            notes.until = std::move(value);
        } else if (key == "plot") {
            notes.plot = std::move(value);
        } else if (key == "folder") {
            folder = value;
        } else if (key == "statistics" && plot != nullptr) {
            *plot = std::move(value);
        } else if (key == "comment") {
            notes.comments.push_back(std::move(value));
        }
    });
    return notes;
}

/// A setting that this version cannot take is never skipped: the world would run on differently.
Settings readSavedSettings(StateReader& reader, const WorldKind& kind) {
    Assignments stored;
    readList(reader, savedSettingLimits,
             [&](const std::string& key, std::string value) { stored.emplace_back(key, std::move(value)); });
    Settings settings(kind.settings);
    try {
        settings.reshape(stored);
        const SettingsTable& table = settings.table();
        for (const auto& [key, value] : stored) {
            if (table.findRetired(key, value) != nullptr) {
                reader.format.retiredSettings.emplace_back(key, value);
            } else if (std::ranges::find(table, key, &SettingSpec::name) == table.end()) {
                refuseAsNewer("it has the setting " + excerpt(key));
            }
        }
        Assignments assignments;
        for (const auto& [key, value] : stored) {
            if (auto text = migratedSetting(table, key, value)) {
                assignments.emplace_back(key, std::move(*text));
            }
        }
        settings.assign(assignments);
    } catch (const SettingError& error) {
        throw Error(
            fmt::format("the file is damaged, or from a newer version of Cellarium: {}", error.what()));
    }
    return settings;
}

/// The path that a File or Folder setting holds; empty for any other.
fs::path pathIn(const Settings& settings, const SettingSpec& spec) {
    return spec.type == SettingType::File || spec.type == SettingType::Folder ? settings.text(spec.name) : "";
}

/// Makes the settings' paths lead to their files from here, though the world was saved from another folder or
/// has been moved together with them. A path that does so already keeps its spelling.
void followPaths(Settings& settings, const fs::path& savedFrom, const fs::path& besideWorld) {
    for (const SettingSpec& spec : settings.table()) {
        const fs::path path = pathIn(settings, spec);
        if (path.empty()) {
            continue;
        }
        const std::array places{savedFrom / path, path, besideWorld / path, besideWorld / path.filename()};
        std::error_code ignored;
        const auto* found =
            std::ranges::find_if(places, [&](const fs::path& place) { return exists(place, ignored); });
        if (found != places.end() && !equivalent(*found, path, ignored)) {
            settings.set(spec.name, found->string());
        }
    }
}

Document readSavedDocument(std::streambuf& body, std::uint32_t version, const fs::path& file,
                           const OpenOptions& options, Progress& progress) {
    StateReader reader(body);
    reader.format.version = version;
    const WorldKind& kind = readSavedKind(reader);
    if (options.kind != nullptr && options.kind->name != kind.name) {
        throw Error(fmt::format("this is a saved {} world, not a {} world", kind.name, options.kind->name));
    }
    fs::path savedFrom;
    Document document{.notes = readSavedNotes(reader, savedFrom, options.plot),
                      .content = FileContent::World};
    Settings settings = readSavedSettings(reader, kind);
    followPaths(settings, savedFrom, file.parent_path());
    const BigInt step = reader.bigInteger("the step");
    StateReader::requireInRange(step >= 0, "the step");
    document.world = kindOf(settings).load(reader, settings, step, options.machine, progress);
    reader.requireEnd();
    return document;
}

void applyToSaved(Document& document, const Assignments& overrides, Progress& progress) {
    World& world = *document.world;
    Settings changed = world.settings();
    changed.assign(overrides);
    if (changed == world.settings()) {
        return;
    }
    for (const SettingSpec& spec : changed.table()) {
        if (spec.effect == SettingEffect::NextWorld && &changed.table() == &world.settings().table() &&
            changed.value(spec.name) != world.settings().value(spec.name)) {
            document.warnings.push_back(
                fmt::format("The setting {} shapes only a new world, not a saved one.", spec.name));
        }
    }
    for (const Advice& advice : world.review(changed)) {
        document.warnings.push_back(advice.message);
    }
    world.apply(changed, progress);
}

void writePacked(std::ostream& output, int level, const World& world, const Notes& notes, Progress& progress,
                 std::string_view plot) {
    Assignments remarks{{"name", notes.name}, {"author", notes.author}};
    for (const auto& remark : Assignments{{"until", notes.until}, {"plot", notes.plot}}) {
        if (!remark.second.empty()) {
            remarks.push_back(remark);
        }
    }
    if (std::ranges::any_of(world.kind().settings, [&](const SettingSpec& spec) {
            const fs::path path = pathIn(world.settings(), spec);
            return !path.empty() && path.is_relative();
        })) {
        std::error_code ignored;
        remarks.emplace_back("folder", fs::current_path(ignored).string());
    }
    for (const std::string& comment : notes.comments) {
        remarks.emplace_back("comment", comment);
    }
    if (!plot.empty() && plot.size() <= savedNoteLimits.bytes / 2) { // The world matters more.
        remarks.emplace_back("statistics", plot);
    }
    Assignments settings;
    for (const SettingSpec& spec : world.kind().settings) {
        settings.emplace_back(spec.name, world.settings().text(spec.name));
    }

    progress.throwIfCancelled();
    output << savedWorldMagic;
    StateWriter(*output.rdbuf()).integer<std::uint32_t>(savedWorldVersion);
    ZstdOutput body(output, level);
    StateWriter writer(body);
    writer.text(world.kind().name);
    writeList(writer, remarks, savedNoteLimits);
    writeList(writer, settings, savedSettingLimits);
    writer.bigInteger(world.step());
    world.save(writer, progress);
    body.finish();
    progress.report(1);
}

} // namespace

bool looksLikeSavedWorld(std::string_view head) {
    return head.starts_with(savedWorldMagic.substr(0, 4));
}

void writeSavedWorld(std::ostream& output, const World& world, const Notes& notes, Progress& progress,
                     std::string_view plot) {
    writePacked(output, ZstdOutput::usualLevel, world, notes, progress, plot);
}

std::string savedBytesOf(const World& world, const Notes& notes, Progress& progress) {
    // This level has no Huffman codes. A desert then packs and unpacks twice as fast, and is 2% larger.
    constexpr int quickLevel = -1;
    // Room that is never touched costs nothing, whereas growing copies all that is there.
    constexpr std::size_t mostRoom = 256 << 20;
    std::string room;
    room.reserve(std::min(world.memoryUsed(), mostRoom));
    std::ostringstream output(std::move(room));
    writePacked(output, quickLevel, world, notes, progress, {});
    return std::move(output).str();
}

Document readSavedWorld(std::istream& input, const std::string& source, const OpenOptions& options,
                        Progress& progress) {
    const std::uint32_t version = namingSource(source, [&] { return readSavedHeader(input); });
    ZstdInput unpacked(input);
    std::istream body(&unpacked);
    return readSavedBody(body, source, options, progress, version);
}

Document readSavedBody(std::istream& body, const std::string& source, const OpenOptions& options,
                       Progress& progress, std::uint32_t version) {
    Document document = namingSource(
        source, [&] { return readSavedDocument(*body.rdbuf(), version, source, options, progress); });
    applyToSaved(document, options.overrides, progress);
    return document;
}

const WorldKind& kindOfSavedWorld(std::istream& input, const std::string& source) {
    return namingSource(source, [&]() -> const WorldKind& {
        readSavedHeader(input);
        ZstdInput body(input);
        StateReader reader(body);
        return readSavedKind(reader);
    });
}

} // namespace cellarium::io
