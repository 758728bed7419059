#include "reference/shell.hpp"

#include <cstdio>
#include <memory>

namespace cellarium::reference {

std::string outputOf(const std::string& command) {
    const std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen(command.c_str(), "r"), pclose);
    std::string output;
    for (int letter = 0; pipe && (letter = std::fgetc(pipe.get())) != EOF;) {
        output += static_cast<char>(letter);
    }
    return output;
}

std::string shellWord(std::string_view text) {
    std::string word = "'";
    for (const char letter : text) {
        word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return word + "'";
}

} // namespace cellarium::reference
