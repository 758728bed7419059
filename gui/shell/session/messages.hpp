#pragma once

#include "world/world.hpp"

#include <QObject>
#include <exception>
#include <map>

namespace cellarium::gui {

enum class Notice {
    Passing, ///< Goes away by itself.
    Result,  ///< Stays until it is dismissed, or the world is replaced.
    Problem  ///< Stays until it is dismissed.
};

/// What the user is told about one open world. The banner shows it, and so does a dialog that covers the
/// banner.
class Messages : public QObject {
    Q_OBJECT

public:
    /// Plain text. An empty one takes the last message away.
    void say(Notice notice, const QString& text) { said(notice, text); }
    /// The core's warnings, as one problem. With none, it says nothing.
    void warn(const std::vector<std::string>& warnings);
    /// What a job or the run has thrown.
    void reportFailure(const std::exception_ptr& failure);
    /// Passes on those of World::cautions() that this world has not had before. One that new settings
    /// put right is withdrawn, and may come again.
    void followCautions(const std::vector<Advice>& cautions, bool isNewWorld, bool hasNewSettings);

Q_SIGNALS:
    void said(Notice notice, const QString& text);
    void cautioned(const Advice& caution);
    void cautionWithdrawn(const QString& message);

private:
    /// By their words alone, since their numbers may change with every step.
    std::map<QString, std::string> cautionsGiven_;
};

} // namespace cellarium::gui
