#include "gui/panels/statistics_panel.hpp"

#include "gui/dialogs/file_dialogs.hpp"
#include "gui/support/text.hpp"
#include "io/csv_series.hpp"
#include "io/output_file.hpp"

#include <QFileInfo>
#include <QToolButton>

namespace cellarium::gui {

StatisticsPanel::StatisticsPanel(Session& session, QAction* exportAction)
    : LivePanel(session), view_(new SeriesView(SeriesView::Emphasis::History)) {
    auto* button = new QToolButton;
    button->setDefaultAction(exportAction);
    button->setIconSize({20, 20});
    view_->addButton(button);
    column().addWidget(view_);
}

void StatisticsPanel::refresh() {
    view_->setSeries(session().frame().statistics, true);
}

void exportPlottedStatistics(Session& session, QWidget* parent) {
    const QString title = StatisticsPanel::tr("Export plot as CSV");
    const auto formats = formatsFor(session.kind(), FileContent::Statistics);
    askFileToSave(
        parent, title, suggestedFileName(session), formats, [&session, title](const QString& fileName) {
            const auto write = [series = session.frame().statistics, path = toPath(fileName),
                                &kind = session.kind()](Progress&) {
                requireEnding(path, kind, FileContent::Statistics);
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
                session.notify(Notice::Passing, message.arg(rows).arg(QFileInfo(fileName).fileName()));
            });
        });
}

} // namespace cellarium::gui
