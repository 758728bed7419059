#include "gui/life/library_list.hpp"

#include "gui/life/thumbnail.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QApplication>
#include <QMimeData>
#include <QPainter>
#include <QStyledItemDelegate>
#include <numeric>

namespace cellarium::gui {
namespace {

constexpr auto libraryMimeType = "application/x-cellarium-pattern-file";

/// Null for a heading.
const LibraryEntry* entryOf(const QModelIndex& index) {
    return static_cast<const LibraryEntry*>(index.data(Qt::UserRole).value<void*>());
}

class EntryDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const override {
        const int line = option.fontMetrics.height();
        return {tileSide, entryOf(index) != nullptr ? std::max(tileSide, line) + 2 : line + 2 * gap};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QPalette& palette = option.palette;
        const auto write = [&](const QRect& area, Qt::Alignment alignment, const QString& text,
                               const QFont& font, QPalette::ColorRole colour) {
            painter->setFont(font);
            painter->setPen(palette.color(colour));
            painter->drawText(area, static_cast<int>(alignment) | Qt::TextSingleLine,
                              painter->fontMetrics().elidedText(text, Qt::ElideRight, area.width()));
        };
        const QRect inner = option.rect.adjusted(1, 0, -gap, 0);
        painter->save();
        if (const LibraryEntry* entry = entryOf(index)) {
            drawHighlight(*painter, option);
            drawThumbnail(*painter, {inner.left(), inner.center().y() - tileSide / 2 + 1, tileSide, tileSide},
                          entry->thumbnail, palette);
            const QRect beside = inner.adjusted(tileSide + 2 * gap, 0, 0, 0);
            write(beside, Qt::AlignVCenter, entry->name, option.font,
                  entry->unreadable ? role::problem : QPalette::Text);
            if (const QFont small = smaller(option.font); // The tooltip has it in any case.
                option.fontMetrics.horizontalAdvance(entry->name) +
                    QFontMetrics(small).horizontalAdvance(entry->fact) + 2 * gap <=
                beside.width()) {
                write(beside, Qt::AlignVCenter | Qt::AlignRight, entry->fact, small, role::muted);
            }
        } else {
            QFont bold = smaller(option.font);
            bold.setBold(true);
            write(inner, Qt::AlignVCenter, index.data().toString(), bold, role::muted);
        }
        painter->restore();
    }

private:
    static constexpr int tileSide = 26;
    static constexpr int gap = 4;

    static void drawHighlight(QPainter& painter, const QStyleOptionViewItem& option) {
        QColor colour = Qt::transparent;
        if (option.state.testFlag(QStyle::State_Selected)) {
            colour = QApplication::palette().color(role::accent); // The list's own is transparent.
            colour.setAlphaF(option.state.testFlag(QStyle::State_HasFocus) ? 0.26F : 0.16F);
        } else if (option.state.testFlag(QStyle::State_MouseOver)) {
            colour = option.palette.color(QPalette::Midlight);
        }
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawRoundedRect(option.rect, 7, 7);
    }
};

} // namespace

LibraryList::LibraryList() {
    setItemDelegate(new EntryDelegate(this));
    setFrameShape(NoFrame);
    viewport()->setAutoFillBackground(false);
    viewport()->setAttribute(Qt::WA_Hover);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    setDragDropMode(DragOnly);
    setHeaderHidden(true);
    setIndentation(10);
    setExpandsOnDoubleClick(false);
    connect(this, &QTreeWidget::itemClicked, this,
            [](QTreeWidgetItem* item) { item->setExpanded(!item->isExpanded()); });
}

void LibraryList::add(LibraryEntry entry) {
    std::deque<LibraryEntry>& entries = entry.source.isBuiltIn() ? builtIn_ : users_;
    show(entries.emplace_back(std::move(entry)));
}

QTreeWidgetItem* LibraryList::headingOf(const QString& group, bool builtIn) {
    if (const auto known = headings_.find({group, builtIn}); known != headings_.end()) {
        return known->second;
    }
    auto* heading = headings_[{group, builtIn}] = new QTreeWidgetItem({group.section('/', -1)});
    heading->setFlags(Qt::ItemIsEnabled);
    if (const QString above = group.section('/', 0, -2); above.isEmpty()) {
        insertTopLevelItem(builtIn ? topLevelItemCount() : 0, heading);
        heading->setExpanded(true);
    } else { // Folders stand above the files beside them.
        QTreeWidgetItem* parent = headingOf(above, builtIn);
        int place = 0;
        while (place < parent->childCount() && parent->child(place)->data(0, Qt::UserRole).isNull()) {
            ++place;
        }
        parent->insertChild(place, heading);
    }
    return heading;
}

void LibraryList::show(const LibraryEntry& entry) {
    const std::optional<int> rank = query_.rankOf(entry);
    if (!rank) {
        return;
    }
    auto* item = new QTreeWidgetItem({entry.name});
    item->setToolTip(0, plainTooltip(entry.name + '\n' + entry.fact));
    item->setData(0, Qt::UserRole, QVariant::fromValue<void*>(const_cast<LibraryEntry*>(&entry)));
    if (query_.empty()) {
        headingOf(entry.group, entry.source.isBuiltIn())->addChild(item);
    } else {
        insertTopLevelItem(std::accumulate(matchCounts_.begin(), matchCounts_.begin() + *rank + 1, 0), item);
        ++matchCounts_[*rank];
    }
}

void LibraryList::refill() {
    setCurrentItem(nullptr);
    clear();
    headings_.clear();
    matchCounts_ = {};
    setRootIsDecorated(query_.empty());
    for (const auto* entries : {&builtIn_, &users_}) {
        for (const LibraryEntry& entry : *entries) {
            show(entry);
        }
    }
    setCurrentItem(query_.empty() ? nullptr : topLevelItem(0));
    scrollToTop();
}

void LibraryList::removeUsersEntries() {
    const std::deque<LibraryEntry> removed = std::exchange(users_, {}); // Their items still point to them.
    refill();
}

void LibraryList::search(const QString& text) {
    query_ = LibraryQuery(text);
    refill();
}

const LibraryEntry* LibraryList::currentEntry() const {
    return entryOf(currentIndex());
}

QMimeData* LibraryList::mimeData(const QList<QTreeWidgetItem*>& items) const {
    const PatternSource& source = entryOf(indexFromItem(items.front()))->source;
    auto* mime = new QMimeData;
    mime->setText(source.title);
    mime->setData(libraryMimeType, source.fileName.toUtf8());
    return mime;
}

std::optional<PatternSource> LibraryList::dragged(const QMimeData& data) {
    if (!data.hasFormat(libraryMimeType)) {
        return std::nullopt;
    }
    return PatternSource{data.text(), QString::fromUtf8(data.data(libraryMimeType))};
}

} // namespace cellarium::gui
