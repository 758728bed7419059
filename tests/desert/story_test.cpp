#include "base/text.hpp"
#include "desert/deserts.hpp"
#include "desert/story/names.hpp"
#include "desert/table.hpp"
#include "io/document.hpp"
#include "io/saved_world.hpp"

#include <random>
#include <regex>
#include <set>
#include <sstream>

namespace cellarium {

inline std::ostream& operator<<(std::ostream& out, const ChronicleEntry& entry) {
    return out << entry.step << ' ' << entry.kind << ": " << entry.text << '\n';
}

} // namespace cellarium

namespace cellarium::desert {
namespace {

constexpr std::int64_t stepsPerCensus = Story::stepsPerCensus;

auto randomWords(std::uint32_t seed) {
    return [engine = std::mt19937(seed)]() mutable { return static_cast<std::uint32_t>(engine()); };
}

/// Many species soon, on few cells.
Settings livelySettings(int side = 48) {
    return sized(side, side,
                 {{"preset", "evolving"},
                  {"sowing", "0.5"},
                  {"founder-leaves", "1"},
                  {"mutation", "0.002"},
                  {"weather", "steady"},
                  {"rain", "0.0004"},
                  {"land", "flat"}});
}

std::string savedBytesOf(const World& world) {
    std::ostringstream file;
    Progress progress;
    io::writeSavedWorld(file, world, {}, progress);
    return file.str();
}

std::unique_ptr<World> reopened(const World& world) {
    std::istringstream file(savedBytesOf(world));
    Progress progress;
    return io::openStream(file, "text", {}, progress).world;
}

Chronicle entriesOf(const Chronicle& chronicle, std::string_view kind) {
    Chronicle entries;
    std::ranges::copy_if(chronicle, std::back_inserter(entries),
                         [&](const auto& entry) { return entry.kind == kind; });
    return entries;
}

/// A story that is told by hand: nothing steps, and each census finds what the test has put there.
struct StagedStory {
    std::unique_ptr<DesertWorld> world =
        makeDesert(sized(32, 32, {{"preset", "evolving"}, {"land", "flat"}}));
    State& state = world->state();
    Story story;

    /// In reading order, so many cells of each genome. The rest is bare.
    void populate(const std::vector<std::pair<Genome, int>>& stands) {
        int cell = 0;
        for (const auto& [genome, count] : stands) {
            for (const int end = cell + count; cell < end; ++cell) {
                state.genomes.row(cell / 32)[cell % 32] = genome;
                state.set(Field::Life, cell % 32, cell / 32, 0.5);
            }
        }
        for (; cell < 32 * 32; ++cell) {
            state.set(Field::Life, cell % 32, cell / 32, 0);
        }
    }

    void wait(int censuses, std::int64_t rain = 1000) {
        for (int i = 0; i < censuses; ++i) {
            state.ledger[waterAccount].in += rain;
            story = story.withCensus(state, world->parameters(), world->machine(), Progress());
            state.step += stepsPerCensus;
        }
    }

    [[nodiscard]] Chronicle entries(std::string_view kind) const {
        return entriesOf(*story.chronicle(), kind);
    }
};

constexpr Genome aMicrobe = genomeOf(0, 0, 0, 0, 100);
constexpr Genome aPlant = genomeOf(60, 0, 0, 0, 105);
constexpr Genome aThornBush = genomeOf(60, 0, 0, 50, 95);
constexpr Genome aGrazer = genomeOf(60, 0, 40, 0, 110);

TEST(SpeciesNames, AreUniqueAndPronounceableAndTellTheKind) {
    auto random = randomWords(1);
    std::map<std::string, Genome> named;
    std::map<std::string, LifeKind> kindOfGenus;
    const std::regex syllables("[A-Z][a-z]{3,7} ([^aeiou]h?[aeiou]){4}");
    for (std::uint32_t i = 0; i < 30'000; ++i) {
        const Genome genome = i % 2 == 0 ? random() : random() & 0xff3cf3cf; // Half of them are of one genus.
        const std::string name = nameOf(genome);
        ASSERT_EQ(named.try_emplace(name, genome).first->second, genome) << name;
        ASSERT_EQ(kindOfGenus.try_emplace(name.substr(0, name.find(' ')), kindOf(genome)).first->second,
                  kindOf(genome));
        ASSERT_TRUE(i > 1000 || std::regex_match(name, syllables)) << name;
    }
    EXPECT_EQ(kindOfGenus.size(), 256U);
}

TEST(Story, TellsOfFirstsRulersAndExtinctions) {
    StagedStory staged;
    staged.wait(1);
    staged.populate({{aMicrobe, 500}});
    staged.wait(10);
    staged.populate({{aMicrobe, 400}, {aPlant, 100}});
    staged.wait(10);
    staged.populate({{aMicrobe, 240}, {aPlant, 260}}); // Too small a lead to take over.
    staged.wait(10);
    staged.populate({{aPlant, 400}, {aGrazer, 100}});
    staged.wait(10);
    staged.populate({{aMicrobe, 100}, {aPlant, 400}, {aGrazer, 100}});
    staged.wait(1);
    staged.populate({});
    staged.wait(1);
    const std::string microbe = nameOf(aMicrobe);
    const std::string plant = nameOf(aPlant);
    EXPECT_EQ(
        *staged.story.chronicle(),
        (Chronicle{
            {240, "life", "Life takes hold."},
            {2400, "ruler", microbe + ", a microbe, rules, with 100% of all life."},
            {2640, "first", "The first leaves: " + plant + " lives on light."},
            {7440, "first", "The first grazer: " + nameOf(aGrazer) + " eats other life."},
            {7440, "extinction",
             microbe +
                 ", a microbe, has died out. It appeared at step 240, and once made up 100% of all life."},
            {7440, "extinction", "No species of microbes is left."},
            {9600, "ruler", plant + ", a plant, takes over from " + microbe + ", with 80% of all life."},
            {9840, "return", "Microbes are back, with 17% of all life."},
            {10080, "extinction", "All life has died out."},
        }));
}

TEST(Story, TellsOfASpeciesEndOnlyOnce) {
    StagedStory staged;
    for (int round = 0; round < 3; ++round) {
        staged.populate({{aMicrobe, 300}, {aMicrobe + 1, 300}});
        staged.wait(12);
        staged.populate({{aMicrobe, 600}});
        staged.wait(1);
    }
    ASSERT_EQ(staged.entries("extinction").size(), 1U);
    EXPECT_EQ(staged.entries("extinction")[0].step, 12 * stepsPerCensus);
}

TEST(Story, TellsOfNoFallOnceAllLifeHasDied) {
    StagedStory staged;
    staged.populate({{aPlant, 768}});
    staged.wait(23);
    staged.populate({});
    staged.wait(20);
    staged.populate({{aPlant, 100}});
    staged.wait(20);
    EXPECT_EQ(staged.entries("life").size(), 1U);
    EXPECT_EQ(staged.entries("dieback"), Chronicle());
}

TEST(Story, TellsADroughtFromADieback) {
    for (const auto& [rain, kind] : {std::pair(0, "drought"), {1000, "dieback"}}) {
        StagedStory staged;
        staged.populate({{aPlant, 768}});
        staged.wait(41);
        staged.wait(10, 3 * 1000); // A storm just before hides no drought.
        staged.populate({{aPlant, 256}});
        staged.wait(10, rain);
        staged.populate({{aThornBush, 41}});
        staged.wait(10, rain);
        staged.populate({{aThornBush, 640}});
        staged.wait(10);
        ASSERT_EQ(staged.entries(kind).size(), 1U);
        EXPECT_EQ(staged.entries(kind)[0].step, 60 * stepsPerCensus);
        EXPECT_PRED2(holds, staged.entries(kind)[0].text, "to 25%");
        ASSERT_EQ(staged.entries("recovery").size(), 1U);
        EXPECT_PRED2(holds, staged.entries("recovery")[0].text,
                     "to 4%, and is back at 62%. Thorn bushes now make up 100%");
    }
}

TEST(Story, WritesItsTreeInNewicksNotation) {
    StagedStory staged;
    EXPECT_EQ(newickOf(staged.story.descent()), ";\n");
    constexpr Genome stranger =
        genomeOf(0, 0, 0, 0, 101); // It has the founder's genes, so it arose by itself.
    staged.wait(1);
    staged.populate({{aMicrobe, 100}});
    staged.wait(2);
    staged.populate({{aMicrobe, 100}, {aPlant, 100}, {stranger, 100}});
    staged.wait(1);
    staged.populate({{aMicrobe, 100}, {aPlant, 100}, {aThornBush, 100}});
    staged.wait(1);
    staged.populate({{aGrazer, 100}, {aPlant, 100}, {aThornBush, 100}});
    staged.wait(3);
    std::string expected = "((M:240,((P:480,G:480):240,T:720):240):720,S:720);\n";
    std::string found = newickOf(staged.story.descent());
    for (const auto& [genome, letter] :
         {std::pair(aMicrobe, "M"), {aPlant, "P"}, {aThornBush, "T"}, {aGrazer, "G"}, {stranger, "S"}}) {
        found = replaced(found, replaced(nameOf(genome), " ", "_"), letter);
    }
    EXPECT_EQ(found, expected);
}

TEST(Story, EndsATipWhenItWasLastSeenThoughItsChildCameLater) {
    const std::string found =
        newickOf({.branches = {{aMicrobe, Branch::noParent, 240, 480}, {aPlant, 0, 960, 1200}}});
    EXPECT_EQ(found, replaced("((" + nameOf(aMicrobe) + ":0," + nameOf(aPlant) + ":720):480);\n", " ", "_"));
}

TEST(Story, StaysWithinItsBoundsAndKeepsWhatIsRare) {
    StagedStory staged;
    staged.wait(1);
    auto random = randomWords(2);
    Genome ruler = aPlant;
    for (int reign = 0; reign < 300; ++reign) {
        ruler = (ruler ^ (1 + random() % 31) << shiftOf(Gene::Roots)) + (3 << hueShift);
        staged.populate({{ruler, 900}, {random(), 2}, {random(), 2}, {random(), 2}, {random(), 2}});
        staged.wait(11);
    }
    const Descent& descent = staged.story.descent();
    EXPECT_EQ(staged.story.chronicle()->size(), Story::mostEntries);
    EXPECT_EQ(staged.story.chronicle()->front().text, "Life takes hold.");
    EXPECT_EQ(descent.branches.size(), Descent::mostBranches);
    EXPECT_LE(descent.samples.size(), Descent::mostSamples);
    ASSERT_GE(descent.samples.size(), Descent::mostSamples / 2);
    for (std::size_t i = 0; i + 1 < descent.samples.size(); ++i) {
        ASSERT_EQ(descent.samples[i].step, static_cast<std::int64_t>(i) * descent.sampleInterval);
    }
    int ancestors = 0; // Only the rare were forgotten, so the line of rulers is whole.
    for (const Branch* branch = descent.find(ruler); branch->parent != Branch::noParent; ++ancestors) {
        branch = &descent.branches[branch->parent];
        ASSERT_GT(branch->peak, 0.9);
    }
    EXPECT_GT(ancestors, 250);
}

/// Looks at every step for the cells that have mutated, and so knows each genome's true parent.
TEST(Story, FindsTheTrueParentsOfSpecies) {
    constexpr int side = 96;
    const auto world =
        makeDesert(settingsWith({{"mutation", "0.0005"}, {"origin", "0"}}, livelySettings(side)));
    const State& state = std::as_const(*world).state();
    const Grid grid = world->parameters().grid;
    std::multimap<Genome, Genome> parents; // A genome may arise more than once.
    for (int step = 0; step < 5000; ++step) {
        const auto before = state.genomes.copy({}, Progress());
        run(*world, 1);
        for (int cell = 0; cell < side * side; ++cell) {
            const auto [y, x] = std::div(cell, side);
            const Genome now = state.genomes.row(y)[x];
            if (now == before.row(y)[x]) {
                continue;
            }
            const std::set around{before.row(y)[grid.column(x - 1)], before.row(y)[grid.column(x + 1)],
                                  before.row(grid.row(y - 1))[x], before.row(grid.row(y + 1))[x]};
            for (const Genome neighbour : around.contains(now) ? std::set<Genome>() : around) {
                const auto differs = [&](int gene) {
                    return levelOf(now, Gene{gene}) != levelOf(neighbour, Gene{gene});
                };
                if (differs(0) + differs(1) + differs(2) + differs(3) <= 1) {
                    parents.emplace(now, neighbour);
                }
            }
        }
    }
    const Descent& descent = world->story().descent();
    const auto descendsFrom = [&](const auto& self, Genome child, Genome ancestor, int generations) -> bool {
        const auto [first, end] = parents.equal_range(child);
        return std::any_of(first, end, [&](const auto& link) {
            return link.second == ancestor ||
                   (generations > 1 && self(self, link.second, ancestor, generations - 1));
        });
    };
    int right = 0;
    for (const Branch& branch : std::span(descent.branches).subspan(1)) {
        right += branch.parent != Branch::noParent &&
                 descendsFrom(descendsFrom, branch.genome, descent.branches[branch.parent].genome, 2);
    }
    ASSERT_GT(descent.branches.size(), 20U);
    EXPECT_GE(right, 0.85 * static_cast<double>(descent.branches.size() - 1));
}

TEST(Story, IsTheSameForAnyBatchesThreadsAndInterruptions) {
    constexpr int steps = 5000;
    const auto whole = makeDesert(livelySettings());
    run(*whole, steps);
    ASSERT_GT(whole->chronicle()->size(), 1U);
    ASSERT_GT(whole->story().descent().branches.size(), 5U);

    std::unique_ptr<World> world = makeDesert(livelySettings(), {simd::usableIsas().front(), Workers(3)});
    auto random = randomWords(3);
    while (world->step() < steps) {
        const std::int64_t step = *world->step().toInt64();
        const std::int64_t toCensus = stepsPerCensus - step % stepsPerCensus;
        const auto batch =
            std::min<std::int64_t>(steps - step, random() % 3 == 0 ? toCensus : 1 + random() % 300);
        std::atomic<int> looksLeft = 1 + static_cast<int>(random() % 400);
        const bool cancels = random() % 2 == 0;
        Progress progress([&] {
            if (--looksLeft == 0) {
                cancels ? progress.cancel() : progress.askToYield();
            }
        });
        (void)world->forecast("life_cover", batch, Progress());
        world->advance(batch, progress);
        if (random() % 8 == 0) {
            world = random() % 2 == 0 ? reopened(*world) : test::snapshotOf(*world);
        }
    }
    EXPECT_EQ(*world->chronicle(), *whole->chronicle());
    EXPECT_TRUE(savedBytesOf(*world) == savedBytesOf(*whole));
}

/// Otherwise a replay, which makes the edit at once, would tell another story.
TEST(Story, CountsAnEditThatFollowsACancelledStep) {
    const auto world = makeDesert(livelySettings());
    run(*world, stepsPerCensus);
    for (int looks = 1; looks < 60; ++looks) {
        const auto copy = test::snapshotOf(*world);
        int looksLeft = looks;
        Progress progress([&] { --looksLeft == 0 ? progress.cancel() : void(); });
        copy->advance(1, progress);
        if (copy->step() == stepsPerCensus) {
            test::clear(*copy);
            run(*copy, 1);
            ASSERT_EQ(*copy->chronicle(),
                      (Chronicle{{stepsPerCensus, "extinction", "All life has died out."}}))
                << looks;
        }
    }
}

/// A round pit of 109 cells, 4 deep, in a plateau. A gully that is 1 deep leads east from it, to a cliff.
Chronicle chronicleOfFillingAPit(int width) {
    const auto world = makeDesert(sized(width, 32,
                                        {{"preset", "classic"},
                                         {"land", "flat"},
                                         {"ground", "rock"},
                                         {"boundary", "open"},
                                         {"weather", "steady"},
                                         {"rain", "0"},
                                         {"evaporation", "0"},
                                         {"seepage", "0"}}));
    for (int cell = 0; cell < 48 * 32; ++cell) {
        const auto [y, x] = std::div(cell, 48);
        const bool inGully = std::abs(y - 16) <= 1 && x > 16;
        const double elevation = std::hypot(x - 16, y - 16) < 6 ? 46 : x > 24 ? 72 - x : inGully ? 49 : 50;
        world->state().set(indexOf(Property::Elevation), {x, y, 0}, elevation);
    }
    const auto fillTo = [&](double depth) {
        for (int cell = 0; cell < 48 * 32; ++cell) {
            if (const auto [y, x] = std::div(cell, 48); std::hypot(x - 16, y - 16) < 6) {
                world->state().set(Field::Water, x, y, depth);
            }
        }
    };
    fillTo(2.8);
    run(*world, 1300);
    EXPECT_TRUE(world->chronicle()->empty());
    for (int i = 0; i < 60; ++i) {
        fillTo(3.9);
        run(*world, 50);
    }
    return *world->chronicle();
}

TEST(Story, TellsOfALakeOnceItHasFilledItsBasinUnlessItIsAMerePond) {
    const Chronicle chronicle = chronicleOfFillingAPit(48);
    ASSERT_EQ(chronicle.size(), 1U);
    EXPECT_EQ(chronicle.front().step, 2400);
    EXPECT_PRED2(holds, chronicle.front().text, "3 deep, spills over its rim at (22, 1");
    EXPECT_TRUE(chronicleOfFillingAPit(256).empty());
}

} // namespace
} // namespace cellarium::desert
