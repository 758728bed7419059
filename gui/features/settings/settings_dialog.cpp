#include "gui/features/settings/settings_dialog.hpp"

#include "base/text.hpp"
#include "gui/shell/changes.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QShortcut>
#include <QStackedWidget>

namespace cellarium::gui {

Assignments PresetMemory::impliedBy(const SettingSpec& spec, const std::string& text,
                                    const Settings& current) {
    if (spec.type != SettingType::Choice || text == current.text(spec.name)) {
        return spec.impliedBy(text);
    }
    Assignments leaving = current.chosen(spec.name).implies;
    for (auto& [name, value] : leaving) {
        value = current.text(name);
    }
    left_[{spec.name, current.text(spec.name)}] = std::move(leaving);
    const auto known = left_.find({spec.name, text});
    return known == left_.end() ? spec.impliedBy(text) : known->second;
}

SettingsDialog::SettingsDialog(Workspace& workspace, PresetMemory& presets)
    : QDialog(&workspace),
      workspace_(workspace),
      session_(workspace.session()),
      presets_(presets),
      rows_(session_.frame().settings),
      opened_(rows_),
      typed_(opened_),
      notes_(new QStackedWidget) {
    setObjectName("settings-dialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("%1 settings").arg(qt(session_.kind().label)));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 14, 12, 12);
    if (const auto& newPreview = workspace.hooks().newSettingsPreview) {
        column->addWidget(preview_ = newPreview());
    }
    column->addWidget(buildPages(), 1);
    column->addWidget(buildFooter());
    buttons_.front()->setDefault(true); // This has no effect until the button is in the dialog.
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* focused) {
        for (SettingField* field : fields_) {
            if (field->isAncestorOf(focused)) {
                notes_->setCurrentWidget(&field->note());
            }
        }
    });
    fill(opened_);
    if (!hasOnePage()) {
        groups_->setCurrentRow(0);
    }
    fields_.front()->setFocus(Qt::TabFocusReason);
    notes_->setCurrentWidget(&fields_.front()->note());
    // A run may come to an edit that brings another model, whose parameters these fields are not.
    connect(&session_, &Session::kindChanged, this, [this] {
        if (modelOf(session_.frame().settings) != modelOf(rows_)) {
            reject();
        }
    });
    placeBeside(*workspace.window());

    // When a question closes together with this dialog, a window manager may leave the keyboard with neither.
    connect(this, &QDialog::finished, &workspace, &QWidget::activateWindow, Qt::QueuedConnection);
    // The banner that shows an error may lie behind this dialog.
    QObject::connect(&session_.messages(), &Messages::said, this, [this](Notice, const QString& text) {
        if (!text.isEmpty()) {
            auto& note = *static_cast<QLabel*>(notes_->currentWidget());
            note.setText(text);
            showAsProblem(note, true);
        }
    });
}

bool SettingsDialog::hasOnePage() const {
    constexpr std::size_t mostOnOnePage = 20;
    return rows_.table().size() <= mostOnOnePage;
}

void SettingsDialog::placeBeside(const QWidget& window) {
    const QRect room = window.geometry().intersected(screen()->availableGeometry());
    const QSize wanted =
        hasOnePage() ? QSize(fontMetrics().horizontalAdvance('0') * 56, 780) : QSize(580, 500);
    resize(wanted.expandedTo(minimumSizeHint()).boundedTo(room.size() - QSize(0, 50)));
    if (hasOnePage()) { // Over the panels, so that Apply can be seen to act.
        move(room.right() - width() - 8, room.top() + 10);
    }
}

bool SettingsDialog::eventFilter(QObject* field, QEvent* event) {
    // A problem that is being typed stays in sight.
    const auto isTypedWrongly = [](const SettingField* each) {
        return each->hasProblem() && each->hasFocus();
    };
    if (event->type() == QEvent::Enter && std::ranges::none_of(fields_, isTypedWrongly)) {
        notes_->setCurrentWidget(&static_cast<SettingField*>(field)->note());
    }
    return false;
}

SettingField& SettingsDialog::fieldOf(const SettingSpec& spec) const {
    return **std::ranges::find(fields_, spec.name,
                               [](const SettingField* field) { return field->spec().name; });
}

void SettingsDialog::addField(const SettingSpec& spec, QFormLayout& form) {
    SettingField* field = fields_.emplace_back(new SettingField(spec));
    QObject::connect(field, &SettingField::edited, this, [this, field] {
        followPreset(*field);
        check();
    });
    field->installEventFilter(this);
    notes_->addWidget(&field->note());
    QLabel* label = plainLabel(literalLabel(spec.label));
    label->setBuddy(field);
    label->setMinimumWidth(96);
    form.addRow(label, field);
    labels_[field] = label;
}

QWidget* SettingsDialog::buildPages() {

    for (const SettingSpec& spec : rows_.table()) {
        if (!spec.hidden) {
            groupNames_ << qt(spec.group);
        }
    }
    groupNames_.removeDuplicates();
    auto* stack = new QStackedWidget;
    QFormLayout* form = nullptr;
    for (const QString& group : groupNames_) {
        if (form == nullptr || !hasOnePage()) {
            auto* page = new QScrollArea;
            page->setFrameShape(QFrame::NoFrame);
            page->setFocusPolicy(Qt::NoFocus);
            page->setWidgetResizable(true);
            page->setWidget(new QWidget);
            form = new QFormLayout(page->widget());
            form->setContentsMargins(hasOnePage() ? 2 : 14, 2, 8, 2);
            form->setHorizontalSpacing(12);
            form->setVerticalSpacing(hasOnePage() ? 4 : 8);
            stack->addWidget(page);
        }
        if (hasOnePage()) {
            QLabel* heading = headingLabel(group);
            heading->setContentsMargins(0, 4, 0, 0);
            form->addRow(heading);
        }
        for (const SettingSpec& spec : rows_.table()) {
            if (!spec.hidden && qt(spec.group) == group) {
                addField(spec, *form);
            }
        }
    }
    if (hasOnePage()) {
        return stack;
    }
    groups_ = new QListWidget;
    nameControl(*groups_, "pages", tr("Groups of settings"));
    groups_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    groups_->addItems(groupNames_);
    connect(groups_, &QListWidget::currentRowChanged, stack, &QStackedWidget::setCurrentIndex);
    for (const auto& [key, by] : {std::pair{Qt::Key_PageDown, 1}, {Qt::Key_PageUp, -1}}) {
        connect(new QShortcut(Qt::CTRL | key, this), &QShortcut::activated, this, [this, turn = by] {
            groups_->setCurrentRow((groups_->currentRow() + turn + groups_->count()) % groups_->count());
            groups_->setFocus();
        });
    }
    groups_->setFixedWidth(std::max(130, groups_->sizeHintForColumn(0) + 30));

    auto* pages = new QWidget;
    auto* row = new QHBoxLayout(pages);
    row->setContentsMargins({});
    row->addWidget(groups_);
    row->addWidget(stack, 1);
    return pages;
}

QWidget* SettingsDialog::buildFooter() {
    summary_ = noteLabel();
    summary_->setObjectName("summary");
    showAsProblem(*summary_, true);

    summary_->setAlignment(Qt::AlignTop);
    summary_->setFixedHeight(summary_->fontMetrics().lineSpacing());
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    notes_->setFixedHeight(3 * summary_->fontMetrics().lineSpacing() + 2);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);
    buttons->button(QDialogButtonBox::RestoreDefaults)->setText(tr("&Defaults"));
    const auto add = [&](const char* name, const QString& text, QDialogButtonBox::ButtonRole role,
                         Button which, const QString& help) {
        QPushButton* button = buttons_.emplace_back(buttons->addButton(text, role));
        button->setObjectName(name);
        button->setToolTip(help);
        connect(button, &QPushButton::clicked, this, [this, which] { submit(which); });
    };
    add("ok", tr("OK"), QDialogButtonBox::AcceptRole, Button::Ok, tr("Apply, and close this dialog."));
    add("apply", tr("&Apply"), QDialogButtonBox::ApplyRole, Button::Apply,
        tr("Change the present world, and keep what is in it."));
    add("create", tr("&New world"), QDialogButtonBox::ResetRole, Button::NewWorld,
        tr("Start afresh from these settings. Undo brings the present world back."));
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this,
            [this] { fill(Settings(rows_.table())); });

    auto* footer = new QWidget;
    auto* column = new QVBoxLayout(footer);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(notes_);
    column->addWidget(summary_);
    column->addWidget(buttons);
    return footer;
}

void SettingsDialog::fill(const Settings& settings) {
    for (SettingField* field : fields_) {
        field->setText(settings.text(field->spec().name));
    }
    check();
}

void SettingsDialog::followPreset(const SettingField& field) {
    Assignments implied;
    try {
        implied = presets_.impliedBy(field.spec(), field.text(), typed_);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): check() shows it.
    }
    for (const auto& [name, text] : implied) {
        fieldOf(opened_.spec(name)).setText(text);
    }
}

QString SettingsDialog::whyIdle(const SettingSpec& spec) const {
    const auto textOf = [this](const std::string& name) { return fieldOf(opened_.spec(name)).text(); };
    if (QString reason = workspace_.hooks().whyIdle(spec.name, textOf); !reason.isEmpty()) {
        return reason;
    }
    return spec.needs.setting.empty() || spec.needs.holdsFor(textOf(spec.needs.setting)) ||
                   !workspace_.hooks().whyIdle(spec.needs.setting, textOf).isEmpty()
               ? QString()
               : onlyWhile(spec.needs, opened_);
}

void SettingsDialog::check() {
    Assignments assignments;
    QStringList refused;
    for (SettingField* field : fields_) {
        const SettingSpec& spec = field->spec();
        field->setIdle(whyIdle(spec));
        try {
            assignments.emplace_back(spec.name, toText(spec.parse(field->text())));
            field->setProblem({});
        } catch (const Error& error) {
            const bool isText = spec.type == SettingType::Text || spec.type == SettingType::Table;
            const QString mustBe = tr("Must be %1.").arg(qt(spec.allowed()));
            if (spec.isSize) {
                assignments.emplace_back(spec.name, toText(spec.defaultValue));
                field->setProblem(mustBe + ' ' +
                                  tr("The default, %1, will be used.").arg(qt(toText(spec.defaultValue))));
            } else {
                field->setProblem(isText ? capitalised(qt(error.what())) : mustBe);
                refused << qt(spec.group + " ▸ " + spec.label);
            }
        }
    }
    typed_ = opened_;
    typed_.assign(assignments);
    fitSizesToMemory(typed_);
    QStringList defaulted;
    for (const auto& [field, label] : labels_) {
        label->setForegroundRole(field->hasProblem() ? role::problem
                                 : field->isIdle()   ? role::muted
                                                     : QPalette::WindowText);
        if (field->hasProblem()) {
            defaulted
                << tr("%1 will be %2.").arg(qt(field->spec().label), qt(typed_.text(field->spec().name)));
        }
    }
    defaulted.sort();
    summary_->setText(refused.empty() ? defaulted.join(' ')
                                      : tr("Put right first: %1").arg(refused.join(", ")));
    for (QPushButton* button : buttons_) {
        button->setEnabled(refused.empty());
    }
    if (preview_ != nullptr) {
        preview_->showSettings(typed_);
    }
}

void SettingsDialog::fitSizesToMemory(Settings& settings) const {
    // Sizes that have been changed give way, the largest first, until the world fits.
    const auto sizeIn = [&](const SettingField* field) {
        return settings[SettingKey<std::int64_t>{field->spec().name.c_str()}];
    };
    std::vector<SettingField*> sizes;
    std::ranges::copy_if(fields_, std::back_inserter(sizes), [&](const SettingField* field) {
        const SettingSpec& spec = field->spec();
        return spec.isSize && sizeIn(field) > std::get<std::int64_t>(spec.defaultValue) &&
               settings.value(spec.name) != opened_.value(spec.name);
    });
    std::ranges::stable_sort(sizes, std::greater(), sizeIn);
    const auto budget = static_cast<double>(session_.machine().memory.budget());
    for (SettingField* field : sizes) {
        const double needed = kindOf(settings).memoryNeeded(settings);
        if (needed <= budget) {
            return;
        }
        const SettingSpec& spec = field->spec();
        settings.set(spec.name, toText(spec.defaultValue));
        field->setProblem(
            tr("Too large: the world would need %1, and there is room for %2. It must be %3 that fits. "
               "The default, %4, will be used.")
                .arg(qt(byteSize(needed)), qt(byteSize(budget)), qt(spec.allowed()),
                     qt(toText(spec.defaultValue))));
    }
}

void SettingsDialog::submit(Button button) {
    const Assignments changes = runner::changesBetween(opened_, typed_);
    const bool startsRun = std::ranges::any_of(changes, [this](const auto& change) {
        const SettingSpec& spec = typed_.spec(change.first);
        return spec.startsRun && spec.needs.holdsIn(typed_);
    });
    if (button == Button::NewWorld || startsRun || !session_.hasWorld()) {
        createWorld(workspace_, tr("New world"), typed_);
        accept(); // There may be a question about unsaved work.
    } else if (changes.empty()) {
        finish(button, true);
    } else {
        for (QPushButton* each : buttons_) {
            each->setEnabled(false);
        }
        applySettings(session_, this, tr("Settings"), changes,
                      [this, button](bool succeeded) { finish(button, succeeded); });
    }
}

void SettingsDialog::finish(Button button, bool succeeded) {
    for (QPushButton* each : buttons_) {
        each->setEnabled(true);
    }
    if (succeeded && button != Button::Apply) {
        accept();
    } else if (succeeded) { // The world may have taken other values than were typed.
        session_.ask(
            tr("Settings"), this, [](const World& world, Progress&) { return world.settings(); },
            [this](const Settings& settings) { fill(opened_ = settings); });
    }
}

} // namespace cellarium::gui
