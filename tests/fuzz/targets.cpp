#include "fuzz/targets.hpp"

#include "base/memory.hpp"
#include "base/text.hpp"
#include "equations/kind.hpp"
#include "fields/maps/esri_grid.hpp"
#include "io/saved_world.hpp"
#include "io/scenario.hpp"
#include "io/world_kinds.hpp"
#include "io/zstd_stream.hpp"
#include "life/formats/packed_cells.hpp"
#include "life/formats/pattern_file.hpp"
#include "life/formats/pattern_list.hpp"
#include "life/formats/rule_files/icon_section.hpp"
#include "life/rules/grid.hpp"
#include "reference/plain_equations.hpp"
#include "support/zip.hpp"

#include <sstream>

namespace cellarium::fuzz {
namespace {

/// Small, so that no input takes long.
constexpr std::size_t budget = std::size_t{1} << 20;

/// For what has been read, and so may not be refused any more.
void require(const char* property, FunctionRef<bool()> holds) {
    try {
        if (!holds()) {
            throw std::logic_error(property);
        }
    } catch (const Error& error) {
        throw std::logic_error(std::string(property) + ": " + error.what());
    }
}

life::Pattern patternIn(const std::string& bytes, std::size_t memoryBudget) {
    std::istringstream input(bytes);
    Progress progress;
    return life::readPattern(input, "input", MemoryAccount(memoryBudget), progress).pattern;
}

void readAnyPattern(const std::string& bytes) {
    const life::Pattern pattern = patternIn(bytes, budget);
    const auto format = pattern.cells.tree() != nullptr && life::isInstalled(pattern.rule)
                            ? life::PatternFormat::Macrocell
                            : life::PatternFormat::Rle;
    std::ostringstream output;
    Progress progress;
    life::writePattern(output, pattern, {format}, {}, progress);
    require("a pattern comes back as it was written", [&] {
        const life::Pattern back = patternIn(output.str(), 1000 * budget);
        return back.cells.bounds() == pattern.cells.bounds() &&
               back.cells.population() == pattern.cells.population() && back.rule == pattern.rule &&
               back.grid == pattern.grid && back.generation == pattern.generation;
    });
    life::iconSheet(pattern.rule.icons(), pattern.rule.colours(), life::smallestIcon);
}

void readPatternList(const std::string& bytes) {
    constexpr const char* last = "xs4_33";
    std::istringstream input(bytes + "\n" + last);
    Progress progress;
    life::PatternList list(input, "input", progress);
    std::string text;
    while (list.peek() != nullptr) {
        const life::ListedPattern pattern = list.take();
        text = pattern.text;
        try {
            std::ignore = pattern.read("input", MemoryAccount(budget), progress);
        } catch (const Error& error) {
            require("a bad pattern is named by a line of its own",
                    [&] { return error.place() != nullptr && error.place()->line >= pattern.line; });
        }
    }
    require("nothing in a list hides the pattern after it",
            [&] { return text.ends_with(last) || bytes.starts_with('\x1f'); });
}

/// The first byte is the rule's last state, and the packed cells follow.
void readPackedCells(const std::string& bytes) {
    const int states = std::max(2, 1 + static_cast<unsigned char>(bytes[0]));
    Progress progress;
    const life::Shape cells =
        life::unpackCells(bytes.substr(bytes.empty() ? 0 : 1), states, {MemoryAccount(budget), progress});
    require("cells come back as they were packed", [&] {
        const MemoryAccount plenty(1000 * budget);
        const std::string packed = life::packedCellsOf(cells, {plenty, progress});
        const life::Shape back = life::unpackCells(packed, states, {plenty, progress});
        return life::packedCellsOf(back, {plenty, progress}) == packed;
    });
}

std::string samplePacking(const std::string& text) {
    const life::Pattern pattern = patternIn(text, budget);
    Progress progress;
    return static_cast<char>(pattern.rule.states() - 1) +
           life::packedCellsOf(pattern.cells, {MemoryAccount(budget), progress});
}

void readEsriGrid(const std::string& bytes) {
    std::istringstream input(bytes);
    const auto choose = [](std::int64_t width, std::int64_t height) {
        if (std::min(width, height) < 1) {
            throw Error("It has no cells");
        }
        return Rect{0, 0, width, height};
    };
    Progress progress;
    std::istringstream projection;
    const fields::Map map =
        fields::readEsriGrid(input, projection, {choose, MemoryAccount(budget), progress});
    require("a grid has a value for each cell",
            [&] { return std::ssize(map.values) == std::int64_t{map.width} * map.height; });
}

/// "steps=…", "bounded-rule=…", or "world.setting=…".
void readTypedValue(const std::string& bytes) {
    const std::string name = bytes.substr(0, bytes.find('='));
    const std::string text = bytes.substr(std::min(name.size() + 1, bytes.size()));
    if (name == "steps") {
        const BigInt count = parseCount(text);
        require("a count reads as it is shown", [&] { return parseCount(grouped(count)) == count; });
    } else if (name == "bounded-rule") {
        const life::Rule rule = life::Rule::parse(life::withoutGridSuffix(text));
        const life::Grid grid = life::parseGridSuffix(text);
        require("a rule reads as it is written", [&] {
            const std::string back = life::ruleWithBounds(rule, grid);
            return life::Rule::parse(life::withoutGridSuffix(back)) == rule &&
                   life::parseGridSuffix(back) == grid;
        });
    } else {
        const auto parts = split(name, '.');
        const Settings settings(io::worldKindNamed(parts.front()).settings);
        const SettingSpec& spec = settings.spec(parts.back());
        const SettingValue value = spec.parse(text);
        require("a setting reads as it is shown", [&] { return spec.parse(toText(value)) == value; });
    }
}

void readAnyScenario(const std::string& bytes) {
    const io::Scenario scenario = io::readScenario(bytes, "input", {});
    require("a scenario comes back as it was written", [&] {
        std::ostringstream output;
        io::writeScenario(output, scenario, {});
        const io::Scenario back = io::readScenario(output.str(), "output", {});
        return back.notes == scenario.notes &&
               std::ranges::all_of(scenario.settings.table(), [&](const SettingSpec& spec) {
                   return spec.type == SettingType::File || spec.type == SettingType::Table ||
                          spec.type == SettingType::Folder || // Its path is tidied.
                          back.settings.value(spec.name) == scenario.settings.value(spec.name);
               });
    });
}

Machine smallMachine(std::size_t memoryBudget) {
    return {.workers = Workers(1), .memory = MemoryAccount(memoryBudget)};
}

/// Any model that is read must also compile, and give what the plain evaluator does.
void runAnyModel(const std::string& bytes) {
    Settings settings(equations::kind().settings);
    settings.assign({{"model", bytes}, {"width", "19"}, {"height", "5"}, {"boundary-x", "open"}});
    Progress progress;
    const auto world = kindOf(settings).create(settings, smallMachine(64 << 20), progress);
    reference::PlainEquations plain(settings);
    world->advance(1, progress);
    require("a model steps as the plain evaluator does", [&] {
        plain.step();
        return plain.differenceFrom(*world).empty();
    });
}

/// What the zstd frame of a saved world holds. Fuzzing this goes round the compression and the checksum.
std::string savedBodyOf(const World& world) {
    constexpr int headerBytes = 16;
    std::stringstream file;
    Progress progress;
    io::writeSavedWorld(file, world, {"A name", "", {"A remark"}}, progress);
    io::ZstdInput frame(file.seekg(headerBytes));
    std::ostringstream body;
    body << &frame;
    return body.str();
}

std::unique_ptr<World> worldInBody(const std::string& bytes, std::size_t memoryBudget) {
    std::istringstream input(bytes);
    Progress progress;
    return io::readSavedBody(input, "input", {smallMachine(memoryBudget)}, progress).world;
}

void readAnySavedBody(const std::string& bytes) {
    const auto world = worldInBody(bytes, 16 * budget);
    Progress progress;
    world->advance(2, progress);
    require("a world that has opened can be read out, saved and opened again", [&] {
        return !world->statistics().empty() &&
               worldInBody(savedBodyOf(*world), 1000 * budget)->checksum() == world->checksum();
    });
}

std::string sampleBody(std::string_view kindName, const Assignments& settings, int steps = 3) {
    const WorldKind& kind = io::worldKindNamed(kindName);
    Progress progress;
    const auto world =
        io::createDocument(Settings(kind.settings), settings, smallMachine(16 * budget), progress).world;
    world->advance(steps, progress);
    return savedBodyOf(*world);
}

std::string sampleGrid(std::string header, const std::string& values) {
    for (int i = 0; i < 16 * 16 / 4; ++i) {
        header += values;
    }
    return header;
}

} // namespace

bool Target::accepts(const std::string& bytes) const {
    try {
        read(bytes);
        return true;
    } catch (const Error&) {
        return false;
    }
}

std::vector<Target> targets() {
    return {
        {"rle",
         readAnyPattern,
         {"#N Glider\n#O Guy\n#C A remark\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n#C [[ ZOOM 4 ]]\n",
          "#CXRLE Pos=-70,1152921504606846976 Gen=1,000\r\nx = 0, y = 0\r\n130o3$63b2o!\r\n",
          "x = 4, y = 2, rule = LifeHistory:T30,20\n.A2B$CEF!",
          "Look:\n> [code]x = 2, y = 2, rule = 23/36:P8 2o$2o![/code]\nNice.\n", "```\n2o$obo$bo!\n```"}},
        {"plaintext",
         readAnyPattern,
         {"!Name: Glider\n!Author: Guy\n! A remark\n.O.\n..O\n\nOOO\n",
          "\xef\xbb\xbfSee this.\n<pre>\n**.\n.*o\n</pre>\nThat was all.\n"}},
        {"life105", readAnyPattern, {"#Life 1.05\n#D Name: Two\n#R 23/36\n#P -65 -1\n.*\n**\n#P 9 9\n***\n"}},
        {"life106", readAnyPattern, {"#Life 1.06\n#R B3/S23:P99\n0 -1\n+1, 0\n-1152921504606846976 64\n"}},
        {"macrocell",
         readAnyPattern,
         {"[M2] (a)\n#R B3/S23\n#G 5\n.*$..*$***$\n$$$$$$$.......*$\n4 1 0 2 1\n5 3 3 0 3\n6 4 0 4 4\n7 0 5 "
          "5 5\n",
          "[M2]\n#R LifeHistory:T40,40\n1 0 1 6 3\n2 1 1 0 1\n3 2 0 2 2\n4 3 3 3 0\n",
          "[M2]\n8190 0 0 0 0\n"}},
        {"mcell",
         readAnyPattern,
         {"#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#BOARD 30x20\n#WRAP 1\n#D A remark\n#L .A2B$\n#L "
          "aC3.A\n"}},
        {"rule-file",
         readAnyPattern,
         {"x = 2, y = 1, rule = T:K9*,9\nAB!\n@RULE "
          "T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4reflect\n100002\nvar "
          "a={0,1,2}\nvar b={a}\n0,1,a,b,a,a # A remark\nsymmetries:permute\n2,a,b,0,1,0\n@COLORS\n1 9 9 "
          "9\n0 0 0 9 9 9\n@NAMES\n1 One\n@ICONS\ncircles\nXPM\n\"2 2 2 1\"\n\". c #000000\"\n\"o c "
          "#FF8000\"\n\"o.\"\n\".o\"\n",
          "@RULE U\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=6\n1 0 1\n1 1 0\n2 0 1\n3 2 2\n4 3 3\n5 "
          "4 4\n"}},
        {"zip",
         readAnyPattern,
         {test::zipOf(
             {{"a/T.rule",
               "@RULE T\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:reflect\n0102\n"},
              {"a/p.rle", "x = 2, y = 1, rule = T\nAB!"}})}},
        {"apgcode", readAnyPattern, {"xq4_153\n", "xp15_4r4z4r4", "xs9_33y1w33zzx1\nA remark"}},
        {"list",
         readPatternList,
         {"#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n\nxp2_7\n2o$2o! 3o! A remark\n",
          "\"apgcode\",\"occurrences\"\r\n\"xq4_153\",\"7\"\r\nProse\r\nx = 1, y = 1\r\no\r\nxs4_33/b36s23"}},
        {"packed",
         readPackedCells,
         {samplePacking("#CXRLE Pos=-2,62\nx = 3, y = 3\nbo$2bo$3o!"),
          samplePacking("x = 66, y = 2, rule = /2/5\nAB62.CD$D63.BA!")}},
        {"esri",
         readEsriGrid,
         {sampleGrid("ncols 16\nnrows 16\nxllcorner 0.5\nNODATA_value -3.4e38\n", "1 2.5 nan -3.4e38\n"),
          sampleGrid("\xef\xbb\xbfNROWS\t16\r\nNCOLS 16\r\ncellsize 0,5\r\n", "1,5 1,250 7 -9999\r\n")}},
        {"typed",
         readTypedValue,
         {"steps=1,000,000", "steps=2.50e12", "steps= 2^100", "bounded-rule=B36/S23History:T30,20",
          "bounded-rule=B2-a3ik/S12:K30*+1,20", "bounded-rule=g4b2s345:S9", "bounded-rule=MAPARYXfg/3:T0,5",
          "bounded-rule=W110:C5,5", "bounded-rule=R2,C3,S4-9,11,B5-8,NW0111011111110111111101110,012",
          "bounded-rule=R5,C0,M1,S34..58,B34..45,NC", "bounded-rule=5,34,45,34,58:T9+2,7",
          "life.rule=HighLife", "life.rule=s23_b3", "life.rgb=1, 2,255", "life.width=1,000",
          "desert.origin=3e-7", "heat.scene= Finned-Sink"}},
        {"scenario",
         readAnyScenario,
         {"world = 'life'\nname = \"A\\tb\"\n[settings]\nrgb = [1, 2, 0xff]\nrule = 'B36/S23'\nwidth = "
          "1_000\n",
          "world = 'desert'\ndescription = '''\nOne\nTwo'''\nsettings = {preset = 'classic', rain = 1e-3}\n",
          "world = 'heat'\nauthor = 'é'\nsettings.scene = 'heat-sink'\nsettings.depth = '8'\n",
          "world = 'equations'\n[parameters]\nk = 2 # Kept.\n[settings]\nk = 3\ndepth = 2\n[fields.u]\nrate "
          "= 'k'\n"}},
        {"model",
         runAnyModel,
         {"parameters.R = {value = 2, range = [1, 3], unit = 'm'}\nterms.n = 'convolve(u, R, 1 - r²)'\n"
          "[fields.u]\nstart = 'random() < 0.5'\nnext = 'if(0 < n <= .5 or not u, 1, 0)'\nnames = ['a', "
          "'b']\n",
          "[fields.h]\nstart = 'sin(x) * y^-2'\n[fields.w]\nedge = 't'\nrange = [0, 1e3]\ncolours = "
          "['#000000', '#ffffff']\n"
          "rate = \"\"\"advect(w, -ddx(h), 1) \\\n + diffuse(h, at(w, -1, 2)) + max(normal(), 1, "
          "w)\"\"\"\n"}},
        {"saved",
         readAnySavedBody,
         {sampleBody("life", {{"width", "9"}, {"height", "9"}, {"colors", "rainbow"}}),
          sampleBody("life", {{"width", "9"}, {"height", "9"}, {"topology", "open"}, {"engine", "tiles"}}),
          sampleBody("life", {{"width", "9"}, {"height", "9"}, {"topology", "open"}, {"engine", "hashlife"}}),
          sampleBody("life", {{"rule", "345/2/6:K9*,9"}}),
          sampleBody("life", {{"width", "9"},
                              {"height", "9"},
                              {"topology", "open"},
                              {"engine", "hashlife"},
                              {"rule", "Immigration"}}),
          sampleBody("desert", {{"width", "16"}, {"height", "16"}}),
          sampleBody("desert",
                     {{"width", "16"}, {"height", "16"}, {"preset", "evolving"}, {"origin", "1e-4"}}, 500),
          sampleBody("heat", {{"width", "4"}, {"height", "5"}, {"depth", "6"}}),
          sampleBody("equations", {{"width", "4"}, {"height", "5"}})}},
    };
}

} // namespace cellarium::fuzz
