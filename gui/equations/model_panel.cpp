#include "gui/equations/model_panel.hpp"

#include "equations/kind.hpp"
#include "gui/equations/grid_controls.hpp"
#include "gui/equations/model_editor.hpp"
#include "gui/shell/changes.hpp"
#include "gui/shell/files/file_dialogs.hpp"
#include "gui/shell/files/opening.hpp"
#include "gui/support/help_text.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "io/output_file.hpp"

#include <QBoxLayout>
#include <QDockWidget>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPushButton>
#include <QSplitter>
#include <QTimer>
#include <QToolButton>

namespace cellarium::gui {
namespace {

using equations::modelKey;

/// The editor follows the world's model until the user types. From then on it holds a draft, which only the
/// user replaces, and which counts as unsaved work.
class ModelPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ModelPanel)

public:
    explicit ModelPanel(Workspace& workspace);

    [[nodiscard]] QSize sizeHint() const override {
        return {editor_->fontMetrics().horizontalAdvance('0') * 60, 600};
    }

private:
    void addActions(QDockWidget& dock, QBoxLayout& buttons);
    QToolButton* newReferenceButton(QSplitter& splitter);
    [[nodiscard]] OtherWork draftAsWork(QDockWidget& dock);
    void saveDraft(const Session::Completion& done);

    [[nodiscard]] bool hasDraft() const { return editor_->toPlainText().trimmed() != applied_.trimmed(); }
    void followWorld();
    void showWorldsModel();
    /// Reads the text, and shows its mistakes.
    void check();
    void showVerdict();
    /// With the parameters whose sliders have left the values in the text.
    [[nodiscard]] QString describeRunningModel() const;
    void apply(bool restarts);
    void restart(const Settings& settings, const runner::Origin& origin, const Session::Completion& done);

    Workspace& workspace_;
    Session& session_;
    ModelEditor* editor_ = new ModelEditor;
    QLabel* verdict_ = new QLabel;
    GridControls* grid_;
    QAction* edit_ = nullptr;
    QAction* revert_ = nullptr;
    QTimer typingPause_;
    TypedModel typed_;
    QString applied_;   ///< The text that the world's model came from.
    std::string model_; ///< The world's, when it was last seen.
    int changeCount_ = 0;
};

ModelPanel::ModelPanel(Workspace& workspace)
    : workspace_(workspace), session_(workspace.session()), grid_(new GridControls(session_)) {
    nameControl(*editor_, "model-text", tr("Model"));
    setFocusProxy(editor_);
    verdict_->setObjectName("model-verdict");
    verdict_->setTextFormat(Qt::RichText);
    verdict_->setWordWrap(true);
    verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Minimum);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(editor_);
    auto* buttons = new QHBoxLayout;
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 2, 8, 8);
    column->addWidget(splitter, 1);
    column->addWidget(verdict_);
    column->addLayout(buttons);
    column->addSpacing(4);
    column->addWidget(grid_);

    QDockWidget& dock = *workspace.addDock("model", tr("Model"), this, DockPlace::Left);
    addActions(dock, *buttons);
    buttons->addWidget(newReferenceButton(*splitter));
    workspace.hooks().otherWork = draftAsWork(dock);

    typingPause_.setSingleShot(true);
    typingPause_.setInterval(std::chrono::milliseconds(350));
    connect(&typingPause_, &QTimer::timeout, this, [this] { check(); });
    connect(editor_, &QTextEdit::textChanged, this, [this] {
        ++changeCount_;
        typingPause_.start();
    });
    connect(verdict_, &QLabel::linkActivated, this,
            [this](const QString& index) { editor_->goTo(typed_.mistakes.at(index.toInt())); });
    connect(&session_, &Session::settingsChanged, this, [this] { followWorld(); });
    check();
}

void ModelPanel::addActions(QDockWidget& dock, QBoxLayout& buttons) {
    workspace_.addAction(InMenu::FileNew,
                         {.name = "new-model",
                          .text = tr("New &model"),
                          .icon = "equations",
                          .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_M},
                          .help = tr("A small model to write your own over, in a new tab.")},
                         [this] {
                             Settings settings(equations::kind().settings);
                             settings.set(modelKey.name, resource(":/help/new-model.toml").toStdString());
                             openNewModel(workspace_, settings, [](Workspace& tab) {
                                 reveal(*tab.firstDock(DockPlace::Left));
                                 tab.firstDock(DockPlace::Left)->widget()->setFocus();
                             });
                         });
    edit_ = workspace_.addAction(InMenu::WorldModel,
                                 {"edit-model", tr("Edit the &model"), "equations", {Qt::CTRL | Qt::Key_M}},
                                 [this, &dock] {
                                     reveal(dock);
                                     editor_->activateWindow();
                                     editor_->setFocus();
                                 });
    QAction* keeping =
        workspace_.addAction(InMenu::WorldModel,
                             {.name = "apply-model",
                              .text = tr("&Apply the model"),
                              .keys = {Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter},
                              .help = tr("The fields keep their values, and new ones take their start.")},
                             [this] { apply(false); });
    QAction* restarting = workspace_.addAction(
        InMenu::WorldModel,
        {.name = "restart-model",
         .text = tr("Apply the model and &restart"),
         .keys = {Qt::CTRL | Qt::SHIFT | Qt::Key_Return, Qt::CTRL | Qt::SHIFT | Qt::Key_Enter},
         .help = tr("A new run, with every field at its start.")},
        [this] { apply(true); });
    revert_ = workspace_.addAction(InMenu::WorldModel,
                                   {.name = "revert-model",
                                    .text = tr("Revert to the running model"),
                                    .icon = "undo",
                                    .help = tr("Ctrl+Z in the editor brings your text back.")},
                                   [this] { showWorldsModel(); });
    for (QPushButton* button :
         {buttonFor(keeping, tr("Apply")), buttonFor(restarting, tr("Apply and restart"))}) {
        button->setFocusPolicy(Qt::TabFocus); // After a click, typing goes on.
        buttons.addWidget(button);
    }
    auto* revert = new QToolButton;
    revert->setDefaultAction(revert_);
    revert->setIconSize({20, 20});
    buttons.addWidget(revert);
    buttons.addStretch();
}

QToolButton* ModelPanel::newReferenceButton(QSplitter& splitter) {
    auto* reference = new HelpText;
    nameControl(*reference, "model-reference", tr("Reference"));
    reference->document()->setDocumentMargin(8);
    splitter.addWidget(reference);
    reference->hide();
    auto* button = new QToolButton;
    nameControl(*button, "show-reference", tr("Reference"), tr("What a model and its formulas may hold"));
    button->setText(tr("Reference"));
    button->setIcon(icon("book"));
    button->setIconSize({20, 20});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setCheckable(true);
    connect(button, &QToolButton::toggled, reference, [reference, &splitter](bool on) {
        if (reference->document()->isEmpty()) { // It is the middle of the world's page of Help.
            reference->setPage(
                QString::fromUtf8(resource(":/help/equations.html")).section("<!-- reference -->", 1, 1));
            splitter.setSizes({splitter.height() * 11 / 20, splitter.height() * 9 / 20});
        }
        reference->setVisible(on);
    });
    return button;
}

OtherWork ModelPanel::draftAsWork(QDockWidget& dock) {
    return {.saving = {tr("The model has changes that have not been applied. Save its text first?"),
                       [this] { return hasDraft(); },
                       [this](const Session::Completion& done) { saveDraft(done); }},
            .title = [this] { return tr("A model that was being typed, at change %1").arg(changeCount_); },
            .copy =
                [this] {
                    return [text = editor_->toPlainText()] {
                        return QJsonDocument(QJsonObject{{"model", text}}).toJson().toStdString();
                    };
                },
            .recover =
                [this, &dock](const std::filesystem::path& file) {
                    const QJsonValue text =
                        QJsonDocument::fromJson(resource(qt(file.string()))).object().value("model");
                    if (!text.isString()) {
                        throw Error(file.string() + " holds no model");
                    }
                    editor_->replaceText(text.toString());
                    reveal(dock);
                },
            .drop =
                [this] {
                    showWorldsModel();
                    editor_->moveCursor(QTextCursor::Start);
                }};
}

void ModelPanel::saveDraft(const Session::Completion& done) {
    const auto write = [this, done](const QString& fileName) {
        try {
            io::OutputFile file(toPath(fileName));
            file.stream() << asScenarioText(editor_->toPlainText(), grid_->values());
            file.commit();
        } catch (const Error& error) {
            session_.messages().warn({error.what()});
            done(false);
            return;
        }
        done(true);
    };
    askFileToSave(&workspace_, tr("Save the model's text"), suggestedFileName(session_),
                  formatsFor(session_.kind(), FileContent::Scenario), write, [done] { done(false); });
}

void ModelPanel::followWorld() {
    const std::string model = session_.frame().settings[modelKey];
    if (std::exchange(model_, model) == model) {
        showVerdict();
        return;
    }
    const bool isFirst = editor_->document()->isEmpty() && !editor_->document()->isUndoAvailable();
    if (isFirst) {
        editor_->beginWith(qt(model_));
        showWorldsModel();
    } else if (!hasDraft()) {
        showWorldsModel();
    } else {
        applied_ = qt(model_);
        check();
    }
}

void ModelPanel::showWorldsModel() {
    if (editor_->toPlainText().trimmed() != qt(model_).trimmed()) {
        editor_->replaceText(qt(model_));
    }
    applied_ = editor_->toPlainText();
    check();
}

void ModelPanel::check() {
    typingPause_.stop();
    typed_ = hasDraft() ? readTypedModel(editor_->toPlainText()) : TypedModel();
    editor_->markMistakes(typed_.mistakes);
    revert_->setEnabled(hasDraft());
    showVerdict();
}

QString ModelPanel::describeRunningModel() const {
    const Settings& settings = session_.frame().settings;
    QStringList moved;
    for (const SettingSpec& spec : settings.table()) {
        if (spec.ofModel && spec.type == SettingType::Real &&
            settings.value(spec.name) != spec.defaultValue) {
            moved << qt(spec.name + "\u00a0=\u00a0" + settings.text(spec.name));
        }
    }
    if (constexpr qsizetype mostNamed = 4; moved.size() > mostNamed) {
        moved = moved.mid(0, mostNamed) << QString(u'…');
    }
    return moved.empty() ? tr("The world follows this model. Change it as you like.")
                         : tr("The world follows this model, but with %1.").arg(moved.join(", "));
}

void ModelPanel::showVerdict() {
    constexpr qsizetype mostListed = 3;
    const qsizetype count = std::ssize(typed_.mistakes);
    QStringList lines;
    for (qsizetype index = 0; index < std::min(count, mostListed); ++index) {
        const Mistake& mistake = typed_.mistakes[index];
        lines << tr("<a href='%1'>Line %2</a>: %3")
                     .arg(index)
                     .arg(mistake.line)
                     .arg(mistake.cause.toHtmlEscaped());
    }
    if (count > mostListed) {
        lines << tr("And %1 more.").arg(count - mostListed);
    } else if (count == 0) {
        lines << (typed_.scenario ? tr("This is a whole scenario. Apply starts it, with its settings.")
                  : hasDraft()    ? tr("No mistakes. Ctrl+Enter applies your changes.")
                                  : describeRunningModel());
    }
    verdict_->setText(lines.join("<br>"));
    showAsProblem(*verdict_, count > 0);
}

void ModelPanel::apply(bool restarts) {
    check();
    if (!typed_.mistakes.empty()) {
        edit_->trigger();
        editor_->goTo(typed_.mistakes.front());
        return;
    }
    std::optional<Assignments> changes = grid_->takeTyped();
    if (!changes || !session_.hasWorld()) {
        return;
    }
    const QString text = editor_->toPlainText();
    const auto done = [this, text, alive = QPointer(this)](bool succeeded) {
        if (succeeded && alive) {
            applied_ = text;
            check();
        }
    };
    if (const std::optional<io::Scenario>& scenario = typed_.scenario) {
        restart(scenario->settings, {scenario->notes.name, scenario->notes},
                [this, done, alive = QPointer(this)](bool succeeded) {
                    if (succeeded && alive) {
                        editor_->moveCursor(QTextCursor::Start);
                        model_.clear(); // Its model alone then takes its place in the editor, even if that is
                                        // not new.
                    }
                    done(succeeded);
                });
        return;
    }
    if (hasDraft()) {
        changes->emplace_back(modelKey.name, text.toStdString());
    }
    if (restarts) {
        Settings settings = session_.frame().settings;
        try {
            settings.assign(*changes);
        } catch (const Error& error) {
            session_.messages().warn({error.what()});
            return;
        }
        restart(settings, {session_.frame().origin->title, session_.frame().notes()}, done);
    } else if (!changes->empty()) {
        applySettings(session_, &workspace_, tr("Model"), *changes, done);
    }
}

void ModelPanel::restart(const Settings& settings, const runner::Origin& origin,
                         const Session::Completion& done) {
    session_.standStill();
    session_.messages().say(Notice::Passing, {});
    createWorld(workspace_, tr("Restart"), settings, origin,
                [this, done, alive = QPointer(this)](bool succeeded) {
                    done(succeeded);
                    if (succeeded && alive && workspace_.isVisible()) {
                        session_.hold(true);
                        session_.setRunning(true);
                        session_.releaseUnlessCautioned({});
                    }
                });
}

} // namespace

void addModelPanel(Workspace& workspace) {
    new ModelPanel(workspace);
}

} // namespace cellarium::gui
