#pragma once

#include "base/progress.hpp"

#include <cstddef>
#include <memory>

namespace cellarium {

/// Zeroed, page-aligned memory straight from the system, which is taken only as it is touched.
/// From 2 MiB up it lies on huge pages where the system grants them. Throws std::bad_alloc.
/// Its owner books it in a MemoryAccount.
class Pages {
public:
    Pages() = default;
    explicit Pages(std::size_t bytes);

    template <class T>
    [[nodiscard]] T* as() const {
        return static_cast<T*>(start_.get());
    }
    [[nodiscard]] std::size_t bytes() const { return start_ ? start_.get_deleter().bytes : 0; }
    /// Takes all of the memory now, in one call, which is far quicker than page by page.
    /// Threads may share the work, each with one of so many parts.
    void touch(std::size_t part = 0, std::size_t parts = 1) const;
    /// Throws Cancelled or std::bad_alloc.
    [[nodiscard]] Pages copy(const Progress& progress) const;

private:
    struct Unmap {
        std::size_t bytes;
        void operator()(void* start) const;
    };
    std::unique_ptr<void, Unmap> start_;
};

} // namespace cellarium
