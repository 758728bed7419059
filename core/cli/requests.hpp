#pragma once

#include "io/film.hpp"

#include <variant>

/// What a command line asks for, checked as far as it can be before any file is read.
namespace cellarium::cli {

struct RunRequest {
    const WorldKind* kind = nullptr;
    std::optional<std::string> file; ///< "-" is standard input.
    Assignments typed;               ///< All flags.
    Assignments settings;
    Machine machine;
    int wantedThreads = 0; ///< Where --threads was given.
    BigInt steps;
    std::optional<std::string> until; ///< A StopCondition.
    std::optional<BigInt> meanOver;   ///< In steps.
    std::optional<BigInt> every;
    std::vector<std::filesystem::path> outputs;
    std::optional<double> checkpointSeconds;
    io::PictureOptions picture;
    int framesPerSecond = io::FilmPlan::usualFramesPerSecond;
    std::optional<Position> probe;
    bool json = false;
    Warnings warnings; ///< Of options that have no effect.
};

/// One of a kind's own commands.
struct CommandRequest {
    const WorldKind* kind = nullptr;
    const WorldCommand* command = nullptr;
    std::string file;
    bool json = false;
    Assignments machineFlags;
};

/// search, census or merge, which checks its flags itself.
struct SoupRequest {
    void (*perform)(const SoupRequest&) = nullptr;
    Assignments flags;
    std::vector<std::string> files;
    bool json = false;
};

struct InfoRequest {
    bool json = false;
};

/// --help and --version.
struct TextRequest {
    std::string text;
};

using Request = std::variant<RunRequest, CommandRequest, SoupRequest, InfoRequest, TextRequest>;

/// Throws a SettingError for a wrong call, or an Error for a file in place of the command that cannot be
/// read.
Request parseArguments(int count, const char* const* arguments);

} // namespace cellarium::cli
