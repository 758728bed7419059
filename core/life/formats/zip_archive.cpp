#include "life/formats/formats.hpp"

#include "base/naming_source.hpp"
#include "base/text.hpp"
#include "base/text_input.hpp"
#include "life/formats/rule_files/rule_file_reader.hpp"
#include "life/rules/notation/rule_notation.hpp"

#include <boost/interprocess/streams/bufferstream.hpp>
#include <fmt/format.h>
#include <zip.h>

namespace cellarium::life {
namespace {

class ZipArchive {
public:
    explicit ZipArchive(std::span<const char> bytes) : allowance_(freeBytes + maximumRatio * bytes.size()) {
        zip_error_t error;
        zip_error_init(&error);
        zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error);
        zip_.reset(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr);
        const std::string cause = zip_error_strerror(&error);
        zip_error_fini(&error);
        if (!zip_) {
            zip_source_free(source);
            throw Error(fmt::format("the zip archive is damaged or incomplete ({})", cause));
        }
    }

    /// By index. A name that cannot be read is empty.
    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> all(zip_get_num_entries(zip_.get(), 0));
        for (std::size_t index = 0; index < all.size(); ++index) {
            const char* name = zip_get_name(zip_.get(), index, 0);
            all[index] = name != nullptr ? name : "";
        }
        return all;
    }

    CountedVector<char> unpack(std::size_t index, WorkContext context) {
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(zip_.get(), index, 0),
                                                                     zip_fclose);
        CountedVector<char> bytes(context.memory);
        std::vector<char> piece(std::size_t{1} << 16);
        for (zip_int64_t count = 1; count != 0;
             bytes.insert(bytes.end(), piece.begin(), piece.begin() + count)) {
            context.progress.throwIfCancelled();
            count = file ? zip_fread(file.get(), piece.data(), piece.size()) : -1;
            if (count < 0) {
                throw Error(fmt::format("it cannot be unpacked ({})",
                                        file ? zip_file_strerror(file.get()) : zip_strerror(zip_.get())));
            }
            if (unpacked_ += count; unpacked_ > allowance_) {
                throw LimitError(fmt::format("the archive unpacks to more than {} times its size; if it "
                                             "really holds a pattern, unpack it first",
                                             maximumRatio));
            }
        }
        return bytes;
    }

private:
    /// A small file must not keep the reader busy for minutes. So it may unpack to the free bytes, and beyond
    /// those to so many times its own size.
    static constexpr std::size_t freeBytes = std::size_t{16} << 20;
    static constexpr std::size_t maximumRatio = 100;

    std::unique_ptr<zip_t, void (*)(zip_t*)> zip_{nullptr, zip_discard};
    std::size_t allowance_;
    std::size_t unpacked_ = 0;
};

enum class ZipMember { Pattern, MaybePattern, RuleFile, Other };

ZipMember zipMemberNamed(const std::filesystem::path& name) {
    const std::string ending = lowerCase(name.extension().string());
    const std::string stem = lowerCase(name.stem().string());
    if (stem.empty() || stem.starts_with('.') || stem == "readme" || stem == "license") {
        return ZipMember::Other; // Folders, what macOS adds, and prose.
    }
    constexpr std::array patternEndings{".rle", ".mc", ".lif", ".life", ".cells", ".mcl"};
    return std::ranges::find(patternEndings, ending) != patternEndings.end() ? ZipMember::Pattern
           : ending.empty() || ending == ".txt"                              ? ZipMember::MaybePattern
           : ending == ruleFileEnding                                        ? ZipMember::RuleFile
                                                                             : ZipMember::Other;
}

} // namespace

PatternRead readZipArchive(std::span<const char> bytes, const std::string& source,
                           const MemoryAccount& memory, Progress& progress, RuleSources rules) {
    ZipArchive archive = namingSource(source, [&] { return ZipArchive(bytes); });
    const std::vector<std::string> names = archive.names();
    const auto sourceOf = [&](std::size_t index) { return fmt::format("{}/{}", source, names[index]); };
    const auto unpack = [&](std::size_t index) {
        return namingSource(sourceOf(index), [&] { return archive.unpack(index, {memory, progress}); });
    };
    std::vector<std::size_t> patterns;
    std::vector<std::string> ruleTexts;
    Booking booking(memory);
    for (std::size_t index = 0; index < names.size(); ++index) {
        const ZipMember member = zipMemberNamed(names[index]);
        if (member == ZipMember::RuleFile) {
            const CountedVector<char> text = unpack(index);
            booking.resize(static_cast<double>(booking.bytes() + 2 * text.size()), "This archive");
            boost::interprocess::ibufferstream input(text.data(), text.size());
            ruleTexts.push_back(readRuleText(input, sourceOf(index), progress));
        } else if (member != ZipMember::Other) {
            patterns.push_back(index);
        }
    }
    if (patterns.empty()) {
        throwAt({source}, "the zip archive holds no pattern file, and Golly's scripts are not run");
    }
    rules.texts.insert(rules.texts.begin(), ruleTexts.begin(), ruleTexts.end());
    const std::size_t chosen =
        std::ranges::min(patterns, {}, [&](std::size_t index) { return zipMemberNamed(names[index]); });
    const CountedVector<char> text = unpack(chosen);
    if (const std::string_view start(text.data(), text.size());
        start.starts_with(zipSignature) || start.starts_with("\x1f\x8b")) {
        throwAt({sourceOf(chosen)}, "this is packed a second time; unpack the archive first");
    }
    boost::interprocess::ibufferstream input(text.data(), text.size());
    PatternRead read = readPattern(input, sourceOf(chosen), memory, progress, rules);
    if (patterns.size() > 1) {
        read.warnings.push_back(
            fmt::format("The archive holds {} patterns, and {} was opened. Unpack it to open the others.",
                        patterns.size(), excerpt(names[chosen])));
    }
    return read;
}

} // namespace cellarium::life
