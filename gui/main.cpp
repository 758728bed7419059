#include "gui/all_features.hpp"
#include "gui/shell/files/recovery.hpp"
#include "gui/shell/main_window.hpp"
#include "gui/shell/preferences.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/theme.hpp"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv) {
    using namespace cellarium::gui;

    const QApplication application(argc, argv);
    QApplication::setApplicationName("Cellarium");
    QApplication::setApplicationVersion(CELLARIUM_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription(MainWindow::tr("A workbench for worlds that run on local rules."));
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE", MainWindow::tr("A saved world, pattern, scenario or map of heights to open."), "[FILE]");
    parser.process(application);
    if (parser.positionalArguments().size() > 1) {
        parser.showHelp(2);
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
