#pragma once

#include <QWidget>
#include <memory>

namespace cellarium::gui {

/// A chart in the theme's colours. This is the only user of Qt Charts, which is under the GPL.
class Plot : public QWidget {
public:
    struct Line {
        QColor colour;
        QList<QPointF> points; ///< In order of time.
    };

    enum class Shape {
        Lines,
        Paths, ///< Lines whose x is no time, so that they may turn back.
        Areas  ///< Each line is filled down to 0, in front of those after it.
    };

    Plot();
    ~Plot() override;

    /// The axes follow the points.
    void setLines(const std::vector<Line>& lines, Shape shape);
    [[nodiscard]] qsizetype pointCount() const;

protected:
    void changeEvent(QEvent* event) override;

private:
    void applyPalette();

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace cellarium::gui
