#pragma once

#include "gui/shell/session/session.hpp"
#include "gui/support/throttle.hpp"

#include <QBoxLayout>
#include <QWidget>

namespace cellarium::gui {

/// A dock's content that follows the frames, at a rate that people can read and only while it can be seen.
class LivePanel : public QWidget {
public:
    explicit LivePanel(Session& session) : session_(session), column_(new QVBoxLayout(this)) {
        column_->setContentsMargins(10, 4, 10, 8);
        QObject::connect(&session, &Session::frameArrived, this, [this] { refreshSoon(); });
    }

    [[nodiscard]] QSize sizeHint() const override {
        // The fields of a continuous world stand in two columns, unless a model's editor needs the room.
        const int digits = !modelOf(session_.frame().settings).empty() ? 36
                           : session_.kind().continuous                ? 43
                                                                       : 34;
        return {fontMetrics().horizontalAdvance('0') * digits, 340};
    }

protected:
    virtual void refresh() = 0;
    void refreshSoon() {
        // A dock behind another's tab counts as visible; it is only moved out of sight.
        isBehind_ = visibleRegion().isEmpty();
        if (!isBehind_) {
            throttle_.request();
        }
    }
    void paintEvent(QPaintEvent* /*event*/) override {
        if (std::exchange(isBehind_, false)) {
            QTimer::singleShot(0, this, [this] { refreshSoon(); });
        }
    }

    [[nodiscard]] Session& session() const { return session_; }
    [[nodiscard]] QVBoxLayout& column() const { return *column_; }

private:
    Session& session_;
    QVBoxLayout* column_;
    bool isBehind_ = true;
    Throttle throttle_{std::chrono::milliseconds(100), [this] { refresh(); }};
};

} // namespace cellarium::gui
