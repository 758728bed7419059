#pragma once

#include "gui/support/background_work.hpp"
#include "life/objects/identify.hpp"

#include <QTreeWidget>

namespace cellarium::gui {

/// An apgcode with its rule, as it is pasted or opened again: "xq4_153", or "xp2_3/b2s34h".
QString codeWithRule(const std::string& code, const life::Rule& rule);

/// A row for each kind of object, with its picture, its name or code, its speed, period or size, and its
/// count.
class CensusTable : public QTreeWidget {
    Q_OBJECT

public:
    /// The order is by count, until the user clicks a heading.
    CensusTable(Qt::SortOrder order, Machine machine);

    /// Adds rows and changes counts, but only an empty census removes any. The rule decides whether objects
    /// have names.
    void showCensus(const life::Census& census, const life::Rule& rule);
    /// Hides the rows of other kinds, as CodePrefix tells them.
    void listOnly(std::optional<life::ObjectKind> kind);
    /// The rows that are not hidden.
    [[nodiscard]] life::Census listed() const;
    /// What stands below a row's name. A ship has its period there until it has been run for its speed.
    [[nodiscard]] QString factOf(const std::string& code) const;
    [[nodiscard]] const life::Rule& rule() const { return rule_; }
    /// Empty while no row is selected.
    [[nodiscard]] std::string chosenCode() const;

protected:
    /// Copy takes the chosen row's codeWithRule().
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

private:
    [[nodiscard]] bool lists(const std::string& code) const;
    void findMissingSpeeds();

    Machine machine_;
    life::Rule rule_;
    std::optional<life::ObjectKind> kind_;
    std::map<std::string, QString> speeds_;
    std::map<std::string, QTreeWidgetItem*> rows_;
    BackgroundWork speedFinder_;
};

} // namespace cellarium::gui
