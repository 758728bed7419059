#pragma once

#include "world/reading.hpp"

#include <memory>

namespace cellarium::runner {

/// Readings over time, for plots, in bounded memory. Copies share their samples and may cross threads.
class Series {
public:
    enum class WhenFull {
        Thin,      ///< Keeps the whole run, at half the density.
        DropOldest ///< Keeps the recent past, in full.
    };
    struct Sample {
        BigInt step;
        std::vector<ReadingValue> values; ///< In the order of latest().
    };

    Series(std::size_t capacity, WhenFull whenFull) : capacity_(capacity), whenFull_(whenFull) {}

    /// Replaces any samples from this step on: the world has been edited or has gone back. Where other
    /// readings
    /// come than before, those that remain keep their history, and new ones have none in the earlier samples.
    void add(const BigInt& step, Readings readings);
    void clear() { *this = Series(capacity_, whenFull_); }

    /// The numbers among the samples, as the table that docs/formats.md describes.
    [[nodiscard]] std::string text() const;
    /// Takes the samples of such a table in place of its own, for a world that has these readings. It skips
    /// what it cannot read: a plot is not worth refusing a world for.
    void read(std::string_view table, const Readings& readings);

    /// In order of step. The last is always the latest.
    [[nodiscard]] const std::vector<std::shared_ptr<const Sample>>& samples() const { return samples_; }
    [[nodiscard]] const Readings& latest() const { return latest_; }

private:
    void rearrangeFor(const Readings& readings);
    void makeRoom();

    std::size_t capacity_;
    WhenFull whenFull_;
    Readings latest_;
    std::vector<std::shared_ptr<const Sample>> samples_;
    BigInt spacing_; ///< In steps. The last sample gives way to the next until it is this far on.
};

} // namespace cellarium::runner
