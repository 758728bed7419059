#pragma once

#include <QPalette>

namespace cellarium::gui {

enum class Theme { System, Light, Dark };

/// Sets the application's style, palette and style sheet. Widgets take every colour from the palette.
void applyTheme(Theme theme);
Theme currentTheme();
/// Also where it follows a dark desktop.
bool themeIsDark();

/// What the themes use the palette's less obvious roles for.
namespace role {
inline constexpr auto accent = QPalette::Highlight;
inline constexpr auto muted = QPalette::PlaceholderText;
inline constexpr auto border = QPalette::Mid;
inline constexpr auto backdrop = QPalette::Shadow; ///< Beyond the world's edges.
inline constexpr auto problem = QPalette::BrightText;
} // namespace role

/// The colour of one line among several in a plot. They are told apart in both themes.
QColor lineColour(std::size_t index);

} // namespace cellarium::gui
