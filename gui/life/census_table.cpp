#include "gui/life/census_table.hpp"

#include "base/text.hpp"
#include "gui/life/thumbnail.hpp"
#include "gui/support/text.hpp"
#include "gui/support/theme.hpp"
#include "gui/support/widgets.hpp"
#include "life/objects/apgcode.hpp"
#include "life/objects/census_sheet.hpp"
#include "life/objects/object_names.hpp"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace cellarium::gui {
namespace {

constexpr int codeRole = Qt::UserRole;
constexpr int censusTileSide = 34;

/// The count is kept as a number, which sorts rightly.
class CensusDelegate : public QStyledItemDelegate {
public:
    explicit CensusDelegate(CensusTable* table) : QStyledItemDelegate(table), table_(*table) {}

    [[nodiscard]] QString displayText(const QVariant& value, const QLocale& /*locale*/) const override {
        return value.typeId() == QMetaType::LongLong ? shortText(BigInt(value.value<std::int64_t>()))
                                                     : value.toString();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (index.column() != 0) {
            return;
        }
        const std::string code = index.data(codeRole).toString().toStdString();
        painter->save();
        drawThumbnail(*painter,
                      {option.rect.left() + 2, option.rect.center().y() - censusTileSide / 2 + 1,
                       censusTileSide, censusTileSide},
                      thumbnailOfCode(code), option.palette);
        const QString fact = table_.factOf(code);
        const QFontMetrics small(smaller(option.font));
        const int height = option.fontMetrics.height() + (fact.isEmpty() ? 0 : small.height());
        QRect lines = option.rect.adjusted(censusTileSide + 8, 0, 0, 0);
        lines.setTop(lines.center().y() - height / 2);
        const bool isChosen = option.state.testFlag(QStyle::State_Selected);
        painter->setFont(option.font);
        painter->setPen(option.palette.color(isChosen ? QPalette::HighlightedText : QPalette::Text));
        painter->drawText(
            lines, Qt::AlignTop,
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, lines.width()));
        painter->setFont(smaller(option.font));
        painter->setPen(option.palette.color(isChosen ? QPalette::HighlightedText : role::muted));
        painter->drawText(lines.translated(0, option.fontMetrics.height()), Qt::AlignTop,
                          small.elidedText(fact, Qt::ElideRight, lines.width()));
        painter->restore();
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (index.column() == 0) { // The style only gives the row its height and its background.
            option->features |= QStyleOptionViewItem::HasDecoration;
            option->decorationSize = {censusTileSide + 2,
                                      std::max(censusTileSide + 4, 2 * option->fontMetrics.height())};
            option->text.clear();
        }
    }

private:
    /// A result's file may have any text for a code.
    [[nodiscard]] QImage thumbnailOfCode(const std::string& code) const {
        const life::Rule rule = table_.rule().base();
        try {
            return life::CodePrefix::of(code).spellsCells
                       ? thumbnailOf(life::decodeApgcode(code, MemoryAccount(), rule.states()), rule)
                       : QImage();
        } catch (const Error&) {
            return {};
        }
    }

    const CensusTable& table_;
};

} // namespace

QString codeWithRule(const std::string& code, const life::Rule& rule) {
    const life::Rule base = rule.base();
    if (code.empty() || base == life::Rule()) {
        return qt(code);
    }
    // Catagolue's spelling of B36/S23 is b36s23. Other rules stay as they are, since case counts in a MAP.
    const std::string& text = base.toString();
    const bool isBirthSurvival = !base.isFromFile() && text.starts_with('B') && base.states() == 2;
    return qt(code + '/' + (isBirthSurvival ? lowerCase(replaced(text, "/", "")) : text));
}

CensusTable::CensusTable(Qt::SortOrder order, Machine machine) : machine_(std::move(machine)) {
    setHeaderLabels({tr("Object"), tr("Count")});
    headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    setItemDelegate(new CensusDelegate(this));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setMinimumHeight(3 * censusTileSide);
    header()->setFont(smaller(font()));
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    sortByColumn(1, order);
    setSortingEnabled(true);
}

void CensusTable::showCensus(const life::Census& census, const life::Rule& rule) {
    rule_ = rule;
    if (census.empty()) {
        speedFinder_.cancel();
        rows_.clear();
        speeds_.clear();
        clear();
    }
    const std::size_t rowsBefore = rows_.size();
    setSortingEnabled(false); // Or it would sort after each row.
    for (const auto& [code, count] : census) {
        QTreeWidgetItem*& row = rows_[code];
        if (row == nullptr) {
            const std::string name = life::nameOfObject(code, rule);
            row = new QTreeWidgetItem(this, {name.empty() ? qt(code) : capitalised(qt(name))});
            row->setData(0, codeRole, qt(code));
            row->setToolTip(0, plainTooltip(name.empty() ? qt(code) : row->text(0) + '\n' + qt(code)));
            row->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
            row->setHidden(!lists(code));
        }
        row->setData(1, Qt::DisplayRole, qlonglong{count});
    }
    setSortingEnabled(true);
    if (rows_.size() > rowsBefore) {
        findMissingSpeeds();
    }
}

void CensusTable::findMissingSpeeds() {
    std::vector<std::string> ships;
    for (const auto& [code, row] : rows_) {
        if (code.starts_with("xq") && !speeds_.contains(code)) {
            ships.push_back(code);
        }
    }
    const Machine machine{machine_.isa, Workers(1), machine_.memory};
    speedFinder_.start(
        [this, ships, machine, rule = rule_](Progress& progress, const BackgroundWork::Post& post) {
            for (auto ship = ships.begin(); ship != ships.end() && !progress.cancelled(); ++ship) {
                post([this, code = *ship, speed = life::speedOfCode(*ship, rule, machine, progress)] {
                    speeds_[code] = qt(speed);
                    viewport()->update();
                });
            }
        });
}

bool CensusTable::lists(const std::string& code) const {
    return !kind_ || life::CodePrefix::of(code).kind == kind_;
}

void CensusTable::listOnly(std::optional<life::ObjectKind> kind) {
    kind_ = kind;
    if (!lists(chosenCode())) {
        clearSelection();
    }
    for (const auto& [code, row] : rows_) {
        row->setHidden(!lists(code));
    }
    scrollToTop();
}

life::Census CensusTable::listed() const {
    life::Census census;
    for (const auto& [code, row] : rows_) {
        if (lists(code)) {
            census[code] = row->data(1, Qt::DisplayRole).toLongLong();
        }
    }
    return census;
}

QString CensusTable::factOf(const std::string& code) const {
    const life::CodePrefix prefix = life::CodePrefix::of(code);
    const QString number = shortText(BigInt(prefix.number));
    if (prefix.kind == life::ObjectKind::StillLife) {
        return cellsText(prefix.number);
    }
    if (prefix.kind == life::ObjectKind::Oscillator) {
        return tr("Period %1").arg(number);
    }
    if (prefix.kind != life::ObjectKind::Spaceship) {
        return prefix.number > 0 ? tr("Grows, with period %1").arg(number) : QString();
    }
    const auto speed = speeds_.find(code);
    return speed == speeds_.end() || speed->second.isEmpty() ? tr("Spaceship of period %1").arg(number)
                                                             : speed->second;
}

std::string CensusTable::chosenCode() const {
    const QList<QTreeWidgetItem*> chosen = selectedItems();
    return chosen.empty() ? "" : chosen.front()->data(0, codeRole).toString().toStdString();
}

void CensusTable::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        QApplication::clipboard()->setText(codeWithRule(chosenCode(), rule_));
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

bool CensusTable::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && !chosenCode().empty() &&
        static_cast<QKeyEvent*>(event)->matches(QKeySequence::Copy)) {
        event->accept();
        return true;
    }
    return QTreeWidget::event(event);
}

} // namespace cellarium::gui
