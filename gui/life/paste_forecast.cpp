#include "gui/life/paste_forecast.hpp"

#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"

#include <QAction>
#include <QBoxLayout>

namespace cellarium::gui {
namespace {

// They show on white and on a dark canvas, beside the green of the paste.
constexpr Rgb overlapColour = Rgb::fromHex(0xf0a010);
constexpr Rgb removedColour = Rgb::fromHex(0xe5402f);
constexpr Rgb reactionColour = Rgb::fromHex(0xa560f0);

/// The label after a swatch, as one widget.
QWidget* withSwatch(QLabel* text) {
    auto* part = new QWidget;
    auto* row = new QHBoxLayout(part);
    row->setContentsMargins({});
    row->addWidget(plainLabel());
    row->addWidget(text, 1);
    return part;
}

void setSwatch(const QLabel& text, Rgb colour) {
    text.parentWidget()->findChild<QLabel*>()->setPixmap(swatchIcon(qt(colour)).pixmap(12));
}

} // namespace

PasteForecast::PasteForecast(Workspace& workspace)
    : FloatingFrame(workspace.view(), Qt::AlignBottom | Qt::AlignHCenter),
      workspace_(workspace),
      showsReaction_(workspace.addToggle(InMenu::ViewLayers,
                                         {.name = "paste-reaction",
                                          .text = tr("&Reaction of a paste"),
                                          .help = tr("While cells float, shows what would be left of them.")},
                                         true, [this](bool) { takeTrial(); })),
      trial_(workspace.session(), tr("Trying the paste"), [this] { takeTrial(); }) {
    setObjectName("paste-forecast");
    setAttribute(Qt::WA_TransparentForMouseEvents); // It comes and goes as the mouse moves.
    contactText_->setObjectName("paste-contact");
    reactionText_->setObjectName("paste-reaction-text");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 5, 12, 5);
    column->setSpacing(2);
    column->addWidget(withSwatch(contactText_));
    column->addWidget(withSwatch(reactionText_));
    setSwatch(*reactionText_, reactionColour);
}

void PasteForecast::follow(const life::Shape& cells, const Position& origin, life::PasteMode mode) {
    trial_.setForWorld([=](const life::LifeWorld& world,
                           const Progress& progress) -> std::optional<life::PasteTrial> {
        if (cells.population() > life::mostCellsInATrial) {
            return std::nullopt;
        }
        try {
            return life::tryPaste(world,
                                  cells.translated(origin.x, origin.y, {world.machine().memory, progress}),
                                  mode, progress);
        } catch (const LimitError&) { // The user has only moved the mouse, and gets no error for that.
            return std::nullopt;
        }
    });
}

void PasteForecast::takeTrial() {
    reacting_.cancel();
    contact_.clear();
    left_.reset();
    lanes_.clear();
    workspace_.repaintCanvases();
    const std::optional<life::PasteTrial> trial = trial_.answer().value_or(std::nullopt);
    if (!trial) {
        say({}, {});
        return;
    }
    for (const auto& [cells, colour] :
         {std::pair{trial->overlap, overlapColour}, {trial->removed, removedColour}}) {
        if (const auto box = cells.bounds()) {
            contact_.emplace_back(cells, *box, colour);
        }
    }
    const bool removes = !trial->removed.empty();
    const BigInt count = (removes ? trial->removed : trial->overlap).population();
    setSwatch(*contactText_, removes ? removedColour : overlapColour);
    const bool works = trial->result && showsReaction_->isChecked();
    say(count == 0 ? QString() : (removes ? tr("Removes %1") : tr("Overlaps %1")).arg(cellsText(count)),
        works ? tr("Working out the reaction…") : QString());
    if (works) {
        startReaction(*trial->result);
    }
}

void PasteForecast::startReaction(const life::Pattern& pattern) {
    const Machine& shared = workspace_.session().machine();
    reacting_.start([this, pattern, machine = Machine{shared.isa, Workers(1), shared.memory}](
                        Progress& progress, const BackgroundWork::Post& post) {
        life::Reaction reaction;
        try {
            reaction = life::reactionOf(pattern, machine, progress);
        } catch (const std::exception& error) {
            reaction.summary = error.what();
        }
        post([this, reaction] { showReaction(reaction); });
    });
}

void PasteForecast::showReaction(const life::Reaction& reaction) {
    if (const auto box = reaction.cells.bounds()) {
        left_.emplace(reaction.cells, *box, reactionColour);
    }
    lanes_ = reaction.lanes;
    say(contactText_->text(), qt(reaction.summary));
    workspace_.repaintCanvases();
}

void PasteForecast::say(const QString& contact, const QString& reaction) {
    for (const auto& [label, text] : {std::pair{contactText_, contact}, {reactionText_, reaction}}) {
        label->setText(text);
        label->parentWidget()->setVisible(!text.isEmpty());
        label->parentWidget()->layout()->invalidate();
        label->parentWidget()->updateGeometry();
    }
    setVisible(!contact.isEmpty() || !reaction.isEmpty());
    place();
}

void PasteForecast::drawReaction(QPainter& painter, const Canvas& canvas) const {
    drawLanes(painter, canvas, lanes_, {}, reactionColour);
    if (left_) {
        painter.save();
        painter.setOpacity(0.65);
        left_->draw(painter, canvas, left_->box());
        painter.restore();
    }
}

void PasteForecast::drawContact(QPainter& painter, const Canvas& canvas) const {
    for (const FloatingCells& cells : contact_) {
        cells.draw(painter, canvas, cells.box());
    }
}

} // namespace cellarium::gui
