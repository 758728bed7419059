#pragma once

#include <boost/crc.hpp>
#include <string>
#include <vector>

namespace cellarium::test {

/// A zip archive of names and contents, uncompressed.
inline std::string zipOf(const std::vector<std::pair<std::string, std::string>>& files) {
    const auto number = [](std::size_t value, int bytes) {
        return std::string(reinterpret_cast<const char*>(&value), bytes);
    };
    std::string members;
    std::string directory;
    for (const auto& [name, content] : files) {
        boost::crc_32_type crc;
        crc.process_bytes(content.data(), content.size());
        const std::string facts = number(10, 2) + number(0, 8) + number(crc.checksum(), 4) +
                                  number(content.size(), 4) + number(content.size(), 4) +
                                  number(name.size(), 4);
        directory.append("PK\1\2")
            .append(number(10, 2))
            .append(facts)
            .append(10, '\0')
            .append(number(members.size(), 4))
            .append(name);
        members.append("PK\3\4").append(facts).append(name).append(content);
    }
    return members + directory + "PK\5\6" + number(0, 4) + number(files.size(), 2) + number(files.size(), 2) +
           number(directory.size(), 4) + number(members.size(), 4) + number(0, 2);
}

} // namespace cellarium::test
