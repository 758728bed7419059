#include "gui/dialogs/file_dialogs.hpp"

#include "gui/support/text.hpp"

#include <QCoreApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QRegularExpression>

namespace cellarium::gui {
namespace {

QString filterFor(const QString& label, const std::vector<std::string>& endings) {
    QStringList patterns;
    for (const std::string& ending : endings) {
        patterns << '*' + qt(ending);
    }
    patterns.removeDuplicates();
    return label + " (" + patterns.join(' ') + ')';
}

/// Qt's own messages, such as "… already exists", would take a name with a tag in it for rich text.
class PlainFileDialog : public QFileDialog {
public:
    using QFileDialog::QFileDialog;

protected:
    /// Qt takes any dot for the start of an ending, and so adds none to "rain 0.2". Completing the typed name
    /// leaves the question about overwriting to Qt. A desktop's own dialog has no such field.
    void accept() override {
        auto* field = findChild<QLineEdit*>("fileNameEdit");
        if (field != nullptr && acceptMode() == AcceptSave) {
            const QFileInfo file(selectedFiles().value(0));
            const QRegularExpression ending("^[A-Za-z][A-Za-z0-9]*$");
            if (!file.isDir() && !file.suffix().isEmpty() && !file.suffix().contains(ending)) {
                field->setText(field->text() + '.' + defaultSuffix());
            }
        }
        QFileDialog::accept();
    }

    void childEvent(QChildEvent* event) override {
        if (auto* box = event->polished() ? qobject_cast<QMessageBox*>(event->child()) : nullptr) {
            box->setTextFormat(Qt::PlainText);
        }
        QFileDialog::childEvent(event);
    }
};

QFileDialog* newFileDialog(QWidget* parent, const QString& title,
                           std::function<void(const QString&)> chosen) {
    auto* dialog = new PlainFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen));
    return dialog;
}

} // namespace

void askFileToOpen(QWidget* parent, const QString& title, const std::vector<io::FileFormat>& formats,
                   std::function<void(const QString&)> chosen) {
    std::vector<std::string> endings;
    for (const io::FileFormat& format : formats) {
        std::ranges::copy(format.endings, std::back_inserter(endings));
    }
    QStringList filters{QCoreApplication::translate("FileDialog", "All files (*)")};
    if (!endings.empty()) {
        filters.prepend(
            filterFor(QCoreApplication::translate("FileDialog", "Worlds, patterns and scenarios"), endings));
    }
    QFileDialog* dialog = newFileDialog(parent, title, std::move(chosen));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->setNameFilters(filters);
    dialog->open();
}

void askFolder(QWidget* parent, const QString& title, const QString& start,
               std::function<void(const QString&)> chosen) {
    QFileDialog* dialog = newFileDialog(parent, title, std::move(chosen));
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    if (!start.isEmpty()) {
        dialog->setDirectory(start);
    }
    dialog->open();
}

QDialog* askFileToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                       const std::vector<io::FileFormat>& formats,
                       std::function<void(const QString&)> chosen) {
    QStringList filters;
    for (const io::FileFormat& format : formats) {
        filters << filterFor(qt(format.label), format.endings);
    }
    QFileDialog* dialog = newFileDialog(parent, title, std::move(chosen));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    const auto useEnding = [=](const QString& filter) {
        dialog->setDefaultSuffix(
            qt(formats[std::max<qsizetype>(filters.indexOf(filter), 0)].endings.front()));
    };
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useEnding);
    useEnding(filters.front());
    dialog->selectFile(suggestedName + qt(formats.front().endings.front()));
    dialog->open();
    return dialog;
}

std::vector<io::FileFormat> formatsFor(const WorldKind& kind, io::FileContent content) {
    std::vector<io::FileFormat> formats = io::formatsToSave(kind);
    std::erase_if(formats, [&](const io::FileFormat& format) { return format.content != content; });
    return formats;
}

void requireEnding(const std::filesystem::path& path, const WorldKind& kind, io::FileContent content) {
    QStringList endings;
    for (const io::FileFormat& format : formatsFor(kind, content)) {
        endings << qt(format.endings.front());
    }
    if (!endings.contains(qt(path.extension().string()), Qt::CaseInsensitive)) {
        const QString choices = endings.join(QCoreApplication::translate("FileDialog", " or "));
        const QString problem =
            QCoreApplication::translate("FileDialog", "Cannot write %1: the name must end in %2");
        throw SettingError(problem.arg(qt(path.filename().string()), choices).toStdString());
    }
}

QString suggestedFileName(const Session& session) {
    if (const QFileInfo file(qt(session.saveState().file().string())); file.exists()) {
        return file.dir().filePath(file.completeBaseName());
    }
    const QString title = QFileInfo(session.saveState().title()).baseName();
    return title.isEmpty() ? qt(session.kind().name) : title;
}

} // namespace cellarium::gui
