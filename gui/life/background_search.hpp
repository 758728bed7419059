#pragma once

#include "soups/search_result.hpp"

#include <mutex>
#include <thread>

namespace cellarium::gui {

/// A soup search without an end, on threads of its own, so that the world runs on meanwhile.
class BackgroundSearch {
public:
    /// Goes on from a result, which may be empty.
    BackgroundSearch(soups::SearchResult result, const Machine& machine);
    /// Stops it, and waits for that.
    ~BackgroundSearch();
    BackgroundSearch(const BackgroundSearch&) = delete;
    BackgroundSearch& operator=(const BackgroundSearch&) = delete;

    struct State {
        soups::SearchResult result;
        std::string failure; ///< Why it has ended; empty while it runs.
    };
    [[nodiscard]] State state() const;

private:
    mutable std::mutex mutex_; ///< Guards state_.
    State state_;
    Progress progress_;
    std::thread thread_;
};

} // namespace cellarium::gui
