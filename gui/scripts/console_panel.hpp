#pragma once

#include "gui/scripts/console.hpp"

namespace cellarium::gui {

/// The console's transcript, above a field to type in, which takes the panel's focus.
class ConsolePanel : public QWidget {
public:
    /// The window must have its Console.
    explicit ConsolePanel(QWidget& window);
};

} // namespace cellarium::gui
