#pragma once

#include <cellarium/chronicle.hpp>

#include <QColor>
#include <map>

namespace cellarium::gui {

/// By its kind, for marks and lists. All stand out in both themes.
inline QColor colourOfEntry(const ChronicleEntry& entry) {
    static const std::map<std::string_view, QRgb> colours{{"drought", 0xe08a1e},    {"dieback", 0xe08a1e},
                                                          {"extinction", 0xd9463e}, {"ruler", 0x9a6fd6},
                                                          {"spill", 0x2b8fdd},      {"first", 0x17a9a0}};
    const auto found = colours.find(entry.kind);
    return found == colours.end() ? 0x4ba446 : found->second;
}

} // namespace cellarium::gui
