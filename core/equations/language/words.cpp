#include "equations/language/words.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <map>

namespace cellarium::equations {

const std::vector<Function>& functions() {
    using enum Operation;
    static const std::vector<Function> all = [] {
        std::vector<Function> list{{"if", If, 3, 3, "condition, a, b"},
                                   {"sqrt", Sqrt, 1, 1, "e"},
                                   {"abs", Abs, 1, 1, "e"},
                                   {"floor", Floor, 1, 1, "e"},
                                   {"min", Min, 2, most::depth, "a, b"},
                                   {"max", Max, 2, most::depth, "a, b"},
                                   {"clamp", Clamp, 3, 3, "e, low, high"},
                                   {"mod", Mod, 2, 2, "a, b"},
                                   {"pow", Power, 2, 2, "a, b"},
                                   {"atan2", Operation::Elementary, 2, 2, "y, x", int(Elementary::Atan2)},
                                   {"ln", Operation::Elementary, 1, 1, "e", int(Elementary::Log)},
                                   {"random", Random, 0, 0, ""},
                                   {"normal", Normal, 0, 0, ""},
                                   {"at", At, 3, 4, "e, right, down"},
                                   {"ddx", Derivative, 1, 1, "e", 0},
                                   {"ddy", Derivative, 1, 1, "e", 1},
                                   {"ddz", Derivative, 1, 1, "e", 2},
                                   {"laplace", Laplace, 1, 1, "e"},
                                   {"diffuse", Diffuse, 2, 2, "D, e"},
                                   {"advect", Advect, 3, 4, "e, vx, vy"},
                                   {"convolve", Convolve, 3, 3, "e, R, weight"}};
        for (int index = 0; index < static_cast<int>(Elementary::Atan2); ++index) {
            list.push_back({elementaryNames[index], Operation::Elementary, 1, 1, "e", index});
        }
        return list;
    }();
    return all;
}

std::string insteadOf(std::string_view name, std::span<const std::string> known) {
    static const std::map<std::string_view, std::string_view> idioms{
        {"dx", "spacing"},
        {"dy", "spacing"},
        {"dz", "spacing"},
        {"width", "Lx"},
        {"height", "Ly"},
        {"time", "t"},
        {"e", "exp(1), and exp(a) for e^a"},
        {"r", "it in the weight of convolve itself, if it is that distance"},
        {"sign", "(e > 0) - (e < 0)"},
        {"log10", "log(e) / log(10)"},
        {"log2", "log(e) / log(2)"},
        {"heaviside", "(e > 0)"},
        {"step", "(e > 0)"},
        {"round", "floor(e + 0.5)"},
        {"ceil", "-floor(-e)"},
        {"lap", "laplace(e)"},
        {"del2", "laplace(e)"},
        {"grad", "ddx(e) and ddy(e)"},
        {"div", "ddx(a) + ddy(b)"},
        {"rand", "random()"},
        {"randn", "normal()"},
        {"where", "if(c, a, b)"},
        {"clip", "clamp(e, low, high)"}};
    const auto idiom = idioms.find(name.starts_with("Δ") ? "lap" : name);
    return idiom == idioms.end() ? fmt::format("the nearest is \"{}\"", nearestWord(name, known))
                                 : fmt::format("write {}", idiom->second);
}

bool isKeyword(std::string_view name) {
    return name == "and" || name == "or" || name == "not" || name == "if";
}

bool isReservedWord(std::string_view name) {
    return isKeyword(name) || std::ranges::count(builtInValues, name, &BuiltInValue::name) > 0;
}

std::vector<std::string> functionNames() {
    std::vector<std::string> names;
    for (const Function& function : functions()) {
        names.emplace_back(function.name);
    }
    return names;
}

std::vector<std::string> builtInValueNames() {
    std::vector<std::string> names(builtInValues.size());
    std::ranges::transform(builtInValues, names.begin(), &BuiltInValue::name);
    return names;
}

} // namespace cellarium::equations
