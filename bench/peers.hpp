#pragma once

#include <cellarium/big_int.hpp>

#include <cmath>
#include <filesystem>
#include <string>

/// The other Life programs that are timed: every version of bgolly on the path, and lifelib if Python can
/// import it.
namespace cellarium::bench {

struct PeerRun {
    std::string peer;          ///< With its version and algorithm: "Golly 3.3 HashLife".
    double seconds = INFINITY; ///< Of stepping alone.
    double wholeSeconds = 0;   ///< Of the whole process.
    double bytes = 0;          ///< Its peak; 0 if that was not seen.
    BigInt population;
};

/// One line for the head of a report: the peers' versions, and those that were not found.
std::string describePeers();

/// The fastest version of bgolly on a file, by its best of a few runs. `options` are more flags. For no
/// generations, it goes by the whole process. Throws Skipped where there is none.
PeerRun fastestGolly(const std::filesystem::path& file, const BigInt& generations,
                     const std::string& algorithm, const std::string& options = "");

/// The fastest of `golly`, which has run an Open pattern, of Golly's other algorithm for two states, and of
/// lifelib's HashLife and StreamLife. Throws an Error if that one's population differs.
PeerRun fastestPeer(const std::filesystem::path& file, const BigInt& generations, const PeerRun& golly);

} // namespace cellarium::bench
