#include "gui/panels/range_box.hpp"

#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "world/legend.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QCoreApplication>
#include <QLineEdit>

namespace cellarium::gui {
namespace {

class RangeBox : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(RangeBox)

public:
    explicit RangeBox(Session& session)
        : session_(session), texts_(session.kind().views.size(), tr("Usual")) {
        list_->setObjectName("range");
        list_->setAccessibleName(tr("Colour range"));
        list_->setToolTip(tr("The values at the two ends of the colours. Type your own as in 0.1 to 0.6."));
        list_->setEditable(true);
        list_->setCompleter(nullptr);
        list_->setInsertPolicy(QComboBox::NoInsert);
        list_->addItems({tr("Usual"), tr("Automatic")});
        list_->setMinimumContentsLength(10);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(0, 6, 10, 6);
        row->addWidget(plainLabel(tr("Range")), 0, Qt::AlignVCenter);
        row->addWidget(list_);

        connect(list_, &QComboBox::activated, this, [this] { take(list_->currentText()); });
        connect(list_->lineEdit(), &QLineEdit::editingFinished, this, [this] { take(list_->currentText()); });
        connect(&session, &Session::styleChanged, this, [this] {
            if (std::exchange(view_, session_.style().view) != session_.style().view) {
                take(texts_[view_]);
            }
        });
        take(texts_[view_]);
    }

private:
    void take(const QString& text) {
        try {
            PaintStyle style = session_.style();
            setRangeFromText(style, text == list_->itemText(0)   ? ""
                                    : text == list_->itemText(1) ? "auto"
                                                                 : text.toStdString());
            texts_[view_] = text;
            session_.setStyle(style);
        } catch (const SettingError&) {
            session_.notify(Notice::Passing, tr("Type a number and a greater one, as in 0.1 to 0.6."));
        }
        list_->setEditText(texts_[view_]);
        setEnabled(!session_.kind().views[view_].field.empty());
    }

    Session& session_;
    QComboBox* list_ = new QComboBox;
    std::vector<QString> texts_; ///< By view.
    std::size_t view_ = 0;
};

} // namespace

QWidget* newRangeBox(Session& session) {
    return new RangeBox(session);
}

} // namespace cellarium::gui
