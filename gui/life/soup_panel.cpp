#include "gui/life/workbench.hpp"

#include "base/text.hpp"
#include "gui/life/census_view.hpp"
#include "gui/shell/files/file_dialogs.hpp"
#include "gui/shell/files/opening.hpp"
#include "gui/shell/files/saving.hpp"
#include "gui/shell/preferences.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "io/output_file.hpp"
#include "life/formats/pattern_file.hpp"
#include "soups/result_file.hpp"
#include "soups/search.hpp"
#include "soups/search_result.hpp"
#include "soups/soup_maker.hpp"

#include <QComboBox>
#include <QDockWidget>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QRandomGenerator>
#include <QTimer>
#include <mutex>
#include <sstream>
#include <thread>

namespace cellarium::gui {
namespace {

/// A soup search without an end, on threads of its own, so that the world runs on meanwhile.
class BackgroundSearch {
public:
    /// Goes on from a result, which may be empty.
    BackgroundSearch(soups::SearchResult result, const Machine& machine);
    /// Stops it, and waits for that.
    ~BackgroundSearch();
    BackgroundSearch(const BackgroundSearch&) = delete;
    BackgroundSearch& operator=(const BackgroundSearch&) = delete;

    struct State {
        soups::SearchResult result;
        std::string failure; ///< Why it has ended; empty while it runs.
    };
    [[nodiscard]] State state() const;

private:
    mutable std::mutex mutex_; ///< Guards state_.
    State state_;
    Progress progress_;
    std::thread thread_;
};

BackgroundSearch::BackgroundSearch(soups::SearchResult result, const Machine& machine) : state_{result} {
    thread_ = std::thread([this, machine, result = std::move(result)]() mutable {
        try {
            const Machine own{machine.isa, Workers(machine.workers.count()), machine.memory};
            soups::search(result, {0, soups::SoupRange::limit}, own, progress_,
                          [&](const soups::SearchResult&) {
                              const std::scoped_lock lock(mutex_);
                              state_.result = result;
                          });
        } catch (const std::exception& error) {
            const std::scoped_lock lock(mutex_);
            state_.failure = error.what();
        }
    });
}

BackgroundSearch::~BackgroundSearch() {
    progress_.cancel();
    thread_.join();
}

BackgroundSearch::State BackgroundSearch::state() const {
    const std::scoped_lock lock(mutex_);
    return state_;
}

class SoupPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SoupPanel)

public:
    explicit SoupPanel(Workspace& workspace) : workspace_(workspace), timer_(new QTimer(this)) {
        seed_->setObjectName("soup-seed");
        seed_->setText(QString::number(QRandomGenerator::global()->generate64(), 36));
        seed_->setToolTip(tr("Any text. The same seed gives the same soups, here and in apgsearch."));
        rule_->setObjectName("soup-rule");
        rule_->setToolTip(tr("Any rule of two states and range 1"));
        nameControl(*symmetry_, "soup-symmetry", tr("Symmetry"),
                    tr("C1 has none. Symmetric soups make rare objects far more often."));
        offerSymmetries();
        start_->setObjectName("soup-start");
        status_->setObjectName("soup-status");
        QAction* sample =
            census_->openMenu().addAction(tr("Open a sou&p that made it"), this, [this] { openSample(); });
        connect(&census_->openMenu(), &QMenu::aboutToShow, this, [this, sample] {
            sample->setEnabled(result_.samples.contains(census_->table().chosenCode()));
        });
        more_->setMenu(moreMenu());

        auto* form = new QFormLayout;
        form->addRow(tr("Seed"), seed_);
        form->addRow(tr("Rule"), rule_);
        form->addRow(tr("Symmetry"), symmetry_);
        seed_->setAccessibleName(tr("Seed"));
        rule_->setAccessibleName(tr("Rule"));
        auto* buttons = new QHBoxLayout;
        buttons->addWidget(start_);
        buttons->addWidget(more_);
        auto* column = new QVBoxLayout(this);
        setMinimumWidth(fontMetrics().horizontalAdvance('0') * 32); // For the names of objects.
        column->setContentsMargins(10, 4, 8, 8);
        column->addLayout(form);
        column->addLayout(buttons);
        column->addWidget(status_);
        column->addWidget(census_, 1);
        column->addWidget(noteLabel(tr("Double-click for a soup that made it.")));

        connect(start_, &QPushButton::clicked, this, [this] { search_ ? pause() : start(); });
        for (QLineEdit* field : {seed_, rule_}) {
            connect(field, &QLineEdit::returnPressed, this, [this] { start(); });
            connect(field, &QLineEdit::textChanged, this, [this] { showState(); });
        }
        connect(rule_, &QLineEdit::textChanged, this, [this] { offerSymmetries(); });
        connect(symmetry_, &QComboBox::currentIndexChanged, this, [this] { showState(); });
        connect(&census_->table(), &QTreeWidget::itemActivated, this, [this] { openSample(); });
        census_->setSource([this](const std::string& code) { return sourceOf(code); });
        connect(&workspace.session(), &Session::settingsChanged, this, [this] { followRule(); });
        connect(timer_, &QTimer::timeout, this, [this] { takeResult(); });
        timer_->setInterval(std::chrono::milliseconds(500));
        showState();
    }

    /// `reveal` brings the panel into sight.
    OtherWork asWork(const std::function<void()>& reveal) {
        return {.saving = {tr("The result of the soup search has not been saved. Save it first?"),
                           [this] { return result_.soups() > 0 && soupsSearched() != saved_; },
                           [this](const Session::Completion& done) {
                               pause();
                               save(done);
                           }},
                .title = [this] { return titleOfResult(); },
                .copy = [this] { return [result = result_] { return soups::toJson(result); }; },
                .recover =
                    [this, reveal](const std::filesystem::path& file) {
                        takeUp(soups::readResult(file, workspace_.session().machine().memory));
                        reveal();
                    },
                .open = [this, reveal](const QString& name) { open(name, reveal); }};
    }

    /// Offers the world's rule, unless there is a search to go on with.
    void prepare() {
        if (!search_ && result_.soups() == 0) {
            showRule(workspace_.session().frame().settings.text("rule"));
        }
        start_->setFocus();
    }

    void pause() {
        takeResult();
        search_.reset();
        timer_->stop();
        showState();
    }

private:
    [[nodiscard]] QString titleOfResult() const {
        const soups::SoupFamily& family = result_.family;
        return tr("A search of %1 soups of %2 in %3, seed “%4”")
            .arg(qt(grouped(result_.soups())), qt(family.rule), qt(family.symmetry), qt(family.seed));
    }

    void showRule(const std::string& rule) {
        rule_->setText(qt(rule));
        rule_->setCursorPosition(0);
    }

    /// Whoever gives the world another rule wants to search that next. Opening another world does not take
    /// the place of a result's rule.
    void followRule() {
        const runner::Frame& frame = workspace_.session().frame();
        const std::string rule = frame.settings.text("rule");
        const bool isSameWorld = std::exchange(world_, frame.origin).lock() == frame.origin;
        if (std::exchange(worldsRule_, rule) != rule && (isSameWorld || result_.soups() == 0) && !search_) {
            showRule(rule);
        }
    }

    [[nodiscard]] QString sourceOf(const std::string& code) const {
        const soups::SoupFamily& family = result_.family;
        const auto samples = result_.samples.find(code);
        return family.isList || samples == result_.samples.end() || samples->second.empty()
                   ? QString()
                   : tr("Found in %1, in soup %2 of the seed %3 with symmetry %4.")
                         .arg(qt(family.rule), QString::number(samples->second.front()), qt(family.seed),
                              qt(family.symmetry));
    }

    QMenu* moreMenu() {
        auto* menu = new QMenu(this);
        const auto addRecord = [&](const QString& text, auto records) {
            return menu->addAction(text, this, [this, records] {
                if (!(result_.*records).empty()) {
                    openSoup((result_.*records).front().soup);
                }
            });
        };
        const QList<QAction*> needSoups{
            addRecord(tr("Open the soup that ran &longest"), &soups::SearchResult::longest),
            addRecord(tr("Open the soup with the most &ash"), &soups::SearchResult::largest),
            menu->addAction(tr("&Save the result…"), this, [this] { save([](bool) {}); })};
        menu->addAction(tr("&Open a result…"), this, [this] {
            askFileToOpen(&workspace_, tr("Open a result"), {searchResultFormat()},
                          [this](const QString& name) { open(name, [] {}); });
        });
        connect(menu, &QMenu::aboutToShow, this, [this, needSoups] {
            for (QAction* action : needSoups) {
                action->setEnabled(result_.soups() > 0);
            }
        });
        return menu;
    }

    /// Throws a SettingError.
    [[nodiscard]] soups::SoupFamily typedFamily() const {
        return soups::familyOf(seed_->text().toStdString(), rule_->text().toStdString(),
                               symmetry_->currentText().toStdString());
    }

    /// Those of the rule that is typed, as soon as it is one.
    void offerSymmetries() {
        QStringList names;
        try {
            const life::Rule rule = life::Rule::parse(rule_->text().toStdString());
            std::ranges::transform(soups::SoupMaker::symmetries(soups::SoupMaker::cellsIn(rule)),
                                   std::back_inserter(names),
                                   [](const std::string& name) { return qt(name); });
        } catch (const Error&) {
            return;
        }
        const QString chosen = symmetry_->currentText();
        symmetry_->clear();
        symmetry_->addItems(names);
        symmetry_->setCurrentText(chosen);
    }

    /// In place of the present result, whose search is paused.
    void takeUp(soups::SearchResult result) {
        result_ = std::move(result);
        saved_ = {};
        seed_->setText(qt(result_.family.seed));
        showRule(result_.family.rule);
        symmetry_->setCurrentText(qt(result_.family.symmetry));
        census_->showCensus({}, {});
        census_->showCensus(result_.census, life::Rule::parse(result_.family.rule));
        showState();
    }

    void open(const QString& name, const std::function<void()>& opened) {
        Session& session = workspace_.session();
        const auto read = [path = toPath(name), memory = session.machine().memory](Progress&) {
            soups::SearchResult result = soups::readResult(path, memory);
            static_cast<void>(life::Rule::parse(result.family.rule));
            return result;
        };
        session.perform(tr("Opening %1").arg(name), this, read,
                        [this, name, opened](const soups::SearchResult& result) {
                            askAboutOtherWork(workspace_, [this, name, opened, result](bool goesAhead) {
                                if (goesAhead) {
                                    pause();
                                    takeUp(result);
                                    saved_ = soupsSearched();
                                    Preferences().addRecentFile(name);
                                    opened();
                                }
                            });
                        });
    }

    void start() {
        const auto run = [this] {
            search_.emplace(result_, workspace_.session().machine());
            timer_->start();
            showState();
        };
        try {
            if (const soups::SoupFamily family = typedFamily(); family == result_.family) {
                run();
            } else {
                askAboutOtherWork(workspace_, [this, family, run](bool goesAhead) {
                    if (goesAhead) {
                        takeUp({family});
                        run();
                    }
                });
            }
        } catch (const SettingError& error) {
            showProblem(error.what());
        }
    }

    void takeResult() {
        if (!search_) {
            return;
        }
        BackgroundSearch::State state = search_->state();
        result_ = std::move(state.result);
        census_->showCensus(result_.census, life::Rule::parse(result_.family.rule));
        if (!state.failure.empty()) {
            search_.reset();
        }
        showState();
        if (!state.failure.empty()) {
            showProblem(state.failure);
        }
    }

    void showProblem(std::string_view problem) {
        status_->setText(capitalised(qt(problem)) + '.');
        showAsProblem(*status_, true);
    }

    void showState() {
        bool goesOn = false;
        try {
            goesOn = typedFamily() == result_.family;
        } catch (const SettingError&) { // NOLINT(bugprone-empty-catch): Start says what is wrong.
        }
        const bool hasSoups = result_.soups() > 0;
        start_->setText(search_     ? tr("Pause")
                        : !hasSoups ? tr("Start")
                        : goesOn    ? tr("Go on")
                                    : tr("Start afresh"));

        for (QWidget* field : std::initializer_list<QWidget*>{seed_, rule_, symmetry_}) {
            field->setEnabled(!search_);
        }
        showAsProblem(*status_, false);
        status_->setText(
            !hasSoups ? (search_ ? tr("Starting…") : tr("Runs random soups, and counts what they leave."))
            : !goesOn
                ? tr("The table is from before:\n%1").arg(titleOfResult())
                : tr("%1 soups, %2 a second\n%3 objects of %4 kinds")
                      .arg(shortText(BigInt(result_.soups())),
                           shortText(BigInt(qRound64(static_cast<double>(result_.soups()) /
                                                     std::max(result_.seconds, 1e-3)))),
                           shortText(BigInt(result_.objects())), shortText(BigInt(result_.census.size()))));
    }

    /// Each time, the next of the object's samples.
    void openSample() {
        if (const auto samples = result_.samples.find(census_->table().chosenCode());
            samples != result_.samples.end()) {
            const auto next = std::ranges::upper_bound(samples->second, openedSoup_);
            const bool isSame = std::exchange(openedCode_, samples->first) == samples->first;
            openSoup(isSame && next != samples->second.end() ? *next : samples->second.front());
        }
    }

    void openSoup(std::int64_t soup) {
        openedSoup_ = soup;
        const soups::SoupFamily& family = result_.family;
        if (family.isList) {
            workspace_.session().messages().say(
                Notice::Result,
                tr("That is pattern %1 of the list that was searched, which the result does not hold.")
                    .arg(soup));
            return;
        }
        const MemoryAccount memory;
        Progress progress;
        std::ostringstream text;
        life::writePattern(
            text, {life::shapeOf(result_.soupMaker().cellsOf(soup), memory), life::Rule::parse(family.rule)},
            {life::PatternFormat::Rle}, memory, progress);
        openText(workspace_, QByteArray::fromStdString(text.str()),
                 tr("Soup %1 of %2").arg(soup).arg(qt(family.seed)));
    }

    void save(const Session::Completion& done) {
        const std::vector<FileFormat> formats{searchResultFormat(),
                                              {.label = "Census table", .endings = {".csv"}}};
        askFileToSave(
            &workspace_, tr("Save the result"), "census", formats,
            [this, done](const QString& name) { write(name, done); }, [done] { done(false); });
    }

    void write(const QString& name, const Session::Completion& done) {
        Session& session = workspace_.session();
        const auto writeFile = [result = result_, path = toPath(name)](runner::JobContext&) {
            io::OutputFile file(path);
            file.stream() << soups::textForFile(result, path);
            file.commit();
        };
        session.post({tr("Saving").toStdString(), runner::Access::None, writeFile},
                     [this, &session, name, done, written = soupsSearched()](bool succeeded) {
                         if (succeeded) {
                             // A table lacks the seed and the samples, so the result is still unsaved.
                             saved_ = soups::namesTable(toPath(name)) ? saved_ : written;
                             session.messages().say(Notice::Passing, tr("Saved %1.").arg(name));
                         }
                         done(succeeded);
                     });
    }

    /// Which soups a result covers: the first so many of a family.
    using SoupsSearched = std::pair<soups::SoupFamily, std::int64_t>;
    [[nodiscard]] SoupsSearched soupsSearched() const { return {result_.family, result_.soups()}; }

    Workspace& workspace_;
    QTimer* timer_;
    QLineEdit* seed_ = new QLineEdit;
    QLineEdit* rule_ = new QLineEdit("B3/S23");
    QComboBox* symmetry_ = new QComboBox;
    QPushButton* start_ = new QPushButton;
    QPushButton* more_ = new QPushButton(tr("Result"));
    QLabel* status_ = noteLabel();
    CensusView* census_ =
        new CensusView(workspace_, "soup-census", Qt::AscendingOrder, CensusView::Opening::InThisTab);
    soups::SearchResult result_;
    SoupsSearched saved_;
    std::optional<BackgroundSearch> search_;
    std::weak_ptr<const runner::Origin> world_;
    std::string worldsRule_;
    std::string openedCode_;
    std::int64_t openedSoup_ = 0;
};

} // namespace

void addSoupPanel(Workspace& workspace) {
    auto* panel = new SoupPanel(workspace);
    QDockWidget* dock = workspace.addDock("soups", SoupPanel::tr("Soups"), panel, DockPlace::Left);
    dock->hide();
    QObject::connect(dock->toggleViewAction(), &QAction::toggled, panel, [panel, dock] {
        if (dock->isHidden()) { // A closed panel does not keep the processor busy.
            panel->pause();
        }
    });
    const auto show = [panel, dock] {
        reveal(*dock);
        panel->prepare();
    };
    workspace.addAction(InMenu::ToolsOther, {"search-soups", SoupPanel::tr("Search s&oups"), "search"}, show);
    workspace.hooks().otherWork = panel->asWork(show);
}

} // namespace cellarium::gui
