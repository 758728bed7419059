#pragma once

#include "life/cells/shape.hpp"

#include <QImage>

class QPalette;

namespace cellarium::gui {

/// Only its alpha counts. Null if there are no cells. Any thread may call it.
QImage thumbnailOf(const life::Shape& cells);

/// In a square frame, which stays empty for a null thumbnail.
void drawThumbnail(QPainter& painter, const QRect& tile, const QImage& thumbnail, const QPalette& palette);

} // namespace cellarium::gui
