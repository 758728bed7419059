#include "gui/features/settings/setting_field.hpp"

#include "gui/shell/files/file_dialogs.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/plain_pasting.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QGraphicsOpacityEffect>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSpinBox>
#include <array>

namespace cellarium::gui {

SettingField::SettingField(const SettingSpec& spec) : spec_(spec), note_(noteLabel()) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(6);
    note_->setAlignment(Qt::AlignTop);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    note_->setObjectName(qt(spec.name) + "-note");

    if (spec.type == SettingType::Choice) {
        buildList(*row);
    } else if (spec.type == SettingType::Colour) {
        buildColour(*row);
    } else if (spec.type == SettingType::Table) {
        buildTable(*row);
    } else {
        buildLine(*row);
    }
    focusProxy()->setObjectName(qt(spec.name));
    if (spec.type != SettingType::Colour) { // Its three channels have their own.
        focusProxy()->setAccessibleName(qt(spec.label));
        const bool isNumber = spec.type == SettingType::Whole || spec.type == SettingType::Real;
        focusProxy()->setToolTip(plainTooltip(capitalised(qt(isNumber ? spec.allowed() : spec.help))));
    }
}

void SettingField::setText(const std::string& text) {
    const QScopedValueRollback writing(writing_, true);
    write_(qt(text));
}

void SettingField::setIdle(const QString& reason) {
    if (std::exchange(idleReason_, reason) != reason) {
        auto* faint = isIdle() ? new QGraphicsOpacityEffect : nullptr;
        if (faint != nullptr) {
            faint->setOpacity(0.45);
        }
        setGraphicsEffect(faint);
    }
}

void SettingField::setProblem(const QString& problem) {
    note_->setText(problem.isEmpty() ? help() : problem);
    focusProxy()->setAccessibleDescription(note_->text());
    hasProblem_ = !problem.isEmpty();
    showAsProblem(*note_, hasProblem_);
}

QString SettingField::help() const {
    QStringList parts{idleReason_, qt(spec_.help)};
    if (const auto chosen = std::ranges::find(spec_.choices, text(), &Choice::name);
        chosen != spec_.choices.end()) {
        if (!chosen->help.empty()) {
            parts << qt(chosen->help);
        } else if (spec_.type == SettingType::Text) {
            parts << tr("This one is called %1.").arg(qt(chosen->label));
        }
    }
    if (spec_.effect == SettingEffect::NextWorld) {
        parts << tr("It takes effect with New world.");
    }
    if (spec_.startsRun) {
        parts << tr("Changing it starts a new run.");
    }

    parts.removeAll(QString());
    return parts.join(' ');
}

void SettingField::changed() {
    if (!writing_) {
        edited();
    }
}

void SettingField::buildLine(QBoxLayout& row) {
    auto* line = new QLineEdit;
    row.addWidget(line);
    setFocusProxy(line);
    read_ = [line] { return line->text(); };
    write_ = [line](const QString& text) { line->setText(text); };
    connect(line, &QLineEdit::textChanged, this, [this] { changed(); });

    if (spec_.type == SettingType::Whole || spec_.type == SettingType::Real) {
        line->setFixedWidth(line->fontMetrics().horizontalAdvance('0') * 16);
        row.addStretch();
    } else if (spec_.type == SettingType::File || spec_.type == SettingType::Folder) {
        line->setPlaceholderText(tr("None"));
        line->setClearButtonEnabled(true);
        auto* browse = new QPushButton(tr("Choose…"));
        browse->setAutoDefault(false);
        row.addWidget(browse);
        connect(browse, &QPushButton::clicked, this, [this] {
            if (spec_.type == SettingType::Folder) {
                askFolder(this, qt(spec_.label), read_(), write_);
            } else {
                askFileToOpen(this, qt(spec_.label), {}, write_);
            }
        });
    } else if (!spec_.choices.empty()) {
        auto* named = new QPushButton(tr("By name"));
        named->setAutoDefault(false);
        named->setMenu(new QMenu(named));
        row.addWidget(named);
        for (const Choice& choice : spec_.choices) {
            const std::string notation = choice.name == choice.label ? "" : '\t' + choice.name;
            named->menu()->addAction(literalLabel(choice.label + notation), this,
                                     [line, &choice] { line->setText(qt(choice.name)); });
        }
    }
}

void SettingField::buildTable(QBoxLayout& row) {
    auto* lines = new WithPlainPasting<QPlainTextEdit>;
    lines->setTabChangesFocus(true);
    lines->setLineWrapMode(QPlainTextEdit::NoWrap);
    lines->setFixedHeight(8 * lines->fontMetrics().lineSpacing());
    lines->setPlaceholderText(tr("None. Type it, or paste it from a spreadsheet."));
    auto* browse = new QPushButton(tr("Load…"));
    browse->setAutoDefault(false);
    row.addWidget(lines);
    row.addWidget(browse, 0, Qt::AlignTop);
    setFocusProxy(lines);
    // With the line break, a table's first line is never taken for the name of a file.
    read_ = [lines] { return lines->toPlainText().isEmpty() ? QString() : lines->toPlainText() + '\n'; };
    write_ = [lines](const QString& text) { lines->setPlainText(text.trimmed()); };
    connect(lines, &QPlainTextEdit::textChanged, this, [this] { changed(); });
    connect(browse, &QPushButton::clicked, this, [this] {
        askFileToOpen(this, qt(spec_.label), {}, [this](const QString& fileName) {
            try {
                write_(qt(toText(spec_.parse(toPath(fileName).string()))));
            } catch (const Error& error) {
                setProblem(qt(error.what()));
            }
        });
    });
}

void SettingField::buildList(QBoxLayout& row) {
    auto* list = new QComboBox;
    list->setMinimumWidth(list->fontMetrics().horizontalAdvance('0') * 16);
    row.addWidget(list);
    row.addStretch();
    setFocusProxy(list);
    for (const Choice& choice : spec_.choices) {
        list->addItem(qt(choice.label), qt(choice.name));
    }
    read_ = [list] { return list->currentData().toString(); };
    write_ = [list](const QString& name) { list->setCurrentIndex(list->findData(name)); };
    connect(list, &QComboBox::currentIndexChanged, this, [this] { changed(); });
}

void SettingField::buildColour(QBoxLayout& row) {
    const std::array names{tr("Red"), tr("Green"), tr("Blue")};
    std::array<QSpinBox*, 3> channels{};
    for (std::size_t i = 0; i < channels.size(); ++i) {
        channels[i] = new QSpinBox;
        channels[i]->setRange(0, 255);
        channels[i]->setPrefix(names[i].left(1) + ' ');
        channels[i]->setToolTip(tr("%1, from 0 to 255").arg(names[i]));
        channels[i]->setAccessibleName(names[i]);
        row.addWidget(channels[i]);
    }
    auto* pick = new QPushButton;
    pick->setAccessibleName(tr("Pick a colour"));
    pick->setToolTip(pick->accessibleName());
    pick->setAutoDefault(false);
    row.addWidget(pick);
    row.addStretch();
    setFocusProxy(channels.front());

    const auto colour = [channels] {
        return QColor(channels[0]->value(), channels[1]->value(), channels[2]->value());
    };
    const auto setColour = [channels](const QColor& chosen) {
        channels[0]->setValue(chosen.red());
        channels[1]->setValue(chosen.green());
        channels[2]->setValue(chosen.blue());
    };
    read_ = [colour] { return qt(toText(SettingValue(Rgb::fromHex(colour().rgb())))); };
    write_ = [this, setColour](const QString& text) {
        setColour(qt(std::get<Rgb>(spec_.parse(text.toStdString()))));
    };
    pick->setIcon(swatchIcon(colour()));
    for (QSpinBox* channel : channels) {
        connect(channel, &QSpinBox::valueChanged, this, [this, pick, colour] {
            pick->setIcon(swatchIcon(colour()));
            changed();
        });
    }
    connect(pick, &QPushButton::clicked, this,
            [this, colour, setColour] { askColour(this, qt(spec_.label), colour(), setColour); });
}

} // namespace cellarium::gui
