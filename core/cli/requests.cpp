#include "cli/requests.hpp"

#include "base/text.hpp"
#include "cli/help_text.hpp"
#include "cli/run_flags.hpp"
#include "cli/soup_commands.hpp"
#include "io/document.hpp"
#include "io/world_kinds.hpp"

#include <CLI/CLI.hpp>
#include <deque>
#include <fmt/format.h>
#include <map>

namespace cellarium::cli {
namespace {

/// What is typed after them goes into `typed`, unchecked.
void addFlags(CLI::App& command, const std::vector<Flag>& flags, Assignments& typed) {
    for (const Flag& flag : flags) {
        if (flag.valueName.empty()) {
            const auto note = [&typed, name = flag.name] { typed.emplace_back(name, ""); };
            command.add_flag_callback("--" + flag.name, note, flag.help)->group(flag.group);
            continue;
        }
        const auto keep = [&typed, name = flag.name](const CLI::results_t& values) {
            for (const std::string& value : values) {
                typed.emplace_back(name, value);
            }
            return true;
        };
        command.add_option("--" + flag.name, CLI::callback_t(keep), flag.help)
            ->type_name(flag.valueName)
            ->group(flag.group)
            ->take_all();
    }
}

/// The command of one kind of world, and what was typed after it.
class RunCommand {
public:
    RunCommand(CLI::App& program, const WorldKind& kind)
        : kind_(kind), command_(program.add_subcommand(kind.name, kind.summary)) {
        command_->add_option("FILE", file_, fileHelp(kind));
        addFlags(*command_, runFlags(kind), typed_);
    }

    [[nodiscard]] CLI::App& command() const { return *command_; }

    void refuseRetiredFlags() const {
        for (const std::string& word : command_->remaining()) {
            if (word.starts_with("--")) {
                kind_.settings.refuseRetired(split(word, '=').front().substr(2));
            }
        }
    }

    [[nodiscard]] RunRequest request(bool json) const {
        RunRequest request = readRunFlags(kind_, typed_, file_);
        request.json = json;
        return request;
    }

private:
    const WorldKind& kind_;
    CLI::App* command_;
    std::optional<std::string> file_;
    Assignments typed_;
};

/// Names the first argument that nothing took, with the nearest flag or command.
void refuseLeftovers(const CLI::App& command) {
    std::vector<std::string> leftovers = command.remaining();
    std::erase(leftovers, "--");
    if (leftovers.empty()) {
        return;
    }
    const std::string& word = leftovers.front();
    const bool isFlag = word.size() > 1 && word.starts_with('-');
    std::vector<std::string> known;
    if (isFlag) {
        for (const CLI::Option* option : command.get_options(&CLI::Option::nonpositional)) {
            known.push_back(option->get_name());
        }
    } else {
        for (const CLI::App* other : command.get_subcommands({})) {
            known.push_back(other->get_name());
        }
    }
    if (known.empty()) {
        throw SettingError(
            fmt::format("{} is one argument too many for {}", excerpt(word), command.get_name()));
    }
    const bool takesModel = std::ranges::any_of(io::worldKinds(), [&](const WorldKind* kind) {
        return kind->name == command.get_name() && std::ranges::any_of(kind->settings, &SettingSpec::ofModel);
    });
    throw SettingError(fmt::format("there is no {} {}; the nearest is {}{}", isFlag ? "option" : "command",
                                   excerpt(word), nearestWord(word.substr(0, word.find('=')), known),
                                   takesModel ? ", and a model's parameter takes --set NAME=VALUE" : ""));
}

/// The words after the program's name, with a command before a file that stands in the place of one.
std::vector<std::string> withCommand(const CLI::App& program, std::vector<std::string> words) {
    if (words.empty() || words.front().starts_with('-') ||
        !program
             .get_subcommands([&](const CLI::App* command) { return command->get_name() == words.front(); })
             .empty()) {
        return words;
    }
    // A pipe can be read only once, so it needs its command.
    std::error_code ignored;
    const auto file = std::filesystem::status(words.front(), ignored);
    if (is_regular_file(file) || (!exists(file) && words.front().find('.') != std::string::npos)) {
        words.insert(words.begin(), io::kindInFile(words.front()).name);
    }
    return words;
}

} // namespace

Request parseArguments(int count, const char* const* arguments) {
    CLI::App program("Runs Cellarium's worlds without a window.", "cellarium-cli");
    program.formatter_fn(helpOf);
    program.option_defaults()->group("Options");
    program.allow_extras()->require_subcommand(0, 1);
    program.set_help_flag("-h,--help", "Show this help.");
    program.set_version_flag("--version", "Cellarium " CELLARIUM_VERSION, "Show the version.");

    std::deque<RunCommand> worlds; // CLI11 keeps their addresses.
    for (const WorldKind* kind : io::worldKinds()) {
        worlds.emplace_back(program, *kind);
    }
    std::string commandFile;
    Assignments typedForMachine;
    std::map<const CLI::App*, CommandRequest> ownCommands;
    for (const WorldKind* kind : io::worldKinds()) {
        for (const WorldCommand& command : kind->commands) {
            CLI::App* added = program.add_subcommand(command.name, command.summary);
            added->add_option("FILE", commandFile, "A pattern or a saved world; - is standard input.")
                ->required();
            std::vector<Flag> flags = runFlags(*kind);
            std::erase_if(flags, [](const Flag& flag) {
                return flag.name != "threads" && flag.name != "isa" && flag.name != "memory";
            });
            addFlags(*added, flags, typedForMachine);
            ownCommands[added] = {kind, &command};
        }
    }
    SoupRequest soupRequest;
    for (const SoupCommand& command : soupCommands()) {
        CLI::App* added = program.add_subcommand(command.name, command.summary);
        if (command.mostFiles > 0) {
            added->add_option("FILE", soupRequest.files, command.fileHelp)
                ->required()
                ->expected(1, command.mostFiles)
                ->allow_extra_args(command.mostFiles > 1);
        }
        addFlags(*added, command.flags, soupRequest.flags);
        added->callback([&] { soupRequest.perform = command.perform; });
    }
    CLI::App* info = program.add_subcommand("info", "Shows the version and what this machine offers.");

    bool json = false;
    for (CLI::App* command : program.get_subcommands({})) {
        command->add_flag("--json", json, "Print one JSON object on one line, in place of the summary.");
    }

    const auto words = withCommand(program, {arguments + std::min(count, 1), arguments + count});
    try {
        program.parse(std::vector(words.rbegin(), words.rend())); // CLI11 takes them from the back.
    } catch (const CLI::CallForHelp&) {
        return TextRequest{program.help()};
    } catch (const CLI::CallForVersion& version) {
        return TextRequest{version.what() + std::string("\n")};
    } catch (const CLI::ArgumentMismatch& error) {
        throw SettingError(fmt::format("{} needs one value", split(error.what(), ':').front()));
    } catch (const CLI::ParseError& error) {
        throw SettingError(error.what());
    }
    refuseLeftovers(program);
    if (program.get_subcommands().empty()) {
        throw SettingError(fmt::format("a command is needed\n\n{}", trimmed(program.help())));
    }
    for (const RunCommand& world : worlds) {
        world.refuseRetiredFlags();
    }
    refuseLeftovers(*program.get_subcommands().front());

    for (const RunCommand& world : worlds) {
        if (world.command().parsed()) {
            return world.request(json);
        }
    }
    if (soupRequest.perform != nullptr) {
        soupRequest.json = json;
        return soupRequest;
    }
    if (info->parsed()) {
        return InfoRequest{json};
    }
    const CommandRequest& own = ownCommands.at(program.get_subcommands().front());
    return CommandRequest{own.kind, own.command, commandFile, json, typedForMachine};
}

} // namespace cellarium::cli
