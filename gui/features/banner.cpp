#include "gui/features/features.hpp"
#include "gui/shell/changes.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QBoxLayout>
#include <QPushButton>
#include <QStyle>
#include <QTimer>
#include <QToolButton>

namespace cellarium::gui {
namespace {

/// Messages, over the top of the canvas. They block nothing, and their text can be copied.
class Banner : public FloatingFrame {
    Q_DECLARE_TR_FUNCTIONS(Banner)

public:
    explicit Banner(Workspace& workspace) : FloatingFrame(workspace.view(), Qt::AlignTop | Qt::AlignHCenter) {
        setObjectName("banner");

        text_->setObjectName("banner-text");
        text_->setWordWrap(true);
        text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        text_->setFocusPolicy(Qt::NoFocus);
        auto* dismiss = new QToolButton;
        dismiss->setIcon(icon("close"));
        dismiss->setToolTip(tr("Dismiss  (Esc)"));
        dismiss->setAccessibleName(tr("Dismiss"));
        dismiss->setFocusPolicy(Qt::NoFocus);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(14, 7, 7, 7);
        row->addWidget(text_, 1);
        row->addWidget(offer_);
        row->addWidget(dismiss, 0, Qt::AlignTop);

        expiry_.setSingleShot(true);
        expiry_.setInterval(std::chrono::seconds(4));
        connect(&expiry_, &QTimer::timeout, this, &QWidget::hide);
        connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);

        QObject::connect(&workspace.session().messages(), &Messages::said, this,
                         [this](Notice notice, const QString& text) { say(notice, text); });
        followCautions(workspace);
        workspace.onEscape(Escape::Message, [this] {
            const bool wasInTheWay = !isHidden() && !expiry_.isActive();
            hide();
            return wasInTheWay;
        });
    }

private:
    void followCautions(Workspace& workspace) {
        Session& session = workspace.session();
        nameControl(*offer_, "banner-offer", tr("Take the offer"),
                    tr("Changes the settings. Undo changes them back."));
        offer_->setFocusPolicy(Qt::TabFocus);
        connect(&session.messages(), &Messages::cautioned, this, [this](const Advice& caution) {
            offered_ = caution.offeredSettings;
            say(Notice::Problem, qt(caution.message), literalLabel(caution.offer));
            isAboutWorld_ = true;
        });
        connect(&session.messages(), &Messages::cautionWithdrawn, this,
                [this](const QString& message) { setVisible(!isHidden() && text_->text() != message); });
        connect(&session, &Session::worldReplaced, this,
                [this] { setVisible(!isHidden() && !isAboutWorld_); });
        connect(offer_, &QPushButton::clicked, this, [this, &workspace, &session] {
            hide();
            applySettings(session, &workspace, offer_->text(), offered_);
        });
    }

    void say(Notice notice, const QString& text, const QString& offer = {}) {
        isAboutWorld_ = notice == Notice::Result;
        offer_->setText(offer);
        offer_->setVisible(!offer.isEmpty());
        constexpr qsizetype longestText = 1500;
        text_->setText(text.size() > longestText ? text.left(longestText) + u'…' : text);
        setProperty("problem", notice == Notice::Problem);
        style()->polish(this);
        if (notice == Notice::Passing) {
            expiry_.start();
        } else {
            expiry_.stop();
        }
        place();
        setVisible(!text.isEmpty());
        raise();
    }

    [[nodiscard]] QSize sizeWithin(QSize room) const override {
        const int natural = fontMetrics().size(0, text_->text()).width() + 64 +
                            (offer_->isHidden() ? 0 : offer_->sizeHint().width() + 8);
        constexpr int widestReadable = 680;
        const int width = std::min({natural, widestReadable, room.width()});
        return {width, std::max(heightForWidth(width), 38)};
    }

    QLabel* text_ = plainLabel();
    QPushButton* offer_ = new QPushButton;
    Assignments offered_;
    bool isAboutWorld_ = false; ///< Then it goes with the world.
    QTimer expiry_;
};

} // namespace

void addBanner(Workspace& workspace) {
    new Banner(workspace);
}

} // namespace cellarium::gui
