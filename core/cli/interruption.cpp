#include "cli/interruption.hpp"

#include <csignal>

namespace cellarium::cli {
namespace {

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): a signal handler can reach nothing else.
std::atomic<Progress*> watched = nullptr;
std::atomic<int> received = 0;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

void cancelWatched(int signal) {
    received = signal;
    watched.load()->cancel();
}

/// A signal that the shell told the program to ignore stays ignored.
void handleWith(void (*handler)(int)) {
    for (const int signal : {SIGINT, SIGTERM}) {
        struct sigaction action{};
        if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = handler;
            action.sa_flags = SA_RESTART;
            sigaction(signal, &action, nullptr);
        }
    }
}

} // namespace

Interruption::Interruption(Progress& progress) {
    watched = &progress;
    handleWith(cancelWatched);
}

Interruption::~Interruption() {
    handleWith(SIG_DFL);
    if (received != 0) {
        std::raise(received);
    }
}

} // namespace cellarium::cli
