#include "gui/life/clipboard.hpp"

#include "gui/life/selection.hpp"
#include "gui/shell/changes.hpp"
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
    constexpr std::int64_t mostRleCells = 20'000'000;      // Tens of megabytes of text.
    constexpr std::int64_t longestRleSide = 1'000'000'000; // Golly reads no more.
    const life::Pattern pattern = life::viewSelection(asLife(world), box, progress);
    const std::optional<Box> bounds = pattern.cells.bounds();
    if (!bounds) {
        return {.report = Clipping::tr("There are no live cells to copy.")};
    }
    const BigInt population = pattern.cells.population();
    const bool asRle =
        population <= mostRleCells && std::max(bounds->width, bounds->height) <= longestRleSide;
    const MemoryAccount& memory = world.machine().memory;
    using Text = std::basic_string<char, std::char_traits<char>, Counted<char>>;
    std::basic_ostringstream<char, std::char_traits<char>, Counted<char>> output{Text(Counted<char>(memory))};
    output.exceptions(std::ios::badbit); // So that a BudgetError gets through.
    life::writePattern(output, pattern, {asRle ? life::PatternFormat::Rle : life::PatternFormat::Macrocell},
                       memory, progress);
    std::string_view text = output.view();
    // Qt holds text in two bytes a letter, and makes a third copy for the program that pastes it.
    if (constexpr std::size_t tooSmallToMatter = 1 << 20; text.size() > tooSmallToMatter) {
        memory.requireRoom(3 * static_cast<double>(text.size()), "The text for the clipboard");
    }
    if (text.starts_with("#CXRLE")) { // Where the cells stood means nothing to a paste or a forum post.
        text.remove_prefix(text.find('\n') + 1);
    }
    const QString cells = cellsText(population);
    const QString what = box ? cells : Clipping::tr("the whole pattern, %1,").arg(cells);
    return {qt(text),
            asRle ? Clipping::tr("Copied %1 as RLE.").arg(what)
                  : Clipping::tr("Copied %1 as macrocell, which suits its size better than RLE.").arg(what)};
}

void putOnClipboard(Session& session, const Clipping& clipping) {
    if (!clipping.text.isEmpty()) {
        QApplication::clipboard()->setText(clipping.text);
    }
    session.messages().say(Notice::Passing, clipping.report);
}

} // namespace

void copyToClipboard(Session& session, const std::optional<Box>& box) {
    session.ask(
        Clipping::tr("Copying"), &session,
        [box](const World& world, Progress& progress) { return clip(world, box, progress); },
        [&session](const Clipping& clipping) { putOnClipboard(session, clipping); });
}

void cutToClipboard(Workspace& workspace, const Box& box) {
    Session& session = workspace.session();
    // One command, so that a running world cannot step between copying and clearing. Replays only clear.
    const auto clipping = std::make_shared<Clipping>();
    auto cut = [box, clipping, copied = std::make_shared<bool>()](World& world, Progress& progress) {
        if (!std::exchange(*copied, true)) {
            *clipping = clip(world, box, progress);
        }
        life::clearInside(asLife(world), box, progress);
    };
    editRemovingCells(workspace, {.label = Clipping::tr("Cut").toStdString(), .apply = std::move(cut)},
                      [&session, clipping](bool succeeded) {
                          if (succeeded) {
                              putOnClipboard(session, std::exchange(*clipping, {}));
                          }
                      });
}

void pasteFromClipboard(Session& session, PasteTool& tool) {
    const auto paste = [&session, &tool] {
        const QMimeData* data = QApplication::clipboard()->mimeData();
        const QUrl url = data != nullptr ? data->urls().value(0) : QUrl();
        if (url.isLocalFile()) {
            tool.paste({.title = url.fileName(), .fileName = url.toLocalFile()});
        } else if (const QString text = QApplication::clipboard()->text(); !text.trimmed().isEmpty()) {
            tool.paste({.title = Clipping::tr("Clipboard"), .text = text.toUtf8()});
        } else {
            session.messages().say(Notice::Passing, Clipping::tr("The clipboard holds no text."));
        }
    };
    // A copy that is still being written must reach the clipboard first.
    session.afterPostedWork(&tool, paste);
}

} // namespace cellarium::gui
