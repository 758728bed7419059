#include "gui/life/census_view.hpp"

#include "gui/shell/files/opening.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "life/formats/pattern_file.hpp"
#include "life/objects/census_sheet.hpp"
#include "life/objects/object_names.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <sstream>

namespace cellarium::gui {
namespace {

struct KindToList {
    std::optional<life::ObjectKind> kind;
    const char* label;
};

constexpr std::array<KindToList, 5> kindsToList{{
    {std::nullopt, QT_TRANSLATE_NOOP("CensusView", "All objects")},
    {life::ObjectKind::StillLife, QT_TRANSLATE_NOOP("CensusView", "Still lifes")},
    {life::ObjectKind::Oscillator, QT_TRANSLATE_NOOP("CensusView", "Oscillators")},
    {life::ObjectKind::Spaceship, QT_TRANSLATE_NOOP("CensusView", "Spaceships")},
    {life::ObjectKind::Unknown, QT_TRANSLATE_NOOP("CensusView", "Others")},
}};

bool spellsCells(const std::string& code) {
    return life::CodePrefix::of(code).spellsCells;
}

} // namespace

CensusView::CensusView(Workspace& workspace, const QString& name, Qt::SortOrder order, Opening opening)
    : workspace_(workspace),
      opening_(opening),
      table_(new CensusTable(order, workspace.session().machine())),
      kinds_(new QComboBox),
      menu_(new QMenu(this)) {
    nameControl(*table_, name, tr("Census"));
    nameControl(*kinds_, name + "-kind", tr("Kind of objects"), tr("Lists only the objects of one kind"));
    for (const KindToList& each : kindsToList) {
        kinds_->addItem(tr(each.label));
    }
    kinds_->setSizeAdjustPolicy(QComboBox::AdjustToContents); // A count that is cut off would mislead.
    QAction* object = menu_->addAction(tr("Open the chosen &object"), this, [this] { openChosen(); });
    QAction* sheet = menu_->addAction(tr("Open a &sheet of all that are listed"), this,
                                      [this] { open(table_->listed(), tr("Census")); });
    object->setObjectName(name + "-object");
    sheet->setObjectName(name + "-sheet");
    auto* button = new QPushButton(tr("Open"));
    button->setMenu(menu_);

    auto* row = new QHBoxLayout;
    row->addWidget(kinds_, 1);
    row->addWidget(button);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(table_, 1);

    connect(kinds_, &QComboBox::currentIndexChanged, this,
            [this](int index) { table_->listOnly(kindsToList.at(index).kind); });
    connect(menu_, &QMenu::aboutToShow, this, [this, object, sheet] {
        object->setEnabled(spellsCells(table_->chosenCode()));
        sheet->setEnabled(
            std::ranges::any_of(table_->listed(), spellsCells, &life::Census::value_type::first));
    });
    setEnabled(false);
    table_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(table_, &QWidget::customContextMenuRequested, this,
            [this](QPoint place) { menu_->popup(table_->viewport()->mapToGlobal(place)); });
}

void CensusView::showCensus(const life::Census& census, const life::Rule& rule) {
    setEnabled(!census.empty());
    table_->showCensus(census, rule);
    std::map<std::optional<life::ObjectKind>, std::size_t> rows{{std::nullopt, census.size()}};
    for (const auto& [code, count] : census) {
        ++rows[life::CodePrefix::of(code).kind];
    }
    for (int index = 0; const KindToList& each : kindsToList) {
        kinds_->setItemText(index++,
                            QString("%1 (%2)").arg(tr(each.label), shortText(BigInt(rows[each.kind]))));
    }
}

void CensusView::openChosen() {
    if (const std::string code = table_->chosenCode(); spellsCells(code)) {
        open({{code, 1}}, qt(code), source_ ? source_(code) : QString());
    }
}

void CensusView::open(const life::Census& objects, const QString& title, const QString& source) {
    Session& session = workspace_.session();
    const auto layOut = [objects, source, rule = table_->rule(),
                         machine = session.machine()](Progress& progress) {
        life::Pattern sheet = life::sheetOf(objects, rule, machine, progress);
        if (objects.size() == 1) {
            const std::string& code = objects.begin()->first;
            const std::string name = life::nameOfObject(code, rule);
            const Box box = sheet.cells.bounds().value_or(Box());
            sheet.cells = sheet.cells.translated(-box.x, -box.y, {machine.memory, progress});
            sheet.notes = {.name = name.empty() ? code : name};
            sheet.notes.comments.assign(source.isEmpty() ? 0 : 1, source.toStdString());
        }
        std::ostringstream text;
        life::writePattern(text, sheet, {life::PatternFormat::Rle}, machine.memory, progress);
        return QByteArray::fromStdString(text.str());
    };
    session.perform(tr("Laying out the objects"), this, layOut, [this, title](const QByteArray& text) {
        opening_ == Opening::InNewTab ? openTextInNewTab(workspace_, text, title)
                                      : openText(workspace_, text, title);
    });
}

} // namespace cellarium::gui
