#pragma once

#include <QIcon>

class QStyle;

namespace cellarium::gui {

/// The drawing data/icons/NAME.svg, at any size and in the colours of the theme of the moment.
/// A null icon if there is none of that name.
QIcon icon(const QString& name);
/// The same, with a badge in its corner if the sign is a plus or a minus.
QIcon signedIcon(const QString& name, const QString& sign);

/// A rounded square of one colour, perhaps with a letter or a sign on it.
QIcon swatchIcon(const QColor& colour, const QString& symbol = {});

/// Fusion, with our icons in place of its stock ones, so that Qt's own dialogs belong to the family.
QStyle* newStyleWithIcons();

} // namespace cellarium::gui
