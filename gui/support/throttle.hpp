#pragma once

#include <QTimer>
#include <chrono>
#include <functional>
#include <utility>

namespace cellarium::gui {

/// Does something at once when asked, but then no more often than the interval. The last request is never
/// lost.
class Throttle {
public:
    Throttle(std::chrono::milliseconds interval, std::function<void()> action) : action_(std::move(action)) {
        timer_.setSingleShot(true);
        timer_.setInterval(interval);
        QObject::connect(&timer_, &QTimer::timeout, &timer_, [this] {
            if (std::exchange(waiting_, false)) {
                request();
            }
        });
    }

    void request() {
        if (timer_.isActive()) {
            waiting_ = true;
        } else {
            timer_.start();
            action_();
        }
    }

private:
    std::function<void()> action_;
    QTimer timer_;
    bool waiting_ = false;
};

} // namespace cellarium::gui
