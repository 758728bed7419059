#pragma once

#include "life/analysis/fate.hpp"

#include <QTreeWidget>

namespace cellarium::gui {

/// A row for each kind of object, with its picture, its name or code, and its count.
class CensusTable : public QTreeWidget {
    Q_OBJECT

public:
    /// The order is by count, until the user clicks a heading.
    explicit CensusTable(Qt::SortOrder order);

    /// Adds rows and changes counts, but only an empty census removes any. The rule decides whether objects
    /// have names.
    void showCensus(const life::Census& census, const life::Rule& rule);
    /// Empty while no row is selected.
    [[nodiscard]] std::string chosenCode() const;

protected:
    /// Copy takes the chosen row's apgcode.
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    std::map<std::string, QTreeWidgetItem*> rows_;
};

} // namespace cellarium::gui
