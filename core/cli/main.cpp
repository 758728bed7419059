#include "cli/commands.hpp"
#include "cli/interruption.hpp"

#include <csignal>
#include <cstdio>
#include <ios>
#include <string>

namespace {

enum class ExitStatus { Success = 0, Failure = 1, WrongCall = 2 };

int complain(const char* message, ExitStatus status) {
    std::fprintf(stderr, "cellarium-cli: %s\n", message);
    return static_cast<int>(status);
}

int performCall(int argc, char** argv) {
    using namespace cellarium;
    try {
        std::ios::sync_with_stdio(false); // Or std::cin has no buffer.
        std::visit([](const auto& request) { cli::perform(request); }, cli::parseArguments(argc, argv));
        return static_cast<int>(ExitStatus::Success);
    } catch (const SettingError& error) {
        return complain(error.what(), ExitStatus::WrongCall);
    } catch (const BudgetError& error) {
        return complain((std::string(error.what()) + "; --memory sets another").c_str(), ExitStatus::Failure);
    } catch (const std::bad_alloc&) {
        return complain("the system has run out of memory; --memory sets a budget", ExitStatus::Failure);
    } catch (const std::exception& error) {
        return complain(error.what(), ExitStatus::Failure);
    }
}

} // namespace

int main(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN); // A limit on the size of files is then an error like a full disk.
    const int status = performCall(argc, argv);
    cellarium::cli::endByHeldSignal();
    return status;
}
