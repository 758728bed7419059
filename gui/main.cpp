#include "gui/all_features.hpp"
#include "gui/shell/files/recovery.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/preferences.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/theme.hpp"

#include <QApplication>
#include <QCommandLineParser>
#include <algorithm>
#include <array>
#include <iostream>
#include <span>

namespace {

/// Without one, QApplication aborts, with advice about plug-ins.
bool hasDisplay(std::span<char*> arguments) {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); }) ||
           std::ranges::any_of(arguments, [](std::string_view word) { return word.ends_with("-platform"); });
}

} // namespace

int main(int argc, char** argv) {
    using namespace cellarium::gui;

    const bool canShow = hasDisplay({argv, static_cast<std::size_t>(argc)});
    const std::unique_ptr<QCoreApplication> application =
        canShow ? std::make_unique<QApplication>(argc, argv) : std::make_unique<QCoreApplication>(argc, argv);
    QApplication::setApplicationName("Cellarium");
    QApplication::setApplicationVersion(CELLARIUM_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription(MainWindow::tr("A workbench for worlds that run on local rules."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE", MainWindow::tr("A saved world, pattern, scenario or map of heights to open."), "[FILE]");
    parser.process(*application);
    if (parser.positionalArguments().size() > 1) {
        parser.showHelp(2);
    }
    if (!canShow) {
        std::cerr << "cellarium: there is no display for the window; cellarium-cli needs none\n";
        return 1;
    }

    applyTheme(Preferences().theme());
    QApplication::setWindowIcon(icon("cellarium"));
    MainWindow window(installFeatures, {.memory = cellarium::MemoryAccount(Preferences().memoryBudget())});
    Recovery recovery(window, Recovery::usualRoot());
    window.start(parser.positionalArguments().value(0));
    window.show();
    recovery.offer();
    return QApplication::exec();
}
