#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

namespace cellarium {

/// Half of the machine's memory, in bytes. Under `ulimit -v`, half of that if it is less.
std::size_t defaultMemoryBudget();

/// Throws a LimitError unless `bytes` fit in `budget`. `what` begins its message: "This desert".
void requireMemory(double bytes, std::size_t budget, std::string_view what);

/// Zeroed, page-aligned memory straight from the system, which is taken only as it is touched.
/// From 2 MiB up it lies on huge pages where the system grants them. Throws std::bad_alloc.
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
    void touch() const;

private:
    struct Unmap {
        std::size_t bytes;
        void operator()(void* start) const;
    };
    std::unique_ptr<void, Unmap> start_;
};

} // namespace cellarium
