#include "gui/life/pattern_source.hpp"

#include "gui/support/resource.hpp"
#include "gui/support/text.hpp"

#include <fstream>
#include <sstream>

namespace cellarium::gui {

io::PatternRead PatternSource::read(std::size_t memoryBudget, Progress& progress) const {
    if (fileName.isEmpty() || isBuiltIn()) {
        std::istringstream input((isBuiltIn() ? resource(fileName) : text).toStdString());
        return io::readPattern(input, title.toStdString(), memoryBudget, progress);
    }
    std::ifstream input(toPath(fileName), std::ios::binary);
    if (!input) {
        const std::string cause = std::generic_category().message(errno);
        throw Error(title.toStdString() + ": " + cause);
    }
    return io::readPattern(input, title.toStdString(), memoryBudget, progress);
}

} // namespace cellarium::gui
