#include "gui/support/theme.hpp"

#include <QApplication>
#include <QStandardPaths>
#include <gtest/gtest.h>
#include <iostream>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QStandardPaths::setTestModeEnabled(true);
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& message) {
        if (!message.startsWith("This plugin does not support")) { // Offscreen has no window manager.
            std::cerr << message.toStdString() << '\n';
        }
    });
    const QApplication application(argc, argv);
    cellarium::gui::applyTheme(cellarium::gui::Theme::Light);
    return RUN_ALL_TESTS();
}
