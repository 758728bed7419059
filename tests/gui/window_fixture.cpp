#include "window_fixture.hpp"

#include "gui/shell/files/opening.hpp"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QTest>

namespace cellarium::gui {
namespace {

void activate(QWidget& top) {
    top.activateWindow();
    QCoreApplication::processEvents();
}

void click(const QMessageBox& box, const QString& button) {
    for (QAbstractButton* candidate : box.buttons()) {
        if (candidate->text().remove('&') == button) {
            candidate->click();
            return;
        }
    }
    throw std::out_of_range("there is no button " + button.toStdString());
}

} // namespace

void WindowTest::SetUp() {
    window.start();
    window.resize(1280, 720);
    window.show();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
    session().setRunning(false);
    trigger("reset");
}

void WindowTest::waitFor(const std::function<bool()>& condition) const {
    for (const QDeadlineTimer limit(15'000);;) {
        QTest::qWait(1);
        if (const QMessageBox* box = discardsUnsavedWork ? question("unsaved-work") : nullptr) {
            click(*box, "Discard");
            activate(*workspace().window());
        } else if (condition()) {
            return;
        }
        if (limit.hasExpired()) {
            throw std::runtime_error("what the test waited for did not happen");
        }
    }
}

void WindowTest::settle() const {
    waitFor([this] { return session().settled(); });
}

void WindowTest::settleIfPaused() const {
    waitFor([this] { return session().running() || session().settled(); });
}

void WindowTest::trigger(const QString& action) const {
    find<QAction>(action).trigger();
    settleIfPaused();
}

void WindowTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    if (!window.isActiveWindow()) { // No window manager hands the focus back after a dialog.
        activate(*workspace().window());
    }
    QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    settleIfPaused();
}

void WindowTest::drag(const Position& from, const Position& to, Qt::KeyboardModifiers modifiers) const {
    const QPoint end = pointOf(to);
    QTest::mousePress(&canvas(), Qt::LeftButton, modifiers, pointOf(from));
    QTest::mouseMove(&canvas(), end);
    QTest::mouseRelease(&canvas(), Qt::LeftButton, modifiers, end);
    settleIfPaused();
}

void WindowTest::type(const QString& field, const QString& text) const {
    auto& editor = find<QLineEdit>(field);
    editor.setFocus();
    editor.selectAll();
    QTest::keyClick(&editor, Qt::Key_Delete);
    QTest::keyClicks(&editor, text);
}

void WindowTest::open(const QByteArray& text) const {
    session().setRunning(false);
    openText(workspace(), text, "test");
    settle();
    // A new workspace lays its docks out around its first readings.
    waitFor([this] { return !frame().probe.latest().empty() || !banner().isEmpty(); });
    settle();
    settle();
}

void WindowTest::chooseFile(const QString& path) const {
    auto* dialog = workspace().findChildren<QFileDialog*>().last();
    dialog->setDirectory(folder.path()); // Elsewhere, a folder of the suggested name might be selected.
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
    static_cast<QDialog*>(dialog)->accept();
    settleIfPaused();
}

QMessageBox* WindowTest::question(const QString& name) const {
    for (QWidget* shown : QApplication::topLevelWidgets()) {
        if (shown->objectName() == name && shown->isVisible() && shown->parentWidget()->window() == &window) {
            return qobject_cast<QMessageBox*>(shown);
        }
    }
    return nullptr;
}

void WindowTest::answer(const QString& name, const QString& button) const {
    waitFor([&] { return question(name) != nullptr; });
    click(*question(name), button);
    settleIfPaused();
}

void WindowTest::drop(const QString& path) const {
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(path)});
    drop(dropped, {300, 20});
}

void WindowTest::drop(const QMimeData& dropped, QPoint place) const {
    using Point = std::conditional_t<(QT_VERSION >= QT_VERSION_CHECK(6, 12, 0)), QPointF, QPoint>;
    QDragEnterEvent enter(Point{place}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QDropEvent release(place, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QApplication::sendEvent(&workspace(), &enter);
    QApplication::sendEvent(&workspace(), &release);
    settle();
}

std::unique_ptr<World> WindowTest::world() const {
    std::unique_ptr<World> copy;
    session().ask(
        {}, &workspace(),
        [](const World& present, Progress& progress) {
            return present.copyOnto({.workers = present.machine().workers}, progress);
        },
        [&](std::unique_ptr<World> snapshot) { copy = std::move(snapshot); });
    waitFor([&] { return copy != nullptr; });
    return copy;
}

BigInt WindowTest::population() const {
    return std::get<BigInt>(valueOf(frame().statistics.latest(), "population"));
}

QString WindowTest::banner() const {
    const auto& text = find<QLabel>("banner-text");
    return text.isVisible() ? text.text() : QString();
}

} // namespace cellarium::gui
