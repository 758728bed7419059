#pragma once

#include <QTextBrowser>

namespace cellarium::gui {

/// Shows HTML like that of data/help, in the colours of the theme of the moment.
class HelpText : public QTextBrowser {
public:
    void setPage(const QString& html);

protected:
    void changeEvent(QEvent* event) override;

private:
    QString html_;
};

} // namespace cellarium::gui
