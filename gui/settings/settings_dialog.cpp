#include "gui/settings/settings_dialog.hpp"

#include "base/text.hpp"
#include "gui/settings/applying.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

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

SettingsDialog::SettingsDialog(Session& session, QWidget* parent)
    : QDialog(parent), session_(session), opened_(session.frame().settings), typed_(opened_) {
    setObjectName("settings-dialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("%1 settings").arg(qt(session.kind().label)));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 14, 12, 12);
    column->addWidget(buildPages(), 1);
    column->addWidget(buildFooter());
    apply_->setDefault(true); // Only now, when it has a dialog to be the default of.
    fill(opened_);
    turnTo(opened_.table().front());
    resize(QSize(740, std::clamp(sizeHint().height() + 40, 380, 560))
               .boundedTo(screen()->availableSize() * 0.9));

    // When a question closes together with this dialog, a window manager may leave the keyboard with neither.
    connect(this, &QDialog::finished, parent, &QWidget::activateWindow, Qt::QueuedConnection);
    // The banner that shows an error may lie behind this dialog.
    QObject::connect(&session, &Session::notify, this,
                     [this](Notice, const QString& text) { summary_->setText(text); });
}

void SettingsDialog::turnTo(const SettingSpec& spec) {
    groups_->setCurrentItem(groups_->findItems(qt(spec.group), Qt::MatchExactly).front());
    fieldOf(spec).setFocus(Qt::TabFocusReason);
}

SettingField& SettingsDialog::fieldOf(const SettingSpec& spec) const {
    return **std::ranges::find(fields_, &spec, [](const SettingField* field) { return &field->spec(); });
}

QWidget* SettingsDialog::buildPages() {
    groups_ = new QListWidget;
    groups_->setObjectName("pages");
    groups_->setAccessibleName(tr("Groups of settings"));
    groups_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* stack = new QStackedWidget;
    std::map<std::string, QFormLayout*> forms;
    for (const SettingSpec& spec : session_.kind().settings) {
        if (spec.hidden) {
            continue;
        }
        QFormLayout*& form = forms[spec.group];
        if (form == nullptr) {
            auto* page = new QScrollArea;
            page->setFrameShape(QFrame::NoFrame);
            page->setFocusPolicy(Qt::NoFocus);
            page->setWidgetResizable(true);
            page->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
            auto* content = new QWidget;
            form = new QFormLayout(content);
            form->setContentsMargins(14, 2, 8, 2);
            form->setHorizontalSpacing(16);
            form->setVerticalSpacing(12);
            page->setWidget(content);
            stack->addWidget(page);
            groups_->addItem(qt(spec.group));
        }
        SettingField* field = fields_.emplace_back(new SettingField(spec));
        QObject::connect(field, &SettingField::edited, this, [this, field] {
            followPreset(*field);
            check();
        });
        QLabel* label = plainLabel(literalLabel(spec.label));
        label->setBuddy(field);
        label->setContentsMargins(0, 5, 0, 0);
        label->setAlignment(Qt::AlignTop);
        label->setMinimumWidth(96);
        form->addRow(label, field);
    }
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

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);
    buttons->button(QDialogButtonBox::RestoreDefaults)->setText(tr("Restore &defaults"));
    create_ = buttons->addButton(tr("&New world"), QDialogButtonBox::ActionRole);
    create_->setObjectName("create");
    create_->setToolTip(tr("Start afresh from these settings. Undo brings the present world back."));
    apply_ = buttons->addButton(tr("&Apply"), QDialogButtonBox::AcceptRole);
    apply_->setObjectName("apply");
    apply_->setToolTip(tr("Change the present world, and keep what is in it."));

    connect(apply_, &QPushButton::clicked, this, [this] { submit(false); });
    connect(create_, &QPushButton::clicked, this, [this] { submit(true); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this,
            [this] { fill(Settings(session_.kind().settings)); });

    auto* footer = new QWidget;
    auto* column = new QVBoxLayout(footer);
    column->setContentsMargins({});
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
        implied = session_.presets().impliedBy(field.spec(), field.text(), typed_);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): check() shows it.
    }
    for (const auto& [name, text] : implied) {
        fieldOf(opened_.spec(name)).setText(text);
    }
}

void SettingsDialog::check() {
    Assignments assignments;
    QStringList refused;
    for (SettingField* field : fields_) {
        const SettingSpec& spec = field->spec();
        const bool acts = spec.needs.setting.empty() ||
                          spec.needs.holdsFor(fieldOf(opened_.spec(spec.needs.setting)).text());
        field->setIdle(acts ? QString() : onlyWhile(spec.needs, opened_));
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
    summary_->setText(refused.empty() ? QString() : tr("Put right first: %1").arg(refused.join(", ")));
    apply_->setEnabled(refused.empty());
    create_->setEnabled(refused.empty());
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
        const double needed = session_.kind().memoryNeeded(settings);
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

void SettingsDialog::submit(bool asNewWorld) {
    const Assignments changes = runner::changesBetween(opened_, typed_);
    const bool startsRun = std::ranges::any_of(changes, [this](const auto& change) {
        const SettingSpec& spec = typed_.spec(change.first);
        return spec.startsRun && spec.needs.holdsIn(typed_);
    });
    if (asNewWorld || startsRun || !session_.hasWorld()) {
        session_.createWorld(tr("New world"), typed_);
        accept();
    } else if (changes.empty()) {
        accept();
    } else {
        apply_->setEnabled(false);
        applySettings(session_, this, tr("Settings"), changes, [this](bool succeeded) {
            apply_->setEnabled(true);
            if (succeeded) {
                accept();
            }
        });
    }
}

} // namespace cellarium::gui
