#pragma once

#include "gui/shell/session/session.hpp"

#include <QCoreApplication>
#include <QWidget>

class QLineEdit;

namespace cellarium::gui {

/// The settings that a paper gives beside its equations: the size, spacing, dt, method and edges. Each
/// applies as soon as it is chosen, or its field is left.
class GridControls : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(GridControls)

public:
    explicit GridControls(Session& session);

    /// What is typed in a field that has not been left yet, for the caller to apply. Empty if that is no
    /// valid value, which the user is told.
    [[nodiscard]] std::optional<Assignments> takeTyped();
    /// The world's values of these settings.
    [[nodiscard]] Assignments values() const;

private:
    QWidget* newField(const std::string& name, int digits);
    QWidget* newList(const std::string& name);
    void apply(const std::string& name, const Assignments& changes);
    void follow();

    Session& session_;
    std::map<std::string, QWidget*> controls_; ///< By setting.
};

} // namespace cellarium::gui
