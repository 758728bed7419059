#pragma once

class QMenu;

namespace cellarium::gui {

/// Gives each item of a menu an underlined letter of its own, where one is free. An item keeps the letter
/// that its text marks with &, unless an earlier item has it. Items that come from a world's tables have no
/// such mark.
void assignMnemonics(const QMenu& menu);

} // namespace cellarium::gui
