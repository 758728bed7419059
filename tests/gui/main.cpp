#include "gui/support/theme.hpp"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>
#include <gtest/gtest.h>
#include <iostream>

namespace {

/// Each test is a first start.
class ForgetPreferences : public testing::EmptyTestEventListener {
    void OnTestStart(const testing::TestInfo& /*test*/) override {
        QSettings("Cellarium", "Cellarium").clear();
    }
};

} // namespace

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
        qputenv(variable, QFile::encodeName(home.filePath(variable)));
    }
    qputenv("XDG_RUNTIME_DIR", QFile::encodeName(home.path())); // Scripts must meet no other window.
    testing::UnitTest::GetInstance()->listeners().Append(new ForgetPreferences);
    qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& message) {
        if (!message.startsWith("This plugin does not support")) { // Offscreen has no window manager.
            std::cerr << message.toStdString() << '\n';
        }
    });
    const QApplication application(argc, argv);
    cellarium::gui::applyTheme(cellarium::gui::Theme::Light);
    return RUN_ALL_TESTS();
}
