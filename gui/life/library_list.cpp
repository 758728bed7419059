#include "gui/life/library_list.hpp"

#include "gui/life/thumbnail.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"

#include <QMimeData>
#include <QPainter>
#include <QStyledItemDelegate>

namespace cellarium::gui {
namespace {

constexpr auto libraryMimeType = "application/x-cellarium-pattern-file";

/// Any other item is a heading.
struct EntryItem : QListWidgetItem {
    explicit EntryItem(LibraryEntry shown) : QListWidgetItem(shown.name), entry(std::move(shown)) {}
    LibraryEntry entry;
};

const LibraryEntry* entryOf(const QListWidgetItem* item) {
    const auto* entryItem = dynamic_cast<const EntryItem*>(item);
    return entryItem != nullptr ? &entryItem->entry : nullptr;
}

class EntryDelegate : public QStyledItemDelegate {
public:
    explicit EntryDelegate(QListWidget* list) : QStyledItemDelegate(list), list_(*list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                                 const QModelIndex& index) const override {
        const int line = option.fontMetrics.height();
        return {tileSide, entryOf(list_.item(index.row())) != nullptr ? std::max(tileSide, 2 * line) + 2 * gap
                                                                      : line + 3 * gap};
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
        const QRect inner = option.rect.adjusted(gap, gap, -gap, -gap);
        painter->save();
        if (const LibraryEntry* entry = entryOf(list_.item(index.row()))) {
            drawHighlight(*painter, option);
            drawThumbnail(*painter, {inner.left(), inner.center().y() - tileSide / 2 + 1, tileSide, tileSide},
                          entry->thumbnail, palette);
            const QRect upper = inner.adjusted(tileSide + 2 * gap, 0, 0, -inner.height() / 2);
            write(upper, Qt::AlignBottom, entry->name, option.font, QPalette::Text);
            write(upper.translated(0, upper.height() + 1), Qt::AlignTop, entry->fact, smaller(option.font),
                  entry->unreadable ? role::problem : role::muted);
        } else {
            QFont bold = smaller(option.font);
            bold.setBold(true);
            write(inner, Qt::AlignBottom, index.data().toString(), bold, role::muted);
        }
        painter->restore();
    }

private:
    static constexpr int tileSide = 48;
    static constexpr int gap = 4;

    static void drawHighlight(QPainter& painter, const QStyleOptionViewItem& option) {
        QColor colour = Qt::transparent;
        if (option.state.testFlag(QStyle::State_Selected)) {
            colour = option.palette.color(role::accent);
            colour.setAlphaF(option.state.testFlag(QStyle::State_HasFocus) ? 0.26F : 0.16F);
        } else if (option.state.testFlag(QStyle::State_MouseOver)) {
            colour = option.palette.color(QPalette::Midlight);
        }
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawRoundedRect(option.rect, 7, 7);
    }

    QListWidget& list_;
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
}

void LibraryList::add(LibraryEntry entry) {
    const bool builtIn = entry.source.isBuiltIn();
    const bool shown = entry.matches(words_);
    const auto append = [&](QListWidgetItem* item) {
        insertItem(builtIn ? count() : usersRows_++, item);
        item->setHidden(!shown);
    };
    if (lastHeading_ == nullptr || lastHeading_->text() != entry.group) {
        lastHeading_ = new QListWidgetItem(entry.group);
        lastHeading_->setFlags(Qt::NoItemFlags);
        append(lastHeading_);
    } else if (shown) {
        lastHeading_->setHidden(false);
    }
    append(new EntryItem(std::move(entry)));
}

void LibraryList::removeUsersEntries() {
    lastHeading_ = nullptr;
    setCurrentRow(-1);
    model()->removeRows(0, std::exchange(usersRows_, 0));
}

void LibraryList::search(const QString& text) {
    const QString phrase = text.simplified();
    words_ = phrase.split(' ', Qt::SkipEmptyParts);
    QListWidgetItem* heading = nullptr;
    QListWidgetItem* best = nullptr;
    int bestRank = -1;
    for (int row = 0; row < count(); ++row) {
        const LibraryEntry* entry = entryOf(item(row));
        const bool shown = entry != nullptr && entry->matches(words_);
        setRowHidden(row, !shown);
        if (entry == nullptr) {
            heading = item(row);
        } else if (shown) {
            heading->setHidden(false);
            const int rank = int{entry->name.contains(phrase, Qt::CaseInsensitive)} +
                             int{entry->name.compare(phrase, Qt::CaseInsensitive) == 0};
            if (rank > bestRank) {
                best = item(row);
                bestRank = rank;
            }
        }
    }
    if (!phrase.isEmpty()) {
        setCurrentItem(best);
    }
    scrollToItem(currentItem());
}

const LibraryEntry* LibraryList::currentEntry() const {
    return entryOf(currentItem());
}

QMimeData* LibraryList::mimeData(const QList<QListWidgetItem*>& items) const {
    const PatternSource& source = entryOf(items.front())->source;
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
