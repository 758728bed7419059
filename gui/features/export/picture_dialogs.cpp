#include "gui/features/export/picture_dialogs.hpp"

#include "base/text.hpp"
#include "gui/shell/canvas/volume_view.hpp"
#include "gui/support/dialogs.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "io/picture.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace cellarium::gui {
namespace {

/// What pictures and films have in common: the subject, the scale, and the size that they lead to.
class FramingDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(FramingDialog)

protected:
    FramingDialog(Workspace& workspace, const QString& title, int usualFit);

    /// Brings the size, the note and the buttons up to date.
    virtual void refresh() = 0;

    [[nodiscard]] io::PictureOptions options() const;

    [[nodiscard]] io::Framing framing(const io::SizeLimit& limit) const;

    /// Throws a SettingError, in a whole sentence, if the choices lead to no picture within the limit.
    void showSize(const io::SizeLimit& limit);

    [[nodiscard]] const Session& session() const { return session_; }

private:
    static constexpr std::array fits{512, 1024, 2048};
    static constexpr std::array scales{1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64};

    static QString sizeText(const io::Framing& framed);

    void addSubjects(const WorldView& view, const std::optional<Box>& selection);

    /// What can be turned has no cells to count pixels by.
    void listScales();

    const Session& session_;
    int usualFit_;                             ///< One of `fits`.
    std::vector<io::PictureOptions> subjects_; ///< In the order of subject_'s items.
    QComboBox* subject_ = new QComboBox;
    QComboBox* scale_ = new QComboBox;
    QCheckBox* caption_ = new QCheckBox(tr("With the le&gend and the step"));
    QCheckBox* grid_ = new QCheckBox(tr("With gri&d lines"));
    QLabel* size_ = plainLabel();
};

FramingDialog::FramingDialog(Workspace& workspace, const QString& title, int usualFit)
    : FormDialog(&workspace, title), session_(workspace.session()), usualFit_(usualFit) {
    subject_->setObjectName("picture-subject");
    subject_->setToolTip(tr("The part of the world to draw"));

    scale_->setObjectName("picture-scale");
    scale_->setToolTip(tr("How large to draw it. To fit, a large world is zoomed out."));
    size_->setObjectName("picture-size");
    note().setObjectName("picture-note");
    addField(tr("S&how"), subject_);
    addField(tr("Sca&le"), scale_);
    addField(tr("Size"), size_);
    caption_->setObjectName("picture-legend");
    caption_->setToolTip(tr("Adds a strip below the picture"));
    addField(QString(), caption_);
    grid_->setObjectName("picture-grid");
    grid_->setToolTip(
        tr("Between square cells of %1 pixels or more").arg(io::PictureOptions::smallestGridScale));
    addField(QString(), grid_);
    addSubjects(workspace.view(), workspace.toolState().selection);
    listScales();

    connect(subject_, &QComboBox::currentIndexChanged, this, [this] {
        listScales();
        refresh();
    });
    connect(scale_, &QComboBox::currentIndexChanged, this, [this] { refresh(); });
    QObject::connect(&session_, &Session::frameArrived, this, [this] { refresh(); });
}

io::PictureOptions FramingDialog::options() const {
    io::PictureOptions chosen = subjects_[subject_->currentIndex()];
    chosen.hasCaption = caption_->isChecked();
    chosen.hasGrid = grid_->isChecked();
    const int number = scale_->currentData().toInt();
    if (scale_->currentIndex() < std::ssize(fits)) {
        chosen.fit = number;
    } else {
        chosen.scale = number;
    }
    return chosen;
}

io::Framing FramingDialog::framing(const io::SizeLimit& limit) const {
    return io::framingOf(session_.frame().extent, session_.frame().content, options(), limit);
}

void FramingDialog::showSize(const io::SizeLimit& limit) {
    size_->setText(QString(u'—'));
    io::Framing chosen;
    try {
        chosen = framing(limit);
    } catch (const SettingError&) {
        throw SettingError(tr("No part of the world is in view.").toStdString());
    }
    if (!chosen.warning.empty()) {
        throw SettingError(tr("Too large. Choose a smaller scale, such as the one that gives %1.")
                               .arg(sizeText(chosen))
                               .toStdString());
    }
    size_->setText(sizeText(chosen));
}

QString FramingDialog::sizeText(const io::Framing& framed) {
    return tr("%1 × %2 pixels").arg(shortText(BigInt(framed.width())), shortText(BigInt(framed.height())));
}

void FramingDialog::addSubjects(const WorldView& view, const std::optional<Box>& selection) {
    const auto add = [this](const QString& label, Projection projection) -> io::PictureOptions& {
        subject_->addItem(label);
        subjects_.push_back({.style = session_.viewpoint().style(),
                             .projection = projection,
                             .focus = session_.viewpoint().focus()});
        return subjects_.back();
    };
    const Canvas& canvas = view.currentCanvas();
    if (const VolumeView* shown = view.volume() != nullptr ? view.volume() : view.tilted()) {
        const Viewport& eye = shown->viewport();
        io::PictureOptions& turned =
            add(shown == view.volume() ? tr("The volume") : tr("The tilted land"), eye.projection);
        turned.yaw = eye.yaw;
        turned.pitch = eye.pitch;
        turned.area = eye.area;
    }
    if (view.volume() != nullptr) {
        add(tr("The top slice"), Projection::Top);
        add(tr("The front slice"), Projection::Front);
        add(tr("The side slice"), Projection::Side);
    } else {
        add(tr("The whole world"), Projection::Top);
    }
    const auto first = canvas.camera().cellAt({0, 0});
    const auto last = canvas.camera().cellAt(canvas.rect().bottomRight());
    add(view.volume() != nullptr ? tr("What is in view of the current slice") : tr("What is in view"),
        canvas.projection())
        .area = Box::between(first.column, first.row, last.column + 1, last.row + 1);
    if (selection) {
        add(tr("The selection"), Projection::Top).area = selection;
        subject_->setCurrentIndex(subject_->count() - 1);
    }
}

void FramingDialog::listScales() {
    const QSignalBlocker quiet(scale_);
    const int before = scale_->currentIndex();
    scale_->clear();
    for (const int side : fits) {
        scale_->addItem(tr("Fit within %1 pixels").arg(shortText(BigInt(side))), side);
    }
    if (!canBeTurned(subjects_[subject_->currentIndex()].projection)) {
        for (const int scale : scales) {
            scale_->addItem(scale == 1 ? tr("1 pixel per cell") : tr("%1 pixels per cell").arg(scale), scale);
        }
    }
    scale_->setMaxVisibleItems(scale_->count());
    scale_->setCurrentIndex(before >= 0 && before < scale_->count() ? before : scale_->findData(usualFit_));
}

class FilmDialog final : public FramingDialog {
    Q_DECLARE_TR_FUNCTIONS(FilmDialog)

public:
    FilmDialog(Workspace& workspace, const std::function<void(const io::FilmPlan&)>& chosen)
        : FramingDialog(workspace, tr("Record film"), 512) {
        Session& session = workspace.session();
        QPushButton* record = addButton(tr("Choose &file…"));
        connect(record, &QPushButton::clicked, this, [this, chosen] { chosen(plan()); });
        const QString units = qt(session.kind().stepName) + 's';
        const BigInt every = session.kind().defaultStepsPerFrame;
        steps_->setObjectName("film-steps");
        steps_->setToolTip(tr("How far the world runs while it is recorded, as in 1,000, 1e6 or 2^20"));
        steps_->setText(shortText(every * io::FilmPlan::usualFrames));
        every_->setObjectName("film-every");
        every_->setToolTip(tr("How far the world runs from one frame to the next"));
        every_->setText(shortText(every));
        rate_->setToolTip(tr("How fast the film plays"));
        rate_->setRange(1, io::FilmPlan::mostFramesPerSecond);
        rate_->setValue(io::FilmPlan::usualFramesPerSecond);
        record->setObjectName("film-record");
        addField(tr("&Run for (%1)").arg(units), steps_);
        addField(tr("One frame &every"), every_);
        addField(tr("Frames &per second"), rate_);
        loops_->setObjectName("film-loops");
        loops_->setToolTip(tr("For a run of whole periods, which ends on its first frame"));
        addField({}, loops_);
        if (workspace.view().volume() != nullptr || workspace.view().tilted() != nullptr) {
            circles_ = new QCheckBox(tr("Go once ro&und"));
            circles_->setObjectName("film-circles");
            circles_->setToolTip(tr("The eye makes a whole turn during the film"));
            addField({}, circles_);
        }
        offerOnePeriod(session, workspace.toolState().selection);

        connect(steps_, &QLineEdit::textChanged, this, [this] { refresh(); });
        connect(every_, &QLineEdit::textChanged, this, [this] { refresh(); });
        connect(loops_, &QCheckBox::toggled, this, [this] { refresh(); });
        connect(rate_, &QSpinBox::valueChanged, this, [this] { refresh(); });
        refresh();
    }

private:
    /// If the selection, or else the world, repeats.
    void offerOnePeriod(Session& session, const std::optional<Box>& part) {
        if (session.kind().findMotion == nullptr) {
            return;
        }
        follows_ = new QCheckBox(tr("Follow the spa&ceship"));
        follows_->setObjectName("film-follows");
        follows_->setToolTip(tr("For a selection, or a whole pattern, that is a spaceship in an Open world"));
        follows_->setEnabled(false);
        addField({}, follows_);
        auto* period = new QPushButton(tr("&One period"));
        period->setObjectName("film-period");
        period->setToolTip(tr("Makes a loop of a selection, or a whole pattern, that repeats by itself"));
        period->setAutoDefault(false);
        period->setEnabled(false);
        addField({}, period);
        connect(period, &QPushButton::clicked, this, [this] {
            steps_->setText(QString::number(motion_.period));
            every_->setText("1");
            loops_->setChecked(true);
            follows_->setChecked(follows_->isEnabled());
        });
        session.ask(
            tr("Finding the period"), this,
            [part](const World& world, Progress& progress) {
                return world.kind().findMotion(world, part, progress);
            },
            [this, period, &session](const std::optional<Motion>& motion) {
                motion_ = motion.value_or(Motion());
                period->setEnabled(motion_.period > 1);
                follows_->setEnabled(motion_.shift != Point() && !session.frame().extent.edges);
            });
    }

    static BigInt countIn(const QLineEdit& field) {
        BigInt count = parseCount(field.text().toStdString());
        if (count == 0) {
            throw SettingError(tr("The run and the interval must be at least 1.").toStdString());
        }
        return count;
    }

    [[nodiscard]] io::FilmPlan plan() const {
        io::PictureOptions picture = options();
        picture.turn = circles_ != nullptr && circles_->isChecked() ? 2 * std::numbers::pi : 0;
        return {picture,
                countIn(*steps_),
                countIn(*every_),
                rate_->value(),
                loops_->isChecked(),
                follows_ != nullptr && follows_->isChecked() ? motion_ : Motion()};
    }

    void refresh() override {
        if (circles_ != nullptr) {
            circles_->setEnabled(canBeTurned(options().projection));
        }
        validate([this] {
            showSize(io::filmLimit);
            const io::FilmPlan film = plan();
            const BigInt frames = film.frames();
            const BigInt seconds =
                std::max<BigInt>(1, (frames + film.framesPerSecond / 2) / film.framesPerSecond);
            const QString length = tr("%1 frames, about %2 s.").arg(shortText(frames), shortText(seconds));
            return length + ' ' +
                   (film.picture.area || session().frame().extent.edges
                        ? tr("The world runs on from here. Cancel keeps what has been recorded.")
                        : tr("The size will change, to hold all that the pattern covers during the run."));
        });
    }

    QLineEdit* steps_ = new QLineEdit;
    QLineEdit* every_ = new QLineEdit;
    QSpinBox* rate_ = new QSpinBox;
    QCheckBox* loops_ = new QCheckBox(tr("Loop: leave out the l&ast frame"));
    QCheckBox* follows_ = nullptr;
    QCheckBox* circles_ = nullptr;
    Motion motion_;
};

class PictureDialog final : public FramingDialog {
    Q_DECLARE_TR_FUNCTIONS(PictureDialog)

public:
    PictureDialog(Workspace& workspace,
                  const std::function<void(const io::PictureOptions&, PictureUse)>& chosen)
        : FramingDialog(workspace, tr("Export picture"), 1024) {
        QPushButton* save = addButton(tr("&Save as PNG…"));
        copy_ = addButton(tr("&Copy"));
        connect(save, &QPushButton::clicked, this, [this, chosen] { chosen(options(), PictureUse::Save); });
        connect(copy_, &QPushButton::clicked, this, [this, chosen] { chosen(options(), PictureUse::Copy); });
        save->setObjectName("picture-save");
        copy_->setObjectName("picture-copy");
        copy_->setToolTip(tr("Put the picture on the clipboard"));

        refresh();
    }

private:
    void refresh() override {
        bool canCopy = false;
        validate([&] {
            showSize(io::pictureLimit);
            canCopy = framing(clipboardLimit).warning.empty();
            return canCopy ? tr("It has the colours and layers of the canvas.")
                           : tr("This size can be saved, but is too large for the clipboard.");
        });
        copy_->setEnabled(canCopy);
    }

    QPushButton* copy_;
};

} // namespace

void askPicture(Workspace& workspace,
                const std::function<void(const io::PictureOptions&, PictureUse)>& accepted) {
    (new PictureDialog(workspace, accepted))->open();
}

void askFilm(Workspace& workspace, const std::function<void(const io::FilmPlan&)>& accepted) {
    (new FilmDialog(workspace, accepted))->open();
}

} // namespace cellarium::gui
