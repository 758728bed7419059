#include "gui/support/icons.hpp"

#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QSvgRenderer>

namespace cellarium::gui {
namespace {

/// Draws an SVG whose `currentColor` is the palette's.
class ThemedIcon final : public QIconEngine {
public:
    explicit ThemedIcon(QByteArray svg) : svg_(std::move(svg)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new ThemedIcon(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QPalette::ColorGroup group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
        const QColor ink =
            QApplication::palette().color(group, state == QIcon::On ? role::accent : QPalette::WindowText);
        const QString key = QString("icon %1 %2 %3").arg(qHash(svg_)).arg(size.width()).arg(ink.name());
        QPixmap drawn;
        if (!QPixmapCache::find(key, &drawn) && !size.isEmpty()) {
            drawn = QPixmap(size);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            QSvgRenderer(QByteArray(svg_).replace("currentColor", ink.name().toLatin1())).render(&painter);
            painter.end();
            QPixmapCache::insert(key, drawn);
        }
        return drawn;
    }

private:
    QByteArray svg_;
};

class IconStyle final : public QProxyStyle {
public:
    IconStyle() : QProxyStyle("Fusion") {}

    [[nodiscard]] QIcon standardIcon(StandardPixmap stock, const QStyleOption* option,
                                     const QWidget* widget) const override {
        static const QHash<StandardPixmap, QString> ours{{SP_ArrowBack, "arrow-left"},
                                                         {SP_ArrowForward, "arrow-right"},
                                                         {SP_FileDialogToParent, "arrow-up"},
                                                         {SP_FileDialogNewFolder, "folder-new"},
                                                         {SP_FileDialogListView, "gallery"},
                                                         {SP_FileDialogDetailedView, "details"},
                                                         {SP_DirIcon, "folder"},
                                                         {SP_DirHomeIcon, "folder"},
                                                         {SP_DirLinkIcon, "folder"},
                                                         {SP_FileIcon, "file"},
                                                         {SP_FileLinkIcon, "file"},
                                                         {SP_ComputerIcon, "computer"},
                                                         {SP_DriveHDIcon, "computer"},
                                                         {SP_LineEditClearButton, "close"},
                                                         {SP_MessageBoxWarning, "warning"},
                                                         {SP_ToolBarHorizontalExtensionButton, "more"}};
        return ours.contains(stock) ? icon(ours[stock]) : QProxyStyle::standardIcon(stock, option, widget);
    }
};

} // namespace

QStyle* newStyleWithIcons() {
    return new IconStyle;
}

QIcon icon(const QString& name) {
    const QByteArray svg = resource(":/icons/" + name + ".svg");
    return svg.isEmpty() ? QIcon() : QIcon(new ThemedIcon(svg));
}

QIcon signedIcon(const QString& name, const QString& sign) {
    QByteArray svg = resource(":/icons/" + name + ".svg");
    if (sign == "+" || sign == "−") {
        const QString badge = R"(<circle cx="18.5" cy="18.5" r="5" fill="%1" stroke="#fff"/>
                                 <path d="M15.8 18.5h5.4%2" stroke="#fff" stroke-width="1.6"/></svg>)";
        svg.replace(
            "</svg>",
            badge.arg(sign == "+" ? "#2b3440" : "#c0392b", sign == "+" ? "M18.5 15.8v5.4" : "").toUtf8());
    }
    return svg.isEmpty() ? QIcon() : QIcon(new ThemedIcon(svg));
}

QIcon swatchIcon(const QColor& colour, const QString& symbol) {
    const QString svg = R"(<svg viewBox="0 0 24 24"><rect x="3" y="3" width="18" height="18" rx="5" fill="%1"
                           stroke="currentColor" stroke-opacity="0.3" stroke-width="1.5"/>
                           <text x="12" y="%5" font-size="%6" font-weight="bold" text-anchor="middle"
                           font-family="%2" fill="%3">%4</text></svg>)";
    const bool isLong = symbol.size() > 1;
    const QString ink = qGray(colour.rgb()) > 150 ? "black" : "white";
    return QIcon(
        new ThemedIcon(svg.arg(colour.name(), QFont().family().toHtmlEscaped(), ink, symbol.toHtmlEscaped(),
                               isLong ? "15.5" : "16.5", isLong ? "9.5" : "13")
                           .toUtf8()));
}

} // namespace cellarium::gui
