#pragma once

class QMenu;

namespace cellarium::gui {

/// Gives each item of a menu an underlined letter of its own, as far as its letters go. An & in an item's
/// text is a wish, which the first item to make it gets. Many items come from a world's tables, and cannot
/// wish.
void assignMnemonics(const QMenu& menu);

} // namespace cellarium::gui
