#include "desert/story/story.hpp"

#include <limits>

/// The story's part of a saved world, which docs/formats.md describes.
namespace cellarium::desert {
namespace {

constexpr std::size_t mostBytesOfEntry = 1024;

/// This and StoryReader take the same calls, so that the layout is written once.
struct StoryWriter {
    StateWriter& writer;
    std::int64_t lastStep = 0; ///< Only a reader has limits.

    void whole(const auto& number, std::int64_t /*least*/, std::int64_t /*most*/) const {
        writer.integer<std::int64_t>(number);
    }
    void real(double number, double /*most*/) const {
        writer.integer<std::int64_t>(std::bit_cast<std::int64_t>(number));
    }
    void flag(bool value) const { writer.flag(value); }
    void text(const std::string& words) const { writer.text(words); }
    void length(const auto& list, std::int64_t /*most*/) const {
        writer.integer<std::int64_t>(std::ssize(list));
    }
    void step(const BigInt& number) const { writer.integer<std::int64_t>(*number.toInt64()); }
};

struct StoryReader {
    static constexpr std::string_view what = "the story";

    StateReader& reader;
    std::int64_t lastStep; ///< The latest at which a census can have been taken.

    template <class Number>
    void whole(Number& number, std::int64_t least, std::int64_t most) const {
        number = static_cast<Number>(reader.integer<std::int64_t>(what, least, most));
    }
    void real(double& number, double most) const {
        number = std::bit_cast<double>(reader.integer<std::int64_t>());
        StateReader::requireInRange(number >= 0 && number <= most, what);
    }
    void flag(bool& value) const { value = reader.flag(what); }
    void text(std::string& words) const { words = reader.text(what, mostBytesOfEntry); }
    void length(auto& list, std::int64_t most) const {
        list.resize(reader.integer<std::int64_t>(what, 0, most));
    }
    void step(BigInt& number) const { number = reader.integer<std::int64_t>(what, 0, lastStep); }
};

void transferChronicle(auto& chronicle, auto& archive) {
    archive.length(chronicle, Story::mostEntries);
    for (auto& entry : chronicle) {
        archive.step(entry.step);
        archive.text(entry.kind);
        archive.text(entry.text);
    }
}

void transferGenome(auto& genome, auto& archive) {
    archive.whole(genome, 0, std::numeric_limits<Genome>::max());
}

void transferDescent(auto& descent, auto& archive) {
    archive.whole(descent.sampleInterval, 1, std::max<std::int64_t>(1, archive.lastStep));
    archive.length(descent.samples, Descent::mostSamples);
    std::int64_t latest = -1;
    for (auto& sample : descent.samples) {
        archive.whole(sample.step, latest + 1, archive.lastStep);
        latest = sample.step;
        archive.length(sample.shares, Descent::mostSharesInSample);
        for (auto& species : sample.shares) {
            transferGenome(species.genome, archive);
            archive.real(species.share, 1);
        }
    }
    archive.length(descent.branches, Descent::mostBranches);
    for (std::int64_t index = 0, earliest = 0; auto& branch : descent.branches) {
        transferGenome(branch.genome, archive);
        archive.whole(branch.parent, Branch::noParent, index++ - 1);
        archive.whole(branch.first, earliest, latest);
        archive.whole(branch.last, branch.first, latest);
        archive.real(branch.peak, 1);
        earliest = branch.first;
    }
}

} // namespace

void Story::transfer(auto& story, auto& archive) {
    constexpr std::int64_t mostQuanta = std::numeric_limits<std::int64_t>::max();
    transferDescent(story.descent_, archive);
    auto& trend = story.trend_;
    archive.whole(trend.censuses, 0, censusesPerPeriod);
    archive.real(trend.coverSum, trend.censuses);
    archive.whole(trend.waterIn, 0, mostQuanta);
    for (auto* rain : {&trend.recentRain, &trend.usualRain}) {
        archive.real(*rain, static_cast<double>(mostQuanta));
    }
    for (auto* cover : {&trend.usualCover, &trend.coverBeforeFall, &trend.lowestCover}) {
        archive.real(*cover, 1);
    }
    for (auto* flag : {&story.hasLived_, &story.isAlive_, &story.hasRuler_}) {
        archive.flag(*flag);
    }
    for (auto* flags : {&story.hasEvolved_, &story.hasThriven_, &story.isGone_}) {
        for (auto& flag : *flags) {
            archive.flag(flag);
        }
    }
    transferGenome(story.ruler_, archive);
    archive.length(story.outlets_, mostOutlets);
    for (auto& outlet : story.outlets_) {
        archive.whole(outlet.x, 0, largestSide);
        archive.whole(outlet.y, 0, largestSide);
    }
}

void Story::save(StateWriter& writer) const {
    const StoryWriter archive{writer};
    transferChronicle(*chronicle_, archive);
    transfer(*this, archive);
}

Story Story::load(StateReader& reader, std::int64_t step) {
    Story story;
    if (reader.format.version >= 4) {
        const StoryReader archive{reader, step - 1};
        Chronicle entries;
        transferChronicle(entries, archive);
        StateReader::requireInRange(std::ranges::is_sorted(entries, std::less(), &ChronicleEntry::step),
                                    StoryReader::what);
        story.chronicle_ = std::make_shared<Chronicle>(std::move(entries));
        transfer(story, archive);
    }
    return story;
}

} // namespace cellarium::desert
