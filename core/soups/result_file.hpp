#pragma once

#include "soups/search_result.hpp"

#include <filesystem>

namespace cellarium::soups {

/// One object on one line. A result without a seed or a symmetry is the census of one pattern.
std::string toJson(const SearchResult& result);
/// In the layout of Catagolue's census.
std::string toCsv(const SearchResult& result);
/// By the name's ending, .json or .csv. Throws a SettingError for another.
std::string textForFile(const SearchResult& result, const std::filesystem::path& path);
/// For people.
std::string summaryOf(const SearchResult& result);

/// Reads what toJson() has written of a search. Throws an Error that names the file and the cause.
SearchResult readResult(const std::filesystem::path& path);
SearchResult resultFromJson(std::string_view text, const std::string& source);

} // namespace cellarium::soups
