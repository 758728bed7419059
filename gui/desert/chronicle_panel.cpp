#include "gui/desert/chronicle_panel.hpp"

#include "gui/features/chronicle_colour.hpp"
#include "gui/features/panels/live_panel.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QListWidget>
#include <QStyledItemDelegate>

namespace cellarium::gui {
namespace {

/// Qt's own measures a row's text as if the icon took no room, and then cuts its last line off.
class WrappingDelegate : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QListWidget& list) : QStyledItemDelegate(&list), list_(list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const override {
        constexpr int iconAndMargins = 40;
        const QRect room(0, 0, list_.viewport()->width() - iconAndMargins, 0);
        return {0, option.fontMetrics.boundingRect(room, Qt::TextWordWrap, index.data().toString()).height() +
                       4};
    }

private:
    const QListWidget& list_;
};

class ChroniclePanel : public LivePanel {
    Q_DECLARE_TR_FUNCTIONS(ChroniclePanel)

public:
    explicit ChroniclePanel(Session& session)
        : LivePanel(session), list_(new QListWidget), note_(noteLabel()) {
        nameControl(*list_, "chronicle", tr("Chronicle"));
        list_->setWordWrap(true);
        list_->setItemDelegate(new WrappingDelegate(*list_));
        list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
        list_->setResizeMode(QListView::Adjust);
        list_->setIconSize({10, 10});
        list_->setSpacing(2);
        list_->setMinimumHeight(40);
        column().addWidget(list_, 1);
        column().addWidget(note_);
        for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
            connect(list_, chosen, this,
                    [this](QListWidgetItem* item) { goTo(listed_[listed_.size() - 1 - list_->row(item)]); });
        }
    }

private:
    /// Rows that are still right stay, and with them the choice and the place in the list.
    void refresh() override {
        static const Chronicle none;
        const Chronicle& entries = session().frame().chronicle ? *session().frame().chronicle : none;
        const auto same = std::ranges::mismatch(listed_, entries).in1 - listed_.begin();
        for (; std::ssize(listed_) > same; listed_.pop_back()) {
            delete list_->takeItem(0);
        }
        for (const ChronicleEntry& entry : std::span(entries).subspan(same)) {
            listed_.push_back(entry);
            list_->insertItem(
                0, new QListWidgetItem(swatchIcon(colourOfEntry(entry)),
                                       tr("Step %1\n%2").arg(shortText(entry.step), qt(entry.text))));
        }
        note_->setText(listed_.empty() ? tr("Nothing of note has happened yet.")
                                       : tr("Choose an event to go there."));
    }

    void goTo(const ChronicleEntry& entry) {
        if (const BigInt& earliest = session().frame().earliestStep; entry.step < earliest) {
            session().messages().say(
                Notice::Passing, tr("This world is known only from step %1 on.").arg(shortText(earliest)));
            return;
        }
        session().standStill();
        session().post(runner::goToJob(tr("Go to step").toStdString(), entry.step));
    }

    QListWidget* list_;
    QLabel* note_;
    Chronicle listed_; ///< The last is the top row.
};

} // namespace

void addChroniclePanel(Workspace& workspace) {
    workspace.addDock("chronicle", ChroniclePanel::tr("Chronicle"), new ChroniclePanel(workspace.session()),
                      DockPlace::Lower);
}

} // namespace cellarium::gui
