#include "gui/life/identify_dialog.hpp"

#include "gui/life/selection.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "life/analysis/identify.hpp"

#include <QApplication>
#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace cellarium::gui {
namespace {

class IdentifyDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(IdentifyDialog)

public:
    IdentifyDialog(QWidget* parent, const life::Identity& identity, bool ofSelection) : QDialog(parent) {
        setObjectName("identity");
        setAttribute(Qt::WA_DeleteOnClose);
        setWindowTitle(ofSelection ? tr("Identify the selection") : tr("Identify the pattern"));
        form_->setContentsMargins(18, 16, 18, 14);
        form_->setHorizontalSpacing(18);
        form_->setVerticalSpacing(8);
        form_->setSizeConstraint(QLayout::SetFixedSize);

        const bool unknown = identity.kind == life::ObjectKind::Unknown;
        QLabel* heading =
            headingLabel(unknown ? tr("No repeat") : capitalised(qt(life::nameOf(identity.kind))));
        QFont large = heading->font();
        large.setPointSizeF(large.pointSizeF() * 1.3);
        heading->setFont(large);
        form_->addRow(heading);
        QString report = qt(identity.summary());
        QLabel* summary = selectable(report);
        summary->setObjectName("identity-summary");
        summary->setWordWrap(true);
        summary->setMinimumWidth(fontMetrics().averageCharWidth() * 52);
        form_->addRow(summary);
        if (unknown) {
            form_->addRow(
                noteLabel(tr("Guns, puffers and patterns that send out gliders never repeat as a whole. "
                             "Select one object to identify it alone.")));
        }
        addFigures(identity);

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        if (!identity.apgcode.empty()) {
            report += '\n' + qt(identity.apgcode);
            addCopyButton(*buttons, "copy-apgcode", tr("Copy &apgcode"), qt(identity.apgcode));
        }
        addCopyButton(*buttons, "copy-identity", tr("&Copy result"), report);
        form_->addItem(new QSpacerItem(0, 6));
        form_->addRow(buttons);
        buttons->button(QDialogButtonBox::Close)->setDefault(true);
        buttons->button(QDialogButtonBox::Close)->setFocus();
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

private:
    static QLabel* selectable(const QString& text) {
        QLabel* label = plainLabel(text);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        return label;
    }

    void addFigures(const life::Identity& identity) {
        if (identity.period > 0) {
            form_->addRow(tr("Period"), selectable(shortText(BigInt(identity.period))));
        }
        if (identity.kind == life::ObjectKind::Spaceship) {
            const auto [right, down] = identity.displacement;
            form_->addRow(tr("Displacement"), selectable(QString("(%1, %2)").arg(right).arg(down)));
            form_->addRow(tr("Speed"), selectable(qt(identity.speed)));
        }
        if (!identity.apgcode.empty()) {
            auto* code = new QLineEdit; // It may be far too long for a label.
            code->setMaxLength(std::numeric_limits<int>::max());
            code->setText(qt(identity.apgcode));
            code->setToolTip(tr("The object's name in Catagolue, the same in any phase or orientation"));
            code->setReadOnly(true);
            code->setCursorPosition(0);
            form_->addRow(tr("apgcode"), code);
        }
    }

    void addCopyButton(QDialogButtonBox& buttons, const QString& name, const QString& label,
                       const QString& text) {
        QPushButton* button = buttons.addButton(label, QDialogButtonBox::ActionRole);
        button->setObjectName(name);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, [this, text] {
            QApplication::clipboard()->setText(text);
            accept();
        });
    }

    QFormLayout* form_ = new QFormLayout(this);
};

} // namespace

void identifyAndShow(Workspace& workspace, const std::optional<Box>& box) {
    workspace.session().ask(
        IdentifyDialog::tr("Identifying"), &workspace,
        [box](const World& world, Progress& progress) {
            return life::identify(asLife(world), box, progress);
        },
        [&workspace, ofSelection = box.has_value()](const life::Identity& identity) {
            openInTurn(new IdentifyDialog(&workspace, identity, ofSelection));
        });
}

} // namespace cellarium::gui
