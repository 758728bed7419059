#include "cli/interruption.hpp"

#include <chrono>
#include <csignal>
#include <thread>

namespace cellarium::cli {
namespace {

using SignalClock = std::chrono::steady_clock;

/// Shared with the handler, which may run on any thread.
struct HeldSignals {
    std::atomic<int> first = 0;
    std::atomic<SignalClock::time_point> firstCameAt = SignalClock::time_point::max();
    std::atomic<int> count = 0;
    std::atomic<int> countThatCancels = 0;
    std::atomic<Progress*> watched = nullptr;
    std::atomic<int> handlersAtWork = 0;

    void cancelIfDue() const {
        if (Progress* progress = watched; progress != nullptr && count >= countThatCancels) {
            progress->cancel();
        }
    }
};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): a handler can reach nothing else.
HeldSignals held;

void holdSignal(int signal) {
    ++held.handlersAtWork;
    if (int none = 0; held.first.compare_exchange_strong(none, signal)) {
        held.firstCameAt = SignalClock::now();
        ++held.count;
    } else if (SignalClock::now() - std::chrono::seconds(1) >= held.firstCameAt.load()) {
        ++held.count;
    }
    held.cancelIfDue();
    --held.handlersAtWork;
}

} // namespace

void holdSignals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // One that the shell or nohup told the program to ignore stays ignored.
        struct sigaction action{};
        if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
            action.sa_handler = holdSignal;
            action.sa_flags = SA_RESTART;
            sigaction(signal, &action, nullptr);
        }
    }
}

bool interrupted() {
    return held.first != 0;
}

void endByHeldSignal() {
    if (interrupted()) {
        std::signal(held.first, SIG_DFL);
        std::raise(held.first);
    }
}

Interruption::Interruption(Progress& progress, At when) {
    held.countThatCancels = static_cast<int>(when);
    held.watched = &progress;
    held.cancelIfDue();
}

Interruption::~Interruption() {
    held.watched = nullptr;
    while (held.handlersAtWork != 0) { // One may still have the Progress in hand.
        std::this_thread::yield();
    }
}

} // namespace cellarium::cli
