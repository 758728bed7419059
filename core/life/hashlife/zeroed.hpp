#pragma once

#include "base/pages.hpp"

#include <cstring>
#include <new>

namespace cellarium::life::memo {

/// An array of zero bytes that starts on a cache line. A large one takes memory only as it is touched.
template <class T>
class Zeroed {
public:
    Zeroed() = default;
    explicit Zeroed(std::size_t size) : size_(size) {
        if (bytes() < smallestOnPages) {
            heap_.reset(operator new(bytes(), cacheLine));
            start_ = static_cast<T*>(std::memset(heap_.get(), 0, bytes()));
            return;
        }
        pages_ = Pages(bytes());
        start_ = pages_.as<T>();
    }

    [[nodiscard]] T& operator[](std::size_t index) const { return start_[index]; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }
    /// Empty for a small one.
    [[nodiscard]] const Pages& pages() const { return pages_; }

private:
    /// Below this, clearing the bytes is cheaper than asking the system for pages.
    static constexpr std::size_t smallestOnPages = 64 << 10;
    static constexpr std::align_val_t cacheLine{64};
    struct Release {
        void operator()(void* start) const { operator delete(start, cacheLine); }
    };

    T* start_ = nullptr;
    std::size_t size_ = 0;
    Pages pages_;
    std::unique_ptr<void, Release> heap_;
};

} // namespace cellarium::life::memo
