#pragma once

#include "base/progress.hpp"

#include <QThreadPool>
#include <functional>
#include <memory>

namespace cellarium::gui {

/// A thread for work that needs no world, and of which only the latest counts. The world runs on meanwhile.
/// Only the window's thread may call the members.
class BackgroundWork : public QObject {
public:
    /// Has an action carried out on the window's thread, unless the work has been cancelled by then.
    using Post = std::function<void(std::function<void()>)>;

    BackgroundWork() { thread_.setMaxThreadCount(1); }
    /// Cancels the work, and waits for its end.
    ~BackgroundWork() override { cancel(); }

    void cancel() { progress_->cancel(); }
    /// Cancels the work before it. It must not throw.
    void start(std::function<void(Progress&, const Post&)> work) {
        std::exchange(progress_, std::make_shared<Progress>())->cancel();
        thread_.start([this, progress = progress_, work = std::move(work)] {
            const auto post = [&](std::function<void()> action) {
                const auto unlessStale = [progress, action = std::move(action)] {
                    if (!progress->cancelled()) {
                        action();
                    }
                };
                QMetaObject::invokeMethod(this, unlessStale, Qt::QueuedConnection);
            };
            if (!progress->cancelled()) {
                work(*progress, post);
            }
        });
    }

private:
    std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
    QThreadPool thread_;
};

} // namespace cellarium::gui
