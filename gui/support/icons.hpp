#pragma once

#include <QIcon>

namespace cellarium::gui {

/// The drawing data/icons/NAME.svg, at any size and in the colours of the theme of the moment.
/// A null icon if there is none of that name.
QIcon icon(const QString& name);

/// A rounded square of one colour.
QIcon swatchIcon(const QColor& colour);

} // namespace cellarium::gui
