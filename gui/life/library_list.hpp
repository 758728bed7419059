#pragma once

#include "gui/life/library.hpp"

#include <QListWidget>

namespace cellarium::gui {

/// The library's entries under their headings, with thumbnails. They can be dragged out.
class LibraryList : public QListWidget {
public:
    LibraryList();

    /// A user's entries stand above the built-in ones.
    void add(LibraryEntry entry);
    void removeUsersEntries();
    /// Shows only the entries that hold all of these words, and makes the best match the current one.
    void search(const QString& text);

    /// Null if there is none.
    [[nodiscard]] const LibraryEntry* currentEntry() const;
    /// The pattern, if the data was dragged out of such a list.
    static std::optional<PatternSource> dragged(const QMimeData& data);

protected:
    [[nodiscard]] QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;

private:
    QStringList words_;
    int usersRows_ = 0;
    QListWidgetItem* lastHeading_ = nullptr;
};

} // namespace cellarium::gui
