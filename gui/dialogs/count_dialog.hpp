#pragma once

#include <cellarium/big_int.hpp>

#include <QWidget>
#include <functional>

namespace cellarium::gui {

struct CountField {
    QString label;
    QString text; ///< What it shows at first.
    BigInt minimum;
};

/// Asks for numbers of steps, in any form that parseCount() reads. `accepted` is not called after Cancel.
void askCounts(QWidget* parent, const QString& title, const QString& help,
               const std::vector<CountField>& fields, const QString& acceptText,
               const std::function<void(const std::vector<BigInt>&)>& accepted);

} // namespace cellarium::gui
