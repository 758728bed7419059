#pragma once

#include "gui/desert/descent_layout.hpp"

#include <QCoreApplication>
#include <QWidget>

namespace cellarium::gui {

/// The tree of descent, with time running to the right.
class DescentView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(DescentView)

public:
    /// `choose` is told of a click on a species, or beside all of them.
    explicit DescentView(std::function<void(std::optional<desert::Genome>)> choose);

    // These two do nothing unless there is a change.
    void setDescent(desert::Descent descent);
    void setChosen(std::optional<desert::Genome> chosen);
    /// Its name, kind and parent, and how it has fared. Its present share may be newer than the last census.
    [[nodiscard]] QString describe(desert::Genome genome, double presentShare = 0) const;

    [[nodiscard]] QSize sizeHint() const override { return {300, 220}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool event(QEvent* event) override;

private:
    [[nodiscard]] QRectF plot() const;
    [[nodiscard]] QPointF pointOf(const Spindle& spindle, std::size_t share, double side) const;
    /// Within a few pixels.
    [[nodiscard]] std::optional<desert::Genome> speciesAt(QPointF place) const;
    void paintSpindle(QPainter& painter, const Spindle& spindle) const;
    void paintName(QPainter& painter, const Spindle& spindle) const;

    std::function<void(std::optional<desert::Genome>)> choose_;
    desert::Descent descent_;
    std::optional<desert::Genome> chosen_;
    DescentLayout layout_;
};

} // namespace cellarium::gui
