#include "gui/life/pattern_source.hpp"

#include "gui/support/text.hpp"
#include "io/shipped_patterns.hpp"

#include <fstream>
#include <sstream>

namespace cellarium::gui {

QByteArray PatternSource::builtInText() const {
    return QByteArrayView(io::shippedPattern(fileName.mid(1).toStdString()).rle).toByteArray();
}

life::PatternRead PatternSource::read(const MemoryAccount& memory, Progress& progress,
                                      life::RuleSources rules) const {
    if (fileName.isEmpty() || isBuiltIn()) {
        std::istringstream input((isBuiltIn() ? builtInText() : text).toStdString());
        return life::readPattern(input, title.toStdString(), memory, progress, rules);
    }
    rules.folders.insert(rules.folders.begin(), toPath(fileName).parent_path());
    std::ifstream input(toPath(fileName), std::ios::binary);
    if (!input) {
        const std::string cause = std::generic_category().message(errno);
        throw Error(title.toStdString() + ": " + cause);
    }
    return life::readPattern(input, title.toStdString(), memory, progress, rules);
}

} // namespace cellarium::gui
