#include "gui/shell/files/file_dialogs.hpp"

#include "gui/support/dialogs.hpp"
#include "gui/support/text.hpp"

#include <QCoreApplication>
#include <QFileDialog>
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

/// What askFileToSave was called with.
struct SaveQuestion {
    Q_DECLARE_TR_FUNCTIONS(FileDialog)

public:
    QWidget* parent;
    QString title;
    std::vector<FileFormat> formats;
    std::function<void(const QString&)> chosen;
    std::function<void()> cancelled;

    /// A desktop's own dialog knows nothing of endings, and asks only about the name as it is typed. So the
    /// ending is added here, for every dialog alike. The suggestion has none, or it would outweigh the chosen
    /// format.
    void ask(const QString& suggestion, qsizetype format) const {
        QStringList filters;
        for (const FileFormat& each : formats) {
            filters << filterFor(qt(each.label), each.endings);
        }
        QFileDialog* dialog = newFileDialog(parent, title, [](const QString&) {});
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setNameFilters(filters);
        dialog->selectNameFilter(filters[format]);
        dialog->selectFile(suggestion);
        QObject::connect(
            dialog, &QFileDialog::fileSelected, parent, [*this, dialog, filters](const QString& typed) {
                complete(typed, std::max<qsizetype>(filters.indexOf(dialog->selectedNameFilter()), 0));
            });
        QObject::connect(dialog, &QDialog::rejected, parent, cancelled);
        dialog->open();
    }

    void complete(const QString& typed, qsizetype format) const {
        // Not every dot begins an ending: "rain 0.2".
        if (QFileInfo(typed).suffix().contains(QRegularExpression("^[A-Za-z][A-Za-z0-9]*$"))) {
            chosen(typed);
            return;
        }
        const QFileInfo file(typed + qt(formats[format].endings.front()));
        if (!file.exists()) {
            chosen(file.filePath());
            return;
        }
        askQuestion(parent, "replace-file", title,
                    tr("“%1” already exists. Replace it?").arg(file.fileName()),
                    {{tr("Choose another &name"), QMessageBox::ActionRole,
                      [*this, typed, format] { ask(typed, format); }},
                     {tr("&Replace"), QMessageBox::DestructiveRole, std::bind_front(chosen, file.filePath())},
                     cancelAnswer(cancelled)});
    }
};

} // namespace

void askFileToOpen(QWidget* parent, const QString& title, const std::vector<FileFormat>& formats,
                   std::function<void(const QString&)> chosen) {
    std::vector<std::string> endings;
    for (const FileFormat& format : formats) {
        std::ranges::copy(format.endings, std::back_inserter(endings));
    }
    QStringList filters{QCoreApplication::translate("FileDialog", "All files (*)")};
    if (!endings.empty()) {
        const QString several =
            QCoreApplication::translate("FileDialog", "Worlds, patterns, scenarios and maps");
        filters.prepend(filterFor(formats.size() == 1 ? qt(formats.front().label) : several, endings));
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

void askFileToSave(QWidget* parent, const QString& title, const QString& suggestedName,
                   const std::vector<FileFormat>& formats, std::function<void(const QString&)> chosen,
                   std::function<void()> cancelled) {
    SaveQuestion{parent, title, formats, std::move(chosen), std::move(cancelled)}.ask(suggestedName, 0);
}

std::vector<FileFormat> formatsFor(const WorldKind& kind, FileContent content) {
    std::vector<FileFormat> formats = io::formatsToSave(kind);
    std::erase_if(formats, [&](const FileFormat& format) { return format.content != content; });
    return formats;
}

void requireEnding(const std::filesystem::path& path, const WorldKind& kind, FileContent content) {
    QStringList endings;
    bool fits = false;
    for (const FileFormat& format : formatsFor(kind, content)) {
        endings << qt(format.endings.front());
        fits = fits || !io::endingOf(path, format).empty();
    }
    if (!fits) {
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
    // A name that the user has just given says more than that of the file or the soup that it came from.
    const runner::Frame& frame = session.frame();
    const bool isRenamed =
        frame.origin && !frame.notes().name.empty() && frame.notes().name != frame.origin->notes.name;
    const QString title = isRenamed ? qt(frame.notes().name).replace('/', '-').replace('.', '-')
                                    : QFileInfo(session.saveState().title()).baseName();
    return title.isEmpty() ? qt(session.kind().name) : title;
}

} // namespace cellarium::gui
