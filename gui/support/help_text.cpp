#include "gui/support/help_text.hpp"

#include "gui/support/theme.hpp"

#include <QApplication>
#include <QEvent>

namespace cellarium::gui {
namespace {

/// %1 is the colour of lesser text, and %2 that behind a key's name.
constexpr auto helpStyle = R"(
    h1 { font-size: x-large; margin-bottom: 0; }
    h2 { font-size: large; margin-top: 18px; margin-bottom: 4px; }
    p, li { line-height: 115%; margin-top: 6px; margin-bottom: 0; }
    ol, ul { margin-top: 0; margin-bottom: 0; }
    table { margin-top: 4px; }
    td, th { padding: 2px 16px 2px 0; text-align: left; }
    .lead { color: %1; }
    .key { background-color: %2; })";

} // namespace

void HelpText::setPage(const QString& html) {
    html_ = html;
    const QPalette colours = QApplication::palette();
    document()->setIndentWidth(24);
    document()->setDefaultStyleSheet(
        QString(helpStyle).arg(colours.color(role::muted).name(), colours.color(QPalette::Midlight).name()));
    setHtml(html_);
}

void HelpText::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && !html_.isEmpty()) {
        setPage(html_);
    }
    QTextBrowser::changeEvent(event);
}

} // namespace cellarium::gui
