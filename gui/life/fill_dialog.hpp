#pragma once

#include "life/editing/selection.hpp"

#include <QWidget>

namespace cellarium::gui {

struct FillChoice {
    int percentage = 50;
    life::FillSymmetry symmetry = life::FillSymmetry::None;
};

/// Returns at once, and calls back later unless the user cancels.
void askForFill(QWidget* parent, const FillChoice& offered,
                const std::function<void(const FillChoice&)>& accepted);

} // namespace cellarium::gui
