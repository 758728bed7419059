#include "gui/support/theme.hpp"

#include "gui/support/icons.hpp"

#include <QApplication>
#include <QFile>
#include <QToolTip>
#include <array>

namespace cellarium::gui {
namespace {

struct ThemeColours {
    QRgb window, field, hover, border, backdrop, text, muted, disabled, accent, onAccent, problem;
};

constexpr ThemeColours lightColours{.window = 0xf6f7f8,
                                    .field = 0xffffff,
                                    .hover = 0xe7eaed,
                                    .border = 0xd3d7dd,
                                    .backdrop = 0xe3e6ea,
                                    .text = 0x22272e,
                                    .muted = 0x636c78,
                                    .disabled = 0xadb3bc,
                                    .accent = 0x0d8577,
                                    .onAccent = 0xffffff,
                                    .problem = 0xb8380f};
constexpr ThemeColours darkColours{.window = 0x22252b,
                                   .field = 0x191b20,
                                   .hover = 0x31363e,
                                   .border = 0x3d434d,
                                   .backdrop = 0x2b2f36,
                                   .text = 0xe3e6ea,
                                   .muted = 0x9aa3af,
                                   .disabled = 0x5b626d,
                                   .accent = 0x2fb5a4,
                                   .onAccent = 0x07211e,
                                   .problem = 0xff9a73};

Theme& appliedTheme() {
    static Theme theme = Theme::System;
    return theme;
}

QPalette paletteOf(const ThemeColours& colours) {
    QPalette palette{QColor(colours.window), QColor(colours.window)};
    const auto set = [&](QRgb colour, std::initializer_list<QPalette::ColorRole> roles) {
        for (const auto colourRole : roles) {
            palette.setColor(colourRole, QColor(colour));
        }
    };
    set(colours.field, {QPalette::Base, QPalette::ToolTipBase});
    set(colours.window, {QPalette::AlternateBase});
    set(colours.hover, {QPalette::Midlight});
    set(colours.border, {role::border});
    set(colours.backdrop, {role::backdrop});
    set(colours.text, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText});
    set(colours.muted, {role::muted});
    set(colours.accent, {role::accent, QPalette::Link});
    set(colours.onAccent, {QPalette::HighlightedText});
    set(colours.problem, {role::problem});
    for (const auto colourRole : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, colourRole, QColor(colours.disabled));
    }
    return palette;
}

} // namespace

void applyTheme(Theme theme) {
    // The desktop's own palette can be seen only before ours replaces it.
    static const bool systemIsDark = themeIsDark();
    const bool dark = theme == Theme::Dark || (theme == Theme::System && systemIsDark);
    const ThemeColours& colours = dark ? darkColours : lightColours;

    QFile sheet(":/icons/theme.qss");
    if (!sheet.open(QIODevice::ReadOnly)) {
        qFatal("The resources are not linked in");
    }
    appliedTheme() = theme;
    qApp->setStyleSheet({});
    QApplication::setStyle(newStyleWithIcons());
    QApplication::setPalette(paletteOf(colours));
    QToolTip::setPalette(QApplication::palette());
    qApp->setStyleSheet(QString::fromUtf8(sheet.readAll())
                            .replace("$muted", QColor(colours.muted).name())
                            .replace("$disabled", QColor(colours.disabled).name())
                            .replace("$tint", '#' + QString::number(0x2a000000 | colours.accent, 16)));
}

Theme currentTheme() {
    return appliedTheme();
}

bool themeIsDark() {
    return QApplication::palette().color(QPalette::Window).lightness() < 128;
}

QColor lineColour(std::size_t index) {
    constexpr std::array<QRgb, 8> colours{0x2b8fdd, 0x8d939e, 0xb765d1, 0xd99a1c,
                                          0xe2573f, 0x36a852, 0x19b2b2, 0xe069a4};
    return {colours[index % colours.size()]};
}

} // namespace cellarium::gui
