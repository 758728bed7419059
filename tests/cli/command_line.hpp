#pragma once

#include "support/scratch_folder.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <gtest/gtest.h>
#include <iterator>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

namespace cellarium {

using Json = nlohmann::json;

inline testing::AssertionResult mentions(const std::string& text, const std::string& part) {
    return testing::AssertionResult(text.find(part) != std::string::npos)
           << "no \"" << part << "\" in: " << text;
}

/// Runs the real program, from a shell, as its users do.
class CommandLine : public testing::Test {
protected:
    struct Outcome {
        int status;
        std::string output;
        std::string errors;
    };

    CommandLine() {
        setenv("CLI_DIR", CELLARIUM_CLI_DIR, 1);
        setenv("SCRATCH", folder.path().c_str(), 1);
        setenv("CAPTURED", captured_.path().c_str(), 1);
        folder.write("r.rle", "x = 3, y = 3\nb2o$2o$bo!\n");
        folder.write("glider.rle", "#CXRLE Pos=0,0\nx = 3, y = 3\nbo$2bo$3o!\n");
    }

    [[nodiscard]] Outcome shell(const std::string& commands) const {
        const std::string script =
            R"(cd "$SCRATCH"; PATH="$CLI_DIR:$PATH"; exec <"/dev/null" >"$CAPTURED/1" 2>"$CAPTURED/2"; )";
        const int status = std::system((script + commands + "\nexit $?").c_str());
        return {WEXITSTATUS(status), captured_.read("1"), captured_.read("2")};
    }

    /// The output of a command that must succeed in silence.
    [[nodiscard]] std::string outputOf(const std::string& commands) const {
        const Outcome outcome = shell(commands);
        EXPECT_EQ(outcome.status, 0) << commands;
        EXPECT_EQ(outcome.errors, "") << commands;
        return outcome.output;
    }

    [[nodiscard]] Json json(const std::string& arguments) const {
        const std::string output = outputOf("cellarium-cli " + arguments + " --json");
        EXPECT_EQ(output.find('\n'), output.size() - 1);
        return Json::parse(output);
    }

    void expectRefusal(const std::string& arguments, int status, const std::string& message) const {
        const Outcome outcome = shell("cellarium-cli " + arguments);
        EXPECT_EQ(outcome.status, status) << arguments;
        EXPECT_EQ(outcome.output, "") << arguments;
        EXPECT_TRUE(mentions(outcome.errors, message));
    }

    /// As ncdump reads them.
    [[nodiscard]] std::vector<float> netcdfValues(const std::string& file,
                                                  const std::string& variable) const {
        std::string text = outputOf("ncdump -p 9 -v " + variable + " " + file);
        text.erase(0, text.rfind('=') + 1);
        std::ranges::replace(text, ',', ' ');
        std::istringstream numbers(text);
        return {std::istream_iterator<float>(numbers), {}};
    }

    [[nodiscard]] bool has(const std::string& program) const {
        return shell("command -v " + program).status == 0;
    }

    const test::ScratchFolder folder;

private:
    const test::ScratchFolder captured_;
};

inline const std::array<std::string, 3> everyWorld{"life", "desert", "heat"};

} // namespace cellarium
