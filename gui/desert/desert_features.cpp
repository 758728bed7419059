#include "gui/desert/desert_features.hpp"

#include "desert/desert_world.hpp"
#include "desert/story/names.hpp"
#include "desert/view/painter.hpp"
#include "desert/view/species.hpp"
#include "gui/desert/chronicle_panel.hpp"
#include "gui/desert/descent_view.hpp"
#include "gui/features/panels/live_panel.hpp"
#include "gui/shell/files/file_dialogs.hpp"
#include "gui/support/icons.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "io/document.hpp"

#include <QDockWidget>
#include <QFileInfo>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPushButton>
#include <QSplitter>
#include <QTreeWidget>

namespace cellarium::gui {
namespace {

using desert::Genome;
using desert::Species;

/// Draws the tree of descent, and lists the commonest species. Choosing one in either lights it up on the
/// map.
class SpeciesPanel : public LivePanel {
    Q_DECLARE_TR_FUNCTIONS(SpeciesPanel)

public:
    explicit SpeciesPanel(Session& session)
        : LivePanel(session),
          tree_(new DescentView([this](std::optional<Genome> genome) { highlight(genome); })),
          table_(new QTreeWidget),
          note_(noteLabel()),
          showAll_(new QPushButton(tr("Show all"))) {
        QStringList headings{tr("Name")};
        headings << tr("Leaf") << tr("Root") << tr("Graze") << tr("Thorn"); // Short, to leave the names room.
        table_->setHeaderLabels(headings << tr("Share"));
        for (int gene = 0; gene < desert::geneCount; ++gene) {
            table_->headerItem()->setToolTip(1 + gene, plainTooltip(desert::genes[gene].help));
        }
        nameControl(*table_, "species-list", tr("Species"));
        table_->setRootIsDecorated(false);
        table_->setUniformRowHeights(true);
        table_->setIconSize({12, 12});
        table_->setMinimumHeight(40);
        table_->setFont(smaller(font()));
        table_->header()->setFont(table_->font());
        table_->header()->setMinimumSectionSize(0);
        table_->header()->setStretchLastSection(false);
        table_->header()->setSectionsMovable(false);
        table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        table_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        note_->setObjectName("species-note");
        showAll_->setObjectName("show-all-species");
        showAll_->hide();

        auto* footer = new QHBoxLayout;
        footer->addWidget(note_, 1);
        footer->addWidget(showAll_);
        auto* splitter = new QSplitter(Qt::Vertical);
        splitter->addWidget(tree_);
        splitter->addWidget(table_);
        splitter->setSizes({3000, 2000}); // Only their ratio counts.
        column().addWidget(splitter, 1);
        column().addLayout(footer);

        connect(table_, &QTreeWidget::itemSelectionChanged, this, [this] {
            const QList<QTreeWidgetItem*> chosen = table_->selectedItems();
            highlight(chosen.empty()
                          ? std::nullopt
                          : std::optional(listed_[table_->indexOfTopLevelItem(chosen.front())].genome));
        });
        connect(showAll_, &QPushButton::clicked, this, [this] { highlight(std::nullopt); });
        QObject::connect(&session, &Session::worldReplaced, this, [this] { highlight(std::nullopt); });
        session.watch(desert::whileEvolving(), this, [this](bool evolves) {
            if (!evolves) {
                highlight(std::nullopt);
            }
        });
    }

    /// False if that changes nothing.
    bool highlight(std::optional<Genome> genome) {
        const PaintStyle style = session().viewpoint().style();
        if (desert::highlightedSpecies(style) == genome) {
            return false;
        }
        session().viewpoint().setStyle(desert::withHighlightedSpecies(style, genome));
        fillTable();
        return true;
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        event->setAccepted(event->key() == Qt::Key_Escape && highlight(std::nullopt));
    }

    void refresh() override {
        if (!session().hasWorld() || isCounting_) {
            isStale_ = isCounting_;
            return;
        }
        isCounting_ = true;
        auto found = std::make_shared<std::pair<std::vector<Species>, desert::Descent>>();
        const auto count = [found](runner::JobContext& job) {
            const auto& world = dynamic_cast<const desert::DesertWorld&>(job.timeline.world());
            *found = {desert::communityOf(desert::lifeByGenome(world.state(), world.machine())).species,
                      world.story().descent()};
        };
        session().postBetweenSteps({"", runner::Access::Reads, count},
                                   [this, found, alive = QPointer(this)](bool) {
                                       if (alive) {
                                           isCounting_ = false;
                                           tree_->setDescent(std::move(found->second));
                                           take(found->first);
                                           if (std::exchange(isStale_, false)) {
                                               refreshSoon();
                                           }
                                       }
                                   });
    }

private:
    /// Under the mouse the rows keep their places, or they would slip away from a click. The chosen species
    /// always stays in the list.
    void take(const std::vector<Species>& commonestFirst) {
        constexpr std::size_t mostRows = 30;
        const auto updated = [&](Genome genome) {
            const auto species = std::ranges::find(commonestFirst, genome, &Species::genome);
            return species == commonestFirst.end() ? Species{genome, 0} : *species;
        };
        if (table_->underMouse() && session().running() && !listed_.empty()) {
            for (Species& species : listed_) {
                species = updated(species.genome);
            }
        } else {
            listed_ = commonestFirst;
            listed_.resize(std::min(listed_.size(), mostRows));
            if (const auto chosen = desert::highlightedSpecies(session().viewpoint().style());
                chosen && std::ranges::count(listed_, *chosen, &Species::genome) == 0) {
                listed_.push_back(updated(*chosen));
            }
        }
        fillTable();
    }

    void fillTable() {
        const QSignalBlocker quiet(table_);
        while (table_->topLevelItemCount() > std::ssize(listed_)) {
            delete table_->takeTopLevelItem(table_->topLevelItemCount() - 1);
        }
        const std::optional<Genome> chosen = desert::highlightedSpecies(session().viewpoint().style());
        for (int i = 0; i < std::ssize(listed_); ++i) {
            QTreeWidgetItem* row =
                i < table_->topLevelItemCount() ? table_->topLevelItem(i) : new QTreeWidgetItem(table_);
            fillRow(*row, listed_[i]);
            if (listed_[i].genome == chosen && table_->currentItem() != row) {
                table_->selectionModel()->setCurrentIndex(table_->model()->index(i, 0),
                                                          QItemSelectionModel::NoUpdate);
            }
            row->setSelected(listed_[i].genome == chosen);
        }
        tree_->setChosen(chosen);
        showAll_->setVisible(chosen.has_value());
        const Settings& settings = session().frame().settings;
        if (!desert::whileEvolving().holdsIn(settings)) {
            note_->setText(tr("Choose the preset Evolving, and life will have species."));
        } else if (chosen) {
            const auto listed = std::ranges::find(listed_, *chosen, &Species::genome);
            note_->setText(tree_->describe(*chosen, listed == listed_.end() ? 0 : listed->share));
        } else {
            note_->setText(listed_.empty() ? tr("Nothing lives yet.")
                                           : tr("Choose a species to see where it lives."));
        }
    }

    void fillRow(QTreeWidgetItem& row, const Species& species) const {
        row.setIcon(0, swatchIcon(qt(desert::colourOfSpecies(species.genome))));
        row.setText(0, qt(desert::nameOf(species.genome)));
        row.setToolTip(0, plainTooltip(tree_->describe(species.genome, species.share)));
        int column = 1;
        const auto add = [&](const QString& text) {
            row.setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
            row.setText(column++, text);
        };
        for (int gene = 0; gene < desert::geneCount; ++gene) {
            const double trait = desert::traitOf(species.genome, desert::Gene{gene});
            add(trait == 0 ? "–" : QString::number(trait, 'f', 2));
        }
        add(species.share == 0 ? "<0.1%" : QString::number(100 * species.share, 'f', 1) + '%');
    }

    DescentView* tree_;
    QTreeWidget* table_;
    QLabel* note_;
    QPushButton* showAll_;
    std::vector<Species> listed_; ///< One for each row.
    bool isCounting_ = false;
    bool isStale_ = false; ///< A frame has come since the count began.
};

void addTreeExport(Workspace& workspace) {
    Session& session = workspace.session();
    const FileFormat format = io::formatToSave("tree.nwk", session.kind());
    const auto save = [&workspace, &session, format](const QString& fileName) {
        const QString name = QFileInfo(fileName).fileName();
        session.ask(
            Workspace::tr("Saving %1").arg(name), &workspace,
            [path = toPath(fileName), format](const World& world, Progress& progress) {
                if (io::endingOf(path, format).empty()) {
                    throw SettingError("the name of a tree's file must end in .nwk");
                }
                return io::saveFile(path, world, {}, {}, progress);
            },
            [&session, name](const Warnings& warnings) {
                session.messages().say(Notice::Passing, Workspace::tr("Saved %1.").arg(name));
                session.messages().warn(warnings);
            });
    };
    QAction* action = workspace.addAction(
        InMenu::FileExport, {"export-tree", Workspace::tr("Export the tree of &descent…")},
        [&workspace, &session, format, save] {
            askFileToSave(&workspace, Workspace::tr("Export the tree of descent"), suggestedFileName(session),
                          {format}, save);
        });
    session.watch(desert::whileEvolving(), action, [action](bool evolves) { action->setEnabled(evolves); });
}

} // namespace

void addDesertFeatures(Workspace& workspace) {
    workspace.hooks().whyIdle = [](std::string_view setting, TextOfSetting textOf) {
        constexpr std::array overridden{"width", "height", "land", "ground"};
        return std::ranges::count(overridden, setting) != 0 &&
                       Condition{"terrain"}.holdsFor(textOf("terrain"))
                   ? Workspace::tr("The terrain file overrides this.")
                   : QString();
    };

    auto* panel = new SpeciesPanel(workspace.session());
    QDockWidget* dock = workspace.addDock("species", Workspace::tr("Species"), panel, DockPlace::Lower);
    workspace.foldProbeFor(dock);
    // A map that stayed dimmed, with nothing in sight to say why, would look broken.
    QObject::connect(dock, &QDockWidget::visibilityChanged, panel, [panel](bool visible) {
        if (!visible) {
            panel->highlight(std::nullopt);
        }
    });
    workspace.onEscape(Escape::Gesture, [panel] { return panel->highlight(std::nullopt); });
    addChroniclePanel(workspace);
    addTreeExport(workspace);
}

} // namespace cellarium::gui
