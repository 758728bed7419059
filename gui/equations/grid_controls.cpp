#include "gui/equations/grid_controls.hpp"

#include "gui/shell/changes.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace cellarium::gui {

GridControls::GridControls(Session& session) : session_(session) {
    auto* size = new QHBoxLayout;
    size->setSpacing(3);
    for (const char* side : {"width", "height", "depth"}) {
        if (size->count() > 0) {
            size->addWidget(plainLabel(QString(u'×')));
        }
        size->addWidget(newField(side, 4), 1);
    }
    auto* steps = new QHBoxLayout;
    steps->addWidget(newField("spacing", 5), 1);
    steps->addSpacing(10);
    steps->addWidget(plainLabel("dt"));
    steps->addSpacing(6);
    steps->addWidget(newField("dt", 6), 1);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(4);
    grid->setHorizontalSpacing(8);
    grid->addWidget(plainLabel(tr("Cells")), 0, 0);
    grid->addLayout(size, 0, 1);
    grid->addWidget(plainLabel(tr("Edges")), 0, 2);
    grid->addWidget(newList("boundary"), 0, 3);
    grid->addWidget(plainLabel(tr("Spacing")), 1, 0);
    grid->addLayout(steps, 1, 1);
    grid->addWidget(plainLabel(tr("Method")), 1, 2);
    grid->addWidget(newList("method"), 1, 3);
    grid->setColumnStretch(1, 2);
    grid->setColumnStretch(3, 1);
    connect(&session, &Session::settingsChanged, this, [this] { follow(); });
    follow();
}

QWidget* GridControls::newField(const std::string& name, int digits) {
    const SettingSpec& spec = session_.frame().settings.spec(name);
    auto* field = new QLineEdit;
    nameControl(*field, "quick-" + qt(name), qt(spec.label), plainTooltip(qt(spec.label + '\n' + spec.help)));
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    field->setMinimumWidth(field->fontMetrics().horizontalAdvance('0') * digits + 14);
    connect(field, &QLineEdit::editingFinished, this,
            [this, name] { apply(name, takeTyped().value_or(Assignments())); });
    return controls_[name] = field;
}

QWidget* GridControls::newList(const std::string& name) {
    const SettingSpec& spec = session_.frame().settings.spec(name);
    auto* list = new QComboBox;
    nameControl(*list, "quick-" + qt(name), qt(spec.label), plainTooltip(qt(spec.help)));
    list->setFocusPolicy(Qt::TabFocus);
    list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list->setMinimumContentsLength(4);
    for (const Choice& choice : spec.choices) {
        list->addItem(qt(choice.label), qt(choice.name));
        list->setItemData(list->count() - 1, plainTooltip(qt(choice.help)), Qt::ToolTipRole);
    }
    connect(list, &QComboBox::activated, this,
            [this, list, name] { apply(name, {{name, list->currentData().toString().toStdString()}}); });
    return controls_[name] = list;
}

std::optional<Assignments> GridControls::takeTyped() {
    Assignments typed;
    for (const auto& [name, control] : controls_) {
        auto* field = qobject_cast<QLineEdit*>(control);
        if (field == nullptr || !field->isModified()) {
            continue;
        }
        field->setModified(false);
        const SettingSpec& spec = session_.frame().settings.spec(name);
        try {
            typed.emplace_back(name, toText(spec.parse(field->text().toStdString())));
        } catch (const SettingError&) {
            session_.messages().say(Notice::Passing,
                                    tr("%1 must be %2.").arg(qt(spec.label), qt(spec.allowed())));
            follow();
            return std::nullopt;
        }
    }
    return typed;
}

Assignments GridControls::values() const {
    Assignments all;
    for (const auto& [name, control] : controls_) {
        all.emplace_back(name, session_.frame().settings.text(name));
    }
    return all;
}

void GridControls::apply(const std::string& name, const Assignments& changes) {
    if (!changes.empty()) {
        applySettings(session_, this, qt(session_.frame().settings.spec(name).label), changes,
                      [this](bool succeeded) {
                          if (!succeeded) {
                              follow();
                          }
                      });
    }
}

void GridControls::follow() {
    for (const auto& [name, control] : controls_) {
        const QString text = qt(session_.frame().settings.text(name));
        if (auto* list = qobject_cast<QComboBox*>(control)) {
            list->setCurrentIndex(list->findData(text));
        } else if (auto* field = static_cast<QLineEdit*>(control);
                   !field->isModified() && field->text() != text) {
            field->setText(text);
            field->setCursorPosition(0);
        }
    }
}

} // namespace cellarium::gui
