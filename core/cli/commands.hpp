#pragma once

#include "cli/requests.hpp"
#include "io/document.hpp"

/// Each command prints its result. It throws a SettingError for a wrong call, and any other Error for a
/// file or run that fails.
namespace cellarium::cli {

void perform(RunRequest request);
void perform(const CommandRequest& request);
inline void perform(const SoupRequest& request) {
    request.perform(request);
}
void perform(const InfoRequest& request);
void perform(const TextRequest& request);

/// Opens a file, or standard input for "-", and prints its warnings.
Document openArgument(const std::string& file, const io::OpenOptions& options);

void warn(const std::vector<std::string>& warnings);

} // namespace cellarium::cli
