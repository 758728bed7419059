#include "base/text.hpp"
#include "desert/land/raster.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>
#include <istream>
#include <map>

namespace cellarium::desert {
namespace {

/// The words of a text, and the line that each stands on.
class WordReader {
public:
    explicit WordReader(std::istream& input) : input_(*input.rdbuf()) {
        next();
        if (word_.starts_with("\xef\xbb\xbf")) { // A byte order mark.
            word_.erase(0, 3);
        }
        if (word_.empty()) {
            next();
        }
    }

    /// Empty at the end of the text.
    [[nodiscard]] const std::string& word() const { return word_; }
    [[nodiscard]] std::int64_t line() const { return wordLine_; }

    void next() {
        word_.clear();
        for (int letter = input_.sbumpc(); letter != EOF && word_.size() < longestWord;
             letter = input_.sbumpc()) {
            const bool isSpace =
                letter == ' ' || (letter >= '\t' && letter <= '\r') || letter == dosEndOfFile;
            if (!isSpace && letter < ' ') {
                wordLine_ = line_;
                failAsNotText();
            }
            if (!isSpace) {
                wordLine_ = line_;
                word_ += static_cast<char>(letter);
                continue;
            }
            line_ += letter == '\n' || (letter == '\r' && input_.sgetc() != '\n') ? 1 : 0;
            if (!word_.empty()) {
                return;
            }
        }
        if (word_.size() == longestWord) {
            failAsNotText();
        }
    }

    [[noreturn]] void fail(std::string_view problem) const {
        throw Error(fmt::format("line {}: {}", wordLine_, problem));
    }

    /// Words are parted by spaces, so a comma within one is the decimal sign of the writer's language.
    [[nodiscard]] std::optional<double> number() const {
        if (const auto plain = parseReal(word_)) {
            return plain;
        }
        std::string text = lowerCase(word_);
        constexpr std::array noNumbers{"nan", "-nan", "inf", "-inf", "null", "na"};
        if (std::ranges::find(noNumbers, text) != noNumbers.end()) {
            return NAN;
        }
        std::ranges::replace(text, ',', '.');
        return parseReal(text);
    }

private:
    static constexpr std::size_t longestWord = 1000;
    static constexpr int dosEndOfFile = 0x1a;

    [[noreturn]] void failAsNotText() const { fail("this is not text, as an ESRI ASCII grid must be"); }

    std::streambuf& input_;
    std::string word_;
    std::int64_t line_ = 1;
    std::int64_t wordLine_ = 1;
};

/// Commas are taken as decimal signs, unless they could all be marking thousands instead. Where every value
/// has one, the two readings differ by a factor alone, which the scaling to the relief removes.
class CommaCheck {
public:
    void see(const WordReader& words) {
        const std::size_t comma = words.word().find(',');
        if (comma == std::string::npos) {
            anyWithout_ = true;
        } else if (words.word().size() - comma != 4) {
            anyDecimal_ = true;
        } else if (doubt_.empty()) {
            doubt_ = fmt::format("line {}: the comma in {} may mark decimals or thousands; write decimals "
                                 "with a point, and thousands unmarked",
                                 words.line(), excerpt(words.word()));
        }
    }

    void finish() const {
        if (!doubt_.empty() && anyWithout_ && !anyDecimal_) {
            throw Error(doubt_);
        }
    }

private:
    std::string doubt_;
    bool anyWithout_ = false;
    bool anyDecimal_ = false;
};

using GridHeader = std::map<std::string, double>;

GridHeader readGridHeader(WordReader& words) {
    const std::vector<std::string> keys{"ncols",     "nrows",     "xllcorner", "yllcorner",
                                        "xllcenter", "yllcenter", "xllcentre", "yllcentre",
                                        "cellsize",  "dx",        "dy",        "nodata_value"};
    GridHeader header;
    for (; !words.word().empty() && !words.number(); words.next()) {
        const std::string key = lowerCase(words.word());
        if (std::ranges::find(keys, key) == keys.end()) {
            words.fail(
                header.empty()
                    ? fmt::format("terrain that is text must be an ESRI ASCII grid, which starts with ncols "
                                  "and nrows, not with {}",
                                  excerpt(words.word()))
                    : fmt::format("{} is neither a number nor a key of the header; the nearest key is \"{}\"",
                                  excerpt(words.word()), nearestWord(key, keys)));
        }
        const std::int64_t line = words.line();
        words.next();
        if (words.word().empty() || words.line() != line) {
            throw Error(fmt::format("line {}: {} has no value", line, key));
        }
        const auto value = words.number();
        const bool isSize = key == "ncols" || key == "nrows";
        if (!value || (isSize && (*value != std::floor(*value) || std::abs(*value) > 1e18))) {
            words.fail(fmt::format("{} must be {}, not {}", key, isSize ? "a count of cells" : "a number",
                                   excerpt(words.word())));
        }
        if (!header.emplace(key, *value).second) {
            words.fail(fmt::format("{} is given twice", key));
        }
    }
    for (const char* key : {"ncols", "nrows"}) {
        if (!header.contains(key)) {
            words.fail(fmt::format(
                "terrain that is text must be an ESRI ASCII grid, and this has no {} in its header", key));
        }
    }
    return header;
}

std::optional<MapPlace> placeIn(const GridHeader& header) {
    const auto number = [&](const std::string& key) { return header.contains(key) ? header.at(key) : NAN; };
    const double width = header.contains("dx") ? number("dx") : number("cellsize");
    const double height = header.contains("dy") ? number("dy") : number("cellsize");
    const auto corner = [&](const std::string& axis,
                            double cell) { // Of NaN and a number, fmax takes the number.
        return std::fmax(number(axis + "llcorner"),
                         std::fmax(number(axis + "llcenter"), number(axis + "llcentre")) - cell / 2);
    };
    const MapPlace place{corner("x", width), corner("y", height) + number("nrows") * height, width, height};
    const bool known =
        width > 0 && height > 0 && std::abs(place.west) + std::abs(place.north) + width < 1e100;
    return known ? std::optional(place) : std::nullopt;
}

} // namespace

Raster readAsciiGrid(std::istream& input, WindowChoice choose, Progress& progress) {
    WordReader words(input);
    GridHeader header = readGridHeader(words);
    const auto width = static_cast<std::int64_t>(header["ncols"]);
    const auto height = static_cast<std::int64_t>(header["nrows"]);
    const Rect part = choose(width, height, true);
    Raster raster = emptyRaster(width, height);
    raster.place = placeIn(header);
    const double noData = header.emplace("nodata_value", -9999).first->second;
    // The cells are often float32 and the header is not, so the same marker has other digits there.
    const auto isNoData = [noData](double value) {
        return value == noData ||
               (std::abs(noData) <= 1e30 && value != std::floor(value) &&
                std::abs(value - noData) < 1e-7 * std::abs(noData)) ||
               (std::abs(noData) > 1e30 && std::abs(value / noData - 1) < 1e-4);
    };

    const auto promised = static_cast<std::size_t>(raster.width) * raster.height;
    const double shareOfValue = rasterShare / static_cast<double>(promised);
    CommaCheck commas;
    for (; !words.word().empty(); words.next()) {
        progress.throwIfCancelled();
        progress.report(shareOfValue * static_cast<double>(raster.values.size()));
        const auto value = words.number();
        if (!value) {
            words.fail(fmt::format("an elevation must be a number, not {}", excerpt(words.word())));
        }
        if (raster.values.size() == promised) {
            words.fail(fmt::format("there are more elevations than the {} × {} of the header", raster.width,
                                   raster.height));
        }
        if (!isNoData(*value)) {
            commas.see(words);
        }
        raster.values.push_back(isNoData(*value) ? NAN : *value);
    }
    commas.finish();
    if (raster.values.size() < promised) {
        words.fail(fmt::format("the file ends after {} elevations, but the header promises {} × {}",
                               grouped(std::ssize(raster.values)), raster.width, raster.height));
    }
    return cropped(std::move(raster), part, progress);
}

} // namespace cellarium::desert
