#include "desert/story/names.hpp"

#include <string_view>

namespace cellarium::desert {
namespace {

/// By the quarters of leaves and of roots.
constexpr std::string_view genusStems[4][4] = {{"Al", "Bor", "Cal", "Dun"},
                                               {"Er", "Fen", "Gal", "Hel"},
                                               {"Is", "Jun", "Lum", "Mir"},
                                               {"Nor", "Ol", "Sal", "Tam"}};
/// By the quarters of grazing and of thorns. Those of thorn bushes end in x, and those of grazers in s or n.
constexpr std::string_view genusEndings[4][4] = {{"ia", "ina", "ix", "ax"},
                                                 {"ella", "ora", "ex", "yx"},
                                                 {"us", "on", "ops", "ides"},
                                                 {"urus", "odon", "otes", "eon"}};

/// With the five vowels, these make 65 syllables: enough for six bits.
constexpr std::string_view syllableStarts[] = {"b",  "c", "d", "h", "l",  "m", "n",
                                               "ph", "r", "s", "t", "th", "v"};
constexpr std::string_view syllableVowels = "aeiou";

/// A bijection of 24 bits, so that near relatives get unlike names.
std::uint32_t stirred(std::uint32_t bits) {
    constexpr std::uint32_t mask = (1 << 24) - 1;
    for (const std::uint32_t odd : {0x9e3779U, 0x85ebcbU}) {
        bits = (bits * odd + odd) & mask;
        bits ^= bits >> 12;
    }
    return bits;
}

} // namespace

std::string nameOf(Genome genome) {
    constexpr int fineBits = geneBits - 2;
    const auto quarterOf = [genome](Gene gene) { return levelOf(genome, gene) >> fineBits; };
    std::string name(genusStems[quarterOf(Gene::Leaves)][quarterOf(Gene::Roots)]);
    name.append(genusEndings[quarterOf(Gene::Grazing)][quarterOf(Gene::Thorns)]).append(" ");

    std::uint32_t rest = hueOf(genome); // All that the first word leaves unsaid.
    for (int gene = 0; gene < geneCount; ++gene) {
        rest = rest << fineBits | levelOf(genome, Gene{gene}) % (1 << fineBits);
    }
    rest = stirred(rest);
    for (int syllable = 0; syllable < 4; ++syllable, rest /= 64) {
        name.append(syllableStarts[rest % 64 / syllableVowels.size()]);
        name += syllableVowels[rest % 64 % syllableVowels.size()];
    }
    return name;
}

std::string nounOf(LifeKind kind) {
    constexpr const char* nouns[lifeKindCount] = {"microbe", "plant", "thorn bush", "grazer"};
    return nouns[static_cast<int>(kind)];
}

std::string nameAndKindOf(Genome genome) {
    return nameOf(genome) + ", a " + nounOf(kindOf(genome));
}

} // namespace cellarium::desert
