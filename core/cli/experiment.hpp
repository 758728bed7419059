#pragma once

#include "cli/report.hpp"
#include "cli/requests.hpp"
#include "runner/series.hpp"
#include "world/stop_condition.hpp"

namespace cellarium::cli {

/// What a run is watched for: --until and --mean-over.
class Experiment {
public:
    /// Both must outlive this. Throws a SettingError for a wrong condition.
    Experiment(const RunRequest& request, const Document& document);

    /// Looks at the world if that is due, and says at which step it next is. Throws Error or Cancelled.
    BigInt look(Progress& progress);
    [[nodiscard]] bool hasAnswer() const { return hasAnswer_; }

    void addTo(Report& report);

private:
    const RunRequest& request_;
    const World& world_;
    BigInt first_;
    BigInt last_;
    std::optional<StopCondition> until_;
    bool hasAnswer_ = false;
    runner::Series recent_;
};

} // namespace cellarium::cli
