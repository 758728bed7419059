#pragma once

#include "cli/requests.hpp"
#include "io/document.hpp"
#include "io/time_series.hpp"
#include "run/run.hpp"

namespace cellarium::cli {

/// The files that a run writes. One that fails never costs the others: its error waits in rethrowFailure().
class Outputs {
public:
    /// Starts the recordings. The request and the document must outlive this.
    Outputs(const RunRequest& request, const Document& document);

    /// Has the run take the samples and the checkpoints. A recording that fails cancels it.
    void attachTo(run::Run& run);
    /// Writes the saved worlds first, as all else can be made from them.
    void finish();

    [[nodiscard]] bool failed() const { return failure_ != nullptr; }
    void rethrowFailure() const;

private:
    struct Recording {
        std::filesystem::path path;
        std::unique_ptr<io::TimeSeries> series; ///< Null once it has failed.
        BigInt interval;
    };

    [[nodiscard]] BigInt intervalFor(const FileFormat& format) const;
    void addFilm(const std::filesystem::path& path, const BigInt& every);
    void sample(Recording& recording, Progress& progress);
    /// Brings the recordings and the saved worlds up to date. A failure is only a warning, as the next try
    /// may succeed.
    void checkpoint(Progress& progress) const;
    void finishRecording(const Recording& recording);
    /// Calls `write` so that a second signal cancels it.
    void writeAtTheEnd(const std::filesystem::path& path, FunctionRef<Warnings(Progress&)> write);
    /// False if it failed.
    bool attempt(FunctionRef<void()> write);

    const RunRequest& request_;
    const Document& document_;
    std::vector<std::filesystem::path> savedWorlds_;
    std::vector<Recording> recordings_;
    std::vector<std::filesystem::path> otherFiles_;
    std::exception_ptr failure_;
};

} // namespace cellarium::cli
