#include "base/text.hpp"
#include "gui/features/features.hpp"
#include "gui/features/panels/live_panel.hpp"
#include "gui/features/panels/series_view.hpp"
#include "gui/shell/files/file_dialogs.hpp"
#include "gui/support/text.hpp"
#include "gui/support/widgets.hpp"
#include "io/csv_series.hpp"
#include "io/output_file.hpp"

#include <QFileInfo>
#include <QMenu>
#include <QSpinBox>
#include <QToolButton>

namespace cellarium::gui {
namespace {

/// The world's statistics, with their history over the whole run.
class StatisticsPanel : public LivePanel {
    Q_DECLARE_TR_FUNCTIONS(StatisticsPanel)

public:
    /// `exportAction` gets a button.
    StatisticsPanel(Session& session, QAction* exportAction);

private:
    void refresh() override;

    SeriesView* view_;
    QSpinBox* meanOver_;
    QLabel* meanNote_; ///< Says where the means fall short of that.
};

StatisticsPanel::StatisticsPanel(Session& session, QAction* exportAction)
    : LivePanel(session),
      view_(new SeriesView(SeriesView::Emphasis::History)),
      meanOver_(new QSpinBox),
      meanNote_(plainLabel()) {
    auto* button = new QToolButton;
    button->setDefaultAction(exportAction);
    button->setIconSize({20, 20});
    auto* axes = new QToolButton;
    axes->setObjectName("axes");
    axes->setText(tr("log"));
    axes->setAccessibleName(tr("Logarithmic axes"));
    axes->setToolTip(axes->accessibleName());
    auto* menu = new QMenu(axes);
    for (const auto& [text, axis] :
         {std::pair{tr("Logarithmic &values"), Qt::Vertical}, {tr("Logarithmic &time"), Qt::Horizontal}}) {
        QAction* action = menu->addAction(text);
        action->setCheckable(true);
        connect(action, &QAction::toggled, view_,
                [this, which = axis](bool on) { view_->setLogarithmic(which, on); });
    }
    popUpOnClick(*axes, *menu);
    view_->addButton(axes);
    view_->addButton(button);
    nameControl(*meanOver_, "mean-over", tr("Mean over"),
                tr("Show each value's mean over so many of the last %1s. 0 shows the present values.")
                    .arg(qt(session.kind().stepName)));
    meanOver_->setRange(0, 1'000'000'000);
    meanOver_->setMinimumWidth(60);
    meanOver_->setSingleStep(100);
    meanOver_->setGroupSeparatorShown(true);
    meanOver_->setKeyboardTracking(false); // Each value replays the past.
    connect(meanOver_, &QSpinBox::valueChanged, this, [&session](int steps) {
        session.post(runner::meansJob(tr("Taking means").toStdString(), steps));
    });
    meanNote_->setObjectName("mean-note");
    meanNote_->setWordWrap(true);
    meanNote_->hide();
    auto* row = new QHBoxLayout;
    row->addWidget(plainLabel(tr("Mean of last")));
    row->addWidget(meanOver_, 1);
    row->addWidget(plainLabel(qt(session.kind().stepName + 's')));
    column().addWidget(view_, 1);
    column().addLayout(row);
    column().addWidget(meanNote_);
    connect(&session, &Session::worldReplaced, this, [this, &session] {
        refresh();
        view_->choosePlot(session.frame().origin->notes.plot);
    });
}

void StatisticsPanel::refresh() {
    const std::optional<run::Means>& means = session().frame().means;
    view_->setSeries(session().frame().statistics, true, means ? means->readings : Readings());
    QStringList notes;
    if (means && !means->isExact) {
        notes << tr("Estimated from a sample.");
    }
    if (means && means->steps < meanOver_->value()) {
        notes << tr("Of the last %1 only, so far.").arg(qt(grouped(means->steps)));
    }
    meanNote_->setText(notes.join(' '));
    meanNote_->setVisible(!notes.isEmpty());
}

/// Asks for a file, and writes the history that the plots show to it as CSV.
void exportPlottedStatistics(Session& session, QWidget* parent) {
    const QString title = StatisticsPanel::tr("Export plot as CSV");
    const auto formats = formatsFor(session.kind(), FileContent::Statistics);
    askFileToSave(parent, title, suggestedFileName(session), formats,
                  [&session, title](const QString& fileName) {
                      const auto write = [series = session.frame().statistics, path = toPath(fileName),
                                          settings = session.frame().settings](Progress&) {
                          requireEnding(path, kindOf(settings), FileContent::Statistics);
                          io::OutputFile file(path);
                          file.stream() << io::csvHeading(forPrograms(series.latest()));
                          for (const auto& sample : series.samples()) {
                              std::vector<ReadingValue> values;
                              for (std::size_t i = 0; i < sample->values.size(); ++i) {
                                  if (!series.latest()[i].key.empty()) {
                                      values.push_back(sample->values[i]);
                                  }
                              }
                              file.stream() << io::csvRow(sample->step, values);
                          }
                          file.commit();
                          return series.samples().size();
                      };
                      session.perform(title, &session, write, [&session, fileName](std::size_t rows) {
                          const QString message = StatisticsPanel::tr("Saved %1 rows in %2.");
                          session.messages().say(Notice::Passing,
                                                 message.arg(rows).arg(QFileInfo(fileName).fileName()));
                      });
                  });
}

} // namespace

void addStatisticsPanel(Workspace& workspace) {
    Session& session = workspace.session();
    QAction* exportPlot = workspace.addAction(InMenu::FileExport,
                                              {"export-plot", Workspace::tr("Export p&lot as CSV…"), "save"},
                                              [&] { exportPlottedStatistics(session, &workspace); });
    workspace.addDock("statistics", Workspace::tr("Statistics"), new StatisticsPanel(session, exportPlot),
                      DockPlace::Lower);
}

} // namespace cellarium::gui
