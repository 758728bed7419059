#pragma once

#include "life/cells/shape.hpp"
#include "life/rules/rule.hpp"

#include <QImage>

class QPalette;

namespace cellarium::gui {

/// In the colours of the rule's states or, without those, a mask that takes the theme's. Null if there are no
/// cells. Any thread may call it.
QImage thumbnailOf(const life::Shape& cells, const life::Rule& rule);

/// In a square frame, which stays empty for a null thumbnail.
void drawThumbnail(QPainter& painter, const QRect& tile, const QImage& thumbnail, const QPalette& palette);

} // namespace cellarium::gui
