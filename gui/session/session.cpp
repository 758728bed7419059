#include "gui/session/session.hpp"

#include "gui/support/text.hpp"

#include <QCoreApplication>
#include <QRandomGenerator>
#include <QStringList>

namespace cellarium::gui {
namespace {

Settings withNewSeed(Settings settings) {
    constexpr int seedsShortEnoughToNote = 1'000'000;
    settings.set("seed", std::to_string(QRandomGenerator::global()->bounded(1, seedsShortEnoughToNote)));
    return settings;
}

std::size_t historyBudgetOf(const Machine& machine) {
    return machine.memoryBudget / 2;
}

} // namespace

Session::Session(const WorldKind& kind, Machine machine)
    : kind_(kind),
      machine_(std::move(machine)),
      frame_{Settings(kind.settings)},
      runner_(
          kind, historyBudgetOf(machine_),
          {.frameReady = [this] { later([this] { takeFrame(); }); },
           .failed =
               [this](const std::string& message) { later([this, message] { reportFailure(message); }); }}) {}

void Session::setMemoryBudget(std::size_t bytes) {
    machine_.memoryBudget = bytes;
    runner_.setHistoryBudget(historyBudgetOf(machine_));
}

void Session::reportFailure(const std::string& message) const {
    QString text = qt(message);
    if (text.contains("memory budget")) {
        text += (text.endsWith('.') ? "\n" : ".\n") +
                QCoreApplication::translate(
                    "Session", "The world is paused and whole. World ▸ Memory budget can give it more room.");
    }
    notify(Notice::Problem, text);
}

void Session::later(std::function<void()> action) {
    QMetaObject::invokeMethod(this, std::move(action), Qt::QueuedConnection);
}

runner::Runner::Completion Session::relay(Completion done) {
    if (!done) {
        return {};
    }
    return [this, done = std::move(done)](bool succeeded) { later([done, succeeded] { done(succeeded); }); };
}

void Session::setRunning(bool running) {
    if (running) {
        runner_.run();
    } else {
        runner_.pause();
    }
    shownAsRunning_ = running;
    runningChanged();
}

void Session::standStill() {
    runner_.standStill();
    setRunning(false);
}

void Session::createWorld(const QString& label, const Settings& settings, Completion done) {
    consent_([this, label, settings, done = std::move(done)](bool given) {
        if (given) {
            auto make = [&kind = kind_, machine = machine_, settings](Progress& progress) {
                return runner::Beginning{kind.create(settings, machine, progress)};
            };
            runner_.begin(label.toStdString(), std::move(make), relay(done));
        } else if (done) {
            done(false);
        }
    });
}

void Session::createRandomWorld() {
    createWorld(QCoreApplication::translate("Session", "New world"), withNewSeed(frame_.settings));
}

void Session::createSampleWorld(const Settings& settings) {
    auto make = [&kind = kind_, machine = machine_, wanted = withNewSeed(settings)](Progress& progress) {
        runner::Beginning beginning{nullptr, {.backing = runner::Backing::Sample}};
        try {
            beginning.world = kind.create(wanted, machine, progress);
        } catch (const Error&) {
            progress.throwIfCancelled();
            beginning.world = kind.create(withNewSeed(Settings(kind.settings)), machine, progress);
        }
        return beginning;
    };
    runner_.begin(QCoreApplication::translate("Session", "New world").toStdString(), std::move(make));
}

void Session::edit(runner::Edit edit, Completion done) {
    runner_.edit(std::move(edit), relay(std::move(done)));
    noteWorkPosted();
}

std::size_t Session::addViewport() {
    request_.viewports.emplace_back();
    return request_.viewports.size() - 1;
}

void Session::setViewport(std::size_t index, const Viewport& viewport) {
    request_.viewports[index] = viewport;
    runner_.request(request_);
}

void Session::setStyle(const PaintStyle& style) {
    request_.style = style;
    runner_.request(request_);
    styleChanged();
}

void Session::setFocus(const Position& focus) {
    if (const auto& edges = frame_.extent.edges; edges && kind_.dimensions == 3) {
        focus_ = {std::clamp(focus.x, edges->x, edges->right() - 1),
                  std::clamp(focus.y, edges->y, edges->bottom() - 1),
                  std::clamp<BigInt>(focus.z, 0, frame_.extent.depth - 1)};
        focusMoved();
    }
}

void Session::setHovered(const std::optional<Position>& cell) {
    if (cell != hovered_) {
        hovered_ = cell;
        moveProbe();
    }
}

void Session::setPinned(const std::optional<Position>& cell) {
    pinned_ = cell;
    moveProbe();
}

void Session::moveProbe() {
    // When the mouse leaves for a panel, the probe stays on the last cell, so that it can still be read.
    if (pinned_ || hovered_) {
        request_.probe = pinned_ ? pinned_ : hovered_;
        runner_.request(request_);
    }
    probeMoved();
}

void Session::warn(const std::vector<std::string>& warnings) const {
    QStringList lines;
    for (const std::string& warning : warnings) {
        lines << qt(warning);
    }
    if (!lines.empty()) {
        notify(Notice::Problem, lines.join('\n'));
    }
}

void Session::takeFrame() {
    std::optional<runner::Frame> taken = runner_.takeFrame();
    if (!taken) {
        return;
    }
    const runner::Frame before = std::exchange(frame_, std::move(*taken));
    shownRevision_ = std::max(shownRevision_, frame_.revision);
    saveState_.follow(frame_, runner::now());
    if (frame_.settings != before.settings || frame_.origin != before.origin) {
        settingsChanged();
    }
    if (frame_.extent.edges != before.extent.edges || frame_.extent.depth != before.extent.depth) {
        edgesChanged();
        const Box edges = frame_.extent.edges.value_or(Box{});
        setFocus({edges.x + edges.width / 2, edges.y + edges.height / 2, frame_.extent.depth / 2});
    }
    if (frame_.origin != before.origin) {
        if (!request_.probe) { // Something to read before the mouse comes.
            request_.probe = focus_;
            runner_.request(request_);
        }
        worldReplaced();
    }
    if (shownAsRunning_ != running()) {
        shownAsRunning_ = running();
        runningChanged();
    }
    frameArrived();
}

} // namespace cellarium::gui
