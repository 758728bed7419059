#pragma once

#include "desert/noise.hpp"
#include "desert/step/rows.hpp"

#include <bit>

/// How life moves and genomes are inherited where life evolves, for one row. Part of step.kernel.cpp.
namespace cellarium::desert {
namespace {

/// Call before rain falls on the row.
void noteSeeding(Row& row, int count, float spread) {
    for (int x = 0; x < count; x += lanes) {
        store(row.seeding + x, spread * wetOf(load(row.water + x)));
    }
}

Genome mutated(Genome genome, std::uint32_t random) {
    const int shift = shiftOf(static_cast<Gene>(random % geneCount));
    const Genome changed = (genome & ~(fullGene << shift)) | (random >> 2 & fullGene) << shift;
    return changed + (((random >> 8 & 31) - 16) << hueShift);
}

/// What a face needs to know of the life on one side.
struct LifeSide {
    Floats water, life;
    Floats forage;  ///< Leaves that no thorns guard.
    Floats grazing; ///< The gene, less what leaves get in its way.
    Floats vigour;
};

/// Takes the place of Transport's spreading of life, and goes before it, while the water is unchanged.
class LifeTransport {
public:
    LifeTransport(Front& front, const Columns& columns, const Rates& rates)
        : front_(front),
          columns_(columns),
          spread_(rates.spread),
          appetite_(rates.appetite),
          crowding_(rates.crowding),
          mutationBound_(static_cast<std::uint32_t>(rates.mutation * 0x1p32)) {}

    /// Begins with a row that has a closed edge above it.
    void start(Row& row) const {
        for (int x = 0; x < columns_.count; x += lanes) {
            enter(row, x);
            store(front_.lifeAbove + x, load(row.life + x));
            load(row.genome + x).store_unaligned(front_.genomeAbove + x);
        }
        addRightNeighbour(row);
    }

    /// Changes the row in place and moves on to the one below. With a closed edge below, that is the row
    /// itself.
    template <bool ClosedBelow>
    void pass(Row& row, Row& below, std::uint32_t stem) const {
        Floats earlierFlux = 0;
        if (columns_.wrap) {
            earlierFlux =
                fluxBetween(sideAt(row, columns_.count - lanes), sideAt(row, columns_.count - lanes + 1));
        }
        Floats earlierLife = row.life[columns_.beforeFirst()];
        Floats earlierGenomes = asFloats(row.genome[columns_.beforeFirst()]);
        for (int x = 0; x < columns_.count; x += lanes) {
            LifeSide here = sideAt(row, x);
            LifeSide right = sideAt(row, x + 1);
            LifeSide down = ClosedBelow ? here : enter(below, x);
            Floats leftLife = leftNeighbours(earlierLife, here.life);
            Floats aboveLife = load(front_.lifeAbove + x);
            Words genomes = load(row.genome + x);
            Floats rightFlux = 0;
            Floats downFlux = 0;

            if (xsimd::any((leftLife + right.life) + (aboveLife + down.life) + here.life > Floats(0))) {
                rightFlux = fluxBetween(here, right);
                downFlux = fluxBetween(here, down);
                Floats across = leftNeighbours(earlierFlux, rightFlux) - rightFlux;
                store(row.life + x, (here.life + load(front_.lifeFromAbove + x)) + across - downFlux);

                // Each neighbour has a stretch of the line from 0 to `upToBelow`, and the cell itself the
                // rest.
                Floats seeding = load(row.seeding + x);
                Floats upToLeft = seeding * leftLife;
                Floats upToRight = upToLeft + seeding * right.life;
                Floats upToAbove = upToRight + seeding * aboveLife;
                Floats upToBelow = upToAbove + seeding * down.life;
                Words hashes =
                    mix<Words>(std::bit_cast<Words>(Ints::load_aligned(columns_.worldX + x)) + Words(stem));
                Floats drawn = converted(hashes >> 8) * 0x1p-24F * (upToBelow + here.life);

                const auto copies = upToBelow > drawn;
                Floats inherited = xsimd::select(copies, asFloats(load(below.genome + x)), asFloats(genomes));
                inherited =
                    xsimd::select(upToAbove > drawn, asFloats(load(front_.genomeAbove + x)), inherited);
                inherited = xsimd::select(upToRight > drawn, asFloats(load(row.genome + x + 1)), inherited);
                inherited = xsimd::select(upToLeft > drawn, leftNeighbours(earlierGenomes, asFloats(genomes)),
                                          inherited);
                std::bit_cast<Words>(inherited).store_unaligned(row.genome + x);

                Words chances = mix<Words>(hashes);
                if (xsimd::any(chances < Words(mutationBound_))) [[unlikely]] {
                    mutate(row.genome + x, chances, xsimd::select(copies, Floats(1), Floats(0)));
                }
            }
            store(front_.lifeFromAbove + x, downFlux);
            store(front_.lifeAbove + x, here.life);
            genomes.store_unaligned(front_.genomeAbove + x);
            earlierFlux = rightFlux;
            earlierLife = here.life;
            earlierGenomes = asFloats(genomes);
        }
        addRightNeighbour(below);
    }

private:
    /// Reads the genes, and keeps what follows from them in the front.
    LifeSide enter(const Row& row, int x) const {
        const Words genomes = load(row.genome + x);
        const Floats thorns = traitOf(genomes, Gene::Thorns);
        const Floats grazing = traitOf(genomes, Gene::Grazing);
        const Floats leaves = traitOf(genomes, Gene::Leaves);
        LifeSide side{load(row.water + x), load(row.life + x), leaves * (1.0F - thorns),
                      grazing * (1.0F - 0.25F * leaves), (1.0F - 0.9F * grazing) * leftByThorns(thorns)};
        store(front_.forage + x, side.forage);
        store(front_.grazing + x, side.grazing);
        store(front_.vigour + x, side.vigour);
        return side;
    }

    [[nodiscard]] LifeSide sideAt(const Row& row, int x) const {
        return {load(row.water + x), load(row.life + x), load(front_.forage + x), load(front_.grazing + x),
                load(front_.vigour + x)};
    }

    void addRightNeighbour(Row& row) const {
        columns_.extend(row.water, row.life, row.genome, front_.forage, front_.grazing, front_.vigour);
    }

    [[nodiscard]] Floats fluxBetween(const LifeSide& from, const LifeSide& to) const {
        const Floats damp = wetOf(xsimd::min(from.water, to.water));
        const Floats pull = appetite_ * (to.grazing * from.forage - from.grazing * to.forage) +
                            crowding_ * (to.vigour - from.vigour);
        return rounded(damp * (spread_ * (from.life - to.life) + pull * xsimd::min(from.life, to.life)));
    }

    void mutate(Genome* genomes, Words chances, Floats copies) const {
        std::uint32_t chance[lanes];
        float copied[lanes];
        chances.store_unaligned(chance);
        store(copied, copies);
        for (int lane = 0; lane < lanes; ++lane) {
            if (copied[lane] != 0 && chance[lane] < mutationBound_) {
                genomes[lane] = mutated(genomes[lane], mix(chance[lane]));
            }
        }
    }

    Front& front_;
    Columns columns_;
    float spread_, appetite_, crowding_;
    std::uint32_t mutationBound_;
};

/// The hash that decides what a cell inherits is mix(stem + its x in the world).
template <bool ClosedBelow>
[[gnu::flatten, gnu::noinline]] void transportLife(Front& front, const Columns& columns, const Rates& rates,
                                                   Row& row, Row& below, std::uint32_t stem) {
    LifeTransport(front, columns, rates).pass<ClosedBelow>(row, below, stem);
}

} // namespace
} // namespace cellarium::desert
