#include "gui/features/features.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"

#include <QGridLayout>
#include <QLineEdit>
#include <QScrollArea>
#include <QSlider>
#include <QWheelEvent>
#include <cmath>

namespace cellarium::gui {
namespace {

double numberIn(const SettingValue& value) {
    const auto* whole = std::get_if<std::int64_t>(&value);
    return whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
}

/// Its scale is bent so that the default lies near the middle: most rates are small parts of their range. A
/// model chooses its own ranges, so its scales are straight.
class ParameterSlider : public QSlider {
public:
    ParameterSlider(Session& session, const SettingSpec& spec, QLineEdit* readout)
        : QSlider(Qt::Horizontal),
          session_(session),
          spec_(spec),
          readout_(readout),
          span_(spec.usualSpan.value_or(std::pair(spec.minimum, spec.maximum))),
          bend_(spec.ofModel ? 1 : std::clamp(-std::log2(shareOf(numberIn(spec.defaultValue))), 1.0, 6.0)) {
        nameControl(*this, "slider-" + qt(spec.name), qt(spec.label));
        setRange(0, notches);
        setPageStep(notches / 20);
        setFocusPolicy(Qt::TabFocus);
        connect(this, &QSlider::sliderPressed, this, [this] { gesture_ = runner::newGesture(); });
        connect(this, &QSlider::valueChanged, this, [this](int notch) { apply(textAt(notch)); });
        connect(readout, &QLineEdit::editingFinished, this, [this] { takeTypedValue(); });
        QObject::connect(&session, &Session::settingsChanged, this, [this] { follow(); });
        follow();
    }

protected:
    /// The wheel is for scrolling the panel.
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }

private:
    static constexpr int notches = 400;

    [[nodiscard]] double shareOf(double number) const {
        const auto [low, high] = span_;
        return low < high ? std::clamp((number - low) / (high - low), 0.0, 1.0) : 0;
    }
    [[nodiscard]] int notchOf(double number) const {
        return qRound(std::pow(shareOf(number), 1 / bend_) * notches);
    }

    [[nodiscard]] std::string textAt(int notch) const {
        if (notch == notchOf(numberIn(spec_.defaultValue))) {
            return toText(spec_.defaultValue);
        }
        const auto [low, high] = span_;
        const double exact = std::lerp(low, high, std::pow(static_cast<double>(notch) / notches, bend_));
        // A narrow range far from 0 needs more digits than three.
        const double narrowness = low < high ? std::max(-low, high) / (high - low) : 1;
        const int digits = 3 + std::max(0, qRound(std::log10(narrowness)));
        const double rounded = std::clamp(QString::number(exact, 'g', digits).toDouble(), low, high);
        return toText(spec_.type == SettingType::Whole ? SettingValue(std::int64_t{std::llround(rounded)})
                                                       : SettingValue(rounded));
    }

    void takeTypedValue() {
        if (!readout_->isModified()) {
            return;
        }
        readout_->setModified(false);
        try {
            gesture_ = runner::newGesture();
            apply(toText(spec_.parse(readout_->text().toStdString())));
        } catch (const SettingError&) {
            session_.messages().say(Notice::Passing,
                                    QObject::tr("%1 must be %2.").arg(qt(spec_.label), qt(spec_.allowed())));
            follow();
        }
    }

    void apply(const std::string& text) {
        runner::Edit edit = runner::settingsEdit(spec_.label, session_.kind().settings, {{spec_.name, text}});
        edit.gesture = gesture_;
        session_.edit(std::move(edit));
    }

    void follow() {
        const Settings& settings = session_.frame().settings;
        if (!readout_->isModified()) {
            readout_->setText(qt(settings.text(spec_.name)));
            readout_->setCursorPosition(0);
        }
        if (!isSliderDown() && textAt(value()) != settings.text(spec_.name)) {
            const QSignalBlocker quiet(this);
            setValue(notchOf(numberIn(settings.value(spec_.name))));
        }
    }

    Session& session_;
    const SettingSpec& spec_;
    QLineEdit* readout_;
    std::pair<double, double> span_; ///< The values at its ends. Others may be typed.
    double bend_;
    runner::Gesture gesture_ = runner::newGesture();
};

bool hasSlider(const SettingSpec& spec) {
    return spec.effect == SettingEffect::Live && !spec.isSize && spec.name != "ramp" &&
           (spec.type == SettingType::Real || spec.type == SettingType::Whole);
}

/// The numbers that act at once or, with a model, its parameters. Of those, the ones that need a restart come
/// last.
std::vector<const SettingSpec*> sliderSettings(const Settings& settings) {
    const bool hasModel = !modelOf(settings).empty();
    std::vector<const SettingSpec*> specs;
    for (const SettingSpec& spec : settings.table()) {
        if (hasModel ? spec.ofModel && spec.type == SettingType::Real : hasSlider(spec)) {
            specs.push_back(&spec);
        }
    }
    std::ranges::stable_partition(
        specs, [](const SettingSpec* spec) { return spec->effect != SettingEffect::NextWorld; });
    return specs;
}

QString headingOf(const SettingSpec& spec) {
    if (spec.effect == SettingEffect::NextWorld) {
        return Workspace::tr("For the next restart");
    }
    return spec.ofModel ? QString() : qt(spec.group);
}

/// One drag is one undo step.
QWidget* newSliders(Session& session) {
    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins(10, 0, 6, 8);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    const std::vector<const SettingSpec*> specs = sliderSettings(session.frame().settings);
    if (specs.empty()) {
        grid->addWidget(
            noteLabel(Workspace::tr("Each number below [parameters] in the model gets a slider here.")), 0, 0,
            1, 3);
    }
    QString group;
    for (const SettingSpec* each : specs) {
        const SettingSpec& spec = *each;
        if (std::exchange(group, headingOf(spec)) != headingOf(spec)) {
            QLabel* heading = headingLabel(group);
            heading->setContentsMargins(0, 6, 0, 0);
            grid->addWidget(heading, grid->rowCount(), 0, 1, 3);
            QObject::connect(&session, &Session::settingsChanged, heading, [&session, specs, heading] {
                heading->setVisible(std::ranges::any_of(specs, [&](const SettingSpec* other) {
                    return headingOf(*other) == heading->text() &&
                           other->needs.holdsIn(session.frame().settings);
                }));
            });
        }
        auto* readout = new QLineEdit;
        nameControl(*readout, "value-" + qt(spec.name), qt(spec.label));
        readout->setProperty("compact", true);
        readout->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        readout->setFixedWidth(readout->fontMetrics().horizontalAdvance("0.000888") + 14);
        QLabel* label = plainLabel(qt(spec.label));
        label->setWordWrap(true);
        const int widest = label->fontMetrics().horizontalAdvance('0') * 13;
        // A model's names are often a letter or two.
        label->setFixedWidth(spec.ofModel
                                 ? std::min(label->fontMetrics().horizontalAdvance(label->text()) + 4, widest)
                                 : widest);
        const int row = grid->rowCount();
        int column = 0;
        for (QWidget* part :
             std::initializer_list<QWidget*>{label, new ParameterSlider(session, spec, readout), readout}) {
            part->setToolTip(plainTooltip(qt(spec.help)));
            grid->addWidget(part, row, column++);
            session.watch(spec.needs, part, [part](bool holds) { part->setVisible(holds); });
        }
        if (spec.ofModel && !spec.help.empty()) { // A name such as k2 says nothing by itself.
            QLabel* help = noteLabel(qt(spec.help));
            help->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
            help->setContentsMargins(0, 0, 0, 4);
            grid->addWidget(help, row + 1, 0, 1, 3);
        }
    }
    grid->setRowStretch(grid->rowCount(), 1);
    return content;
}

} // namespace

void addParameterPanel(Workspace& workspace) {
    Session& session = workspace.session();
    const bool hasModel = !modelOf(session.frame().settings).empty();
    if (!hasModel && sliderSettings(session.frame().settings).empty()) {
        return;
    }
    auto* panel = new QScrollArea;
    panel->setFrameShape(QFrame::NoFrame);
    panel->setWidgetResizable(true);
    panel->setFocusPolicy(Qt::NoFocus);
    panel->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    workspace.buildForEachKind([&session, panel] {
        panel->setWidget(newSliders(session));
        return QObjectList{panel->widget()};
    });
    // A model's few parameters are in sight together with the probe.
    workspace.addDock("parameters", Workspace::tr("Parameters"), panel,
                      hasModel ? DockPlace::Lower : DockPlace::Upper);
}

} // namespace cellarium::gui
