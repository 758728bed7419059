#include "gui/life/clipboard.hpp"

#include "gui/life/selection.hpp"
#include "gui/support/text.hpp"

#include <QApplication>
#include <QClipboard>
#include <QMimeData>
#include <QUrl>
#include <sstream>

namespace cellarium::gui {
namespace {

struct Clipping {
    Q_DECLARE_TR_FUNCTIONS(Clipping)

public:
    QString text; ///< Empty if there were no cells.
    QString report;
};

Clipping clip(const World& world, const std::optional<Box>& box, Progress& progress) {
    constexpr std::int64_t mostRleCells = 20'000'000;
    constexpr std::int64_t longestRleSide = 1'000'000'000; // Golly reads no more.
    const life::Pattern pattern = life::copySelection(asLife(world), box);
    const std::optional<Box> bounds = pattern.cells.bounds();
    if (!bounds) {
        return {.report = Clipping::tr("There are no live cells to copy.")};
    }
    const BigInt population = pattern.cells.population();
    const bool asRle =
        population <= mostRleCells && std::max(bounds->width, bounds->height) <= longestRleSide;
    std::ostringstream output;
    io::writePattern(output, pattern, {asRle ? io::PatternFormat::Rle : io::PatternFormat::Macrocell},
                     progress);
    std::string_view text = output.view();
    if (text.starts_with("#CXRLE")) { // Where the cells stood means nothing to a paste or a forum post.
        text.remove_prefix(text.find('\n') + 1);
    }
    const QString cells =
        population == 1 ? Clipping::tr("1 cell") : Clipping::tr("%1 cells").arg(shortText(population));
    const QString what = box ? cells : Clipping::tr("the whole pattern, %1,").arg(cells);
    return {qt(text),
            asRle ? Clipping::tr("Copied %1 as RLE.").arg(what)
                  : Clipping::tr("Copied %1 as macrocell, which suits its size better than RLE.").arg(what)};
}

void putOnClipboard(const Session& session, const Clipping& clipping) {
    if (!clipping.text.isEmpty()) {
        QApplication::clipboard()->setText(clipping.text);
    }
    session.notify(Notice::Passing, clipping.report);
}

} // namespace

void copyToClipboard(Session& session, const std::optional<Box>& box) {
    session.ask(
        Clipping::tr("Copying"), &session,
        [box](const World& world, Progress& progress) { return clip(world, box, progress); },
        [&session](const Clipping& clipping) { putOnClipboard(session, clipping); });
}

void cutToClipboard(Session& session, const Box& box) {
    // One command, so that a running world cannot step between copying and clearing. Replays only clear.
    const auto clipping = std::make_shared<Clipping>();
    auto cut = [box, clipping, copied = std::make_shared<bool>()](World& world, Progress& progress) {
        if (!std::exchange(*copied, true)) {
            *clipping = clip(world, box, progress);
        }
        life::clearInside(asLife(world), box);
    };
    session.edit({Clipping::tr("Cut").toStdString(), std::move(cut)}, [&session, clipping](bool succeeded) {
        if (succeeded) {
            putOnClipboard(session, std::exchange(*clipping, {}));
        }
    });
}

void pasteFromClipboard(Session& session, PasteTool& tool) {
    const auto paste = [&session, &tool](bool) {
        const QMimeData* data = QApplication::clipboard()->mimeData();
        const QUrl url = data != nullptr ? data->urls().value(0) : QUrl();
        if (url.isLocalFile()) {
            tool.paste({.title = url.fileName(), .fileName = url.toLocalFile()});
        } else if (const QString text = QApplication::clipboard()->text(); !text.trimmed().isEmpty()) {
            tool.paste({.title = Clipping::tr("Clipboard"), .text = text.toUtf8()});
        } else {
            session.notify(Notice::Passing, Clipping::tr("The clipboard holds no text."));
        }
    };
    // A copy that is still being written must reach the clipboard first.
    session.perform({}, &tool, [](Progress&) { return true; }, paste);
}

} // namespace cellarium::gui
