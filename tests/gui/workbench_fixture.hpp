#pragma once

#include "window_fixture.hpp"

#include "gui/life/selection.hpp"
#include "support/unbounded.hpp"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QTest>
#include <set>

namespace cellarium::gui {

/// The window with an empty, Open Life world.
class WorkbenchTest : public WindowTest {
protected:
    using Cells = std::set<std::pair<std::int64_t, std::int64_t>>;

    void SetUp() override {
        WindowTest::SetUp();
        open("x = 0, y = 0\n!");
    }

    [[nodiscard]] Cells cells() const {
        Cells found;
        asLife(*world())
            .engine()
            .copy(std::nullopt, test::unwatched())
            .forEachBlock(
                life::BlockOrder::Rows, test::unwatched(), [&](Point corner, const life::Block& block) {
                    block.forEachCell([&](int x, int y) { found.emplace(corner.x + x, corner.y + y); });
                });
        return found;
    }

    /// What the bar over the canvas says; empty if it is hidden.
    [[nodiscard]] QString barText() const {
        const auto& text = find<QLabel>("selection-text");
        return text.isVisible() ? text.text() : QString();
    }
    [[nodiscard]] bool pasteFloats() const { return find<QAction>("place").isEnabled(); }

    void click(const Position& cell, Qt::KeyboardModifiers modifiers = {}) const {
        QTest::mouseClick(&canvas(), Qt::LeftButton, modifiers, pointOf(cell));
        settle();
    }

    void paste(const QString& text) const {
        QApplication::clipboard()->setText(text);
        press(Qt::Key_V, Qt::ControlModifier);
    }
};

} // namespace cellarium::gui
