#pragma once

#include "io/documents.hpp"
#include "runner/timeline.hpp"
#include "support/dice.hpp"
#include "support/machines.hpp"

namespace cellarium::test {

/// A world on a real Timeline, beside a list of what a plain Model of it was after each undo step.
template <class Model>
class History {
public:
    History(std::unique_ptr<World> world, Model model) : models_{std::move(model)} {
        timeline_.begin("New", std::move(world), {}, progress_);
    }

    [[nodiscard]] const World& world() const { return timeline_.world(); }
    [[nodiscard]] const Model& model() const { return models_[present_]; }

    /// These three make an undo step, and give the model for the caller to do the same to.
    Model& advance(std::int64_t steps) {
        timeline_.openRun("Run");
        timeline_.advance(steps, progress_);
        return nextModel();
    }
    Model& edit(runner::Edit change) {
        timeline_.edit(std::move(change), progress_);
        return nextModel();
    }
    /// Saves in the format of this ending, and goes on with what opens on that machine.
    Model& reopen(const std::string& ending, const Machine& machine) {
        const auto path = folder_ / ("world" + ending);
        io::saveFile(path, world(), {}, {}, progress_);
        timeline_.begin("Open", io::openPath(path, {machine}).world, {}, progress_);
        return nextModel();
    }

    /// Undoes or redoes a few steps.
    void wander(Dice& dice) {
        const bool back = present_ + 1 == models_.size() || dice.oneIn(2);
        for (auto count = dice.between(1, 4); count > 0; --count) {
            if (back) {
                timeline_.undo(progress_);
                present_ -= present_ > 0 ? 1 : 0;
            } else {
                timeline_.redo(progress_);
                present_ += present_ + 1 < models_.size() ? 1 : 0;
            }
        }
    }

private:
    Model& nextModel() {
        models_.erase(models_.begin() + static_cast<std::ptrdiff_t>(++present_), models_.end());
        return models_.emplace_back(Model(models_.back()));
    }

    ScratchFolder folder_;
    runner::Timeline timeline_{MemoryAccount(std::size_t{256} << 20)};
    Progress progress_;
    std::vector<Model> models_;
    std::size_t present_ = 0;
};

} // namespace cellarium::test
