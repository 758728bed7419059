#pragma once

#include <cstdint>

/// What life inherits, as plain data that kernels may use too. See docs/desert-evolution.md.
namespace cellarium::desert {

/// Four genes of six bits, from bit 0, and then a byte of hue, which only shows kinship.
using Genome = std::uint32_t;

enum class Gene { Leaves, Roots, Grazing, Thorns };
inline constexpr int geneCount = 4;
inline constexpr int geneBits = 6;
inline constexpr std::uint32_t fullGene = 63;
inline constexpr int hueShift = geneCount * geneBits;

struct GeneSpec {
    const char* name;
    const char* label;
    const char* help;
};

/// In the order of Gene.
inline constexpr GeneSpec genes[geneCount]{
    {"leaves", "Leaves", "Leaves live on light instead of organics, and live longer."},
    {"roots", "Roots", "Roots hold back runoff and reach water in dry ground, but pay only in dense stands."},
    {"grazing", "Grazing", "Grazers eat leaves that have no thorns, and starve without them."},
    {"thorns", "Thorns", "Thorns stop grazers, but slow growth."},
};

enum class LifeKind { Microbe, Plant, Thorny, Grazer };
inline constexpr int lifeKindCount = 4;

struct LifeKindSpec {
    const char* name;   ///< Of one, in the probe and in exports.
    const char* plural; ///< In the statistics.
    const char* label;
    std::uint32_t colour;
};

/// In the order of LifeKind. The colours differ in lightness, so that they can be told apart without red or
/// green.
inline constexpr LifeKindSpec lifeKinds[lifeKindCount]{
    {"microbe", "microbes", "Microbes", 0xc4b83c},
    {"plant", "plants", "Plants", 0x4f8f38},
    {"thorny", "thorny", "Thorn bushes", 0x173f38},
    {"grazer", "grazers", "Grazers", 0x87372a},
};

[[gnu::always_inline]] constexpr int shiftOf(Gene gene) {
    return static_cast<int>(gene) * geneBits;
}

/// From 0 to fullGene.
constexpr std::uint32_t levelOf(Genome genome, Gene gene) {
    return genome >> shiftOf(gene) & fullGene;
}

/// From 0 to 1.
constexpr double traitOf(Genome genome, Gene gene) {
    return static_cast<double>(levelOf(genome, gene)) / fullGene;
}

constexpr std::uint32_t hueOf(Genome genome) {
    return genome >> hueShift;
}

constexpr Genome genomeOf(std::uint32_t leaves, std::uint32_t roots, std::uint32_t grazing,
                          std::uint32_t thorns, std::uint32_t hue) {
    return leaves | roots << shiftOf(Gene::Roots) | grazing << shiftOf(Gene::Grazing) |
           thorns << shiftOf(Gene::Thorns) | hue << hueShift;
}

constexpr LifeKind kindOf(Genome genome) {
    const auto strong = [genome](Gene gene) { return levelOf(genome, gene) > fullGene / 2; };
    if (strong(Gene::Grazing)) {
        return LifeKind::Grazer;
    }
    if (strong(Gene::Thorns)) {
        return LifeKind::Thorny;
    }
    return strong(Gene::Leaves) ? LifeKind::Plant : LifeKind::Microbe;
}

constexpr const LifeKindSpec& specOf(LifeKind kind) {
    return lifeKinds[static_cast<int>(kind)];
}

} // namespace cellarium::desert
