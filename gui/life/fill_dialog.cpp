#include "gui/life/fill_dialog.hpp"

#include <QComboBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace cellarium::gui {

void askForFill(QWidget* parent, const FillChoice& offered,
                const std::function<void(const FillChoice&)>& accepted) {
    const auto tr = [](const char* text) { return QCoreApplication::translate("FillDialog", text); };
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Random fill"));
    auto* percentage = new QSpinBox;
    percentage->setObjectName("fill-percentage");
    percentage->setToolTip(tr("The chance that a cell is alive"));
    percentage->setRange(1, 100);
    percentage->setSuffix("%");
    percentage->setValue(offered.percentage);
    auto* symmetry = new QComboBox;
    symmetry->setObjectName("fill-symmetry");
    symmetry->setToolTip(tr("The last three fill the largest square in the selection"));
    symmetry->addItems({tr("None"), tr("Left and right (D2)"), tr("Both axes (D4)"), tr("Half turn (C2)"),
                        tr("Diagonal (D2)"), tr("Quarter turn (C4)"),
                        tr("All (D8)")}); // In the order of FillSymmetry.
    symmetry->setCurrentIndex(static_cast<int>(offered.symmetry));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Fill"), QDialogButtonBox::AcceptRole)->setDefault(true);
    auto* form = new QFormLayout(dialog);
    form->setContentsMargins(18, 18, 18, 14);
    form->addRow(tr("&Live cells"), percentage);
    form->addRow(tr("&Symmetry"), symmetry);
    form->addRow(buttons);
    percentage->selectAll();
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        accepted({percentage->value(), static_cast<life::FillSymmetry>(symmetry->currentIndex())});
    });
    dialog->open();
}

} // namespace cellarium::gui
