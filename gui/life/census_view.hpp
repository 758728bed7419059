#pragma once

#include "gui/life/census_table.hpp"
#include "gui/shell/workspace.hpp"

class QComboBox;

namespace cellarium::gui {

/// A CensusTable below a choice of the kind of objects to list, and a menu that opens them.
class CensusView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CensusView)

public:
    enum class Opening { InThisTab, InNewTab };

    /// `name` is the table's object name, and begins those of the other controls.
    CensusView(Workspace& workspace, const QString& name, Qt::SortOrder order, Opening opening);

    [[nodiscard]] CensusTable& table() const { return *table_; }
    [[nodiscard]] QMenu& openMenu() const { return *menu_; }
    /// Gives an object that is opened a line of comment on where it comes from. It may give an empty one.
    void setSource(std::function<QString(const std::string& code)> source) { source_ = std::move(source); }
    /// As CensusTable::showCensus.
    void showCensus(const life::Census& census, const life::Rule& rule);
    /// Does nothing unless the chosen row's code spells out its cells.
    void openChosen();

private:
    void open(const life::Census& objects, const QString& title, const QString& source = {});

    Workspace& workspace_;
    Opening opening_;
    std::function<QString(const std::string&)> source_;
    CensusTable* table_;
    QComboBox* kinds_;
    QMenu* menu_;
};

} // namespace cellarium::gui
