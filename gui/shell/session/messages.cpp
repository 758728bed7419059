#include "gui/shell/session/messages.hpp"

#include "gui/support/text.hpp"

#include <QRegularExpression>

#include <QStringList>

namespace cellarium::gui {

void Messages::warn(const std::vector<std::string>& warnings) {
    QStringList lines;
    for (const std::string& warning : warnings) {
        lines << asSentence(qt(warning));
    }
    if (!lines.empty()) {
        say(Notice::Problem, lines.join('\n'));
    }
}

void Messages::reportFailure(const std::exception_ptr& failure) {
    try {
        std::rethrow_exception(failure);
    } catch (const BudgetError& error) {
        say(Notice::Problem,
            asSentence(qt(error.what())) + '\n' +
                tr("The world is paused and whole. World ▸ Memory budget can give it more room."));
    } catch (const std::exception& error) {
        say(Notice::Problem, asSentence(qt(error.what())));
    }
}

void Messages::followCautions(const std::vector<Advice>& cautions, bool isNewWorld, bool hasNewSettings) {
    if (isNewWorld) {
        cautionsGiven_.clear();
    }
    std::erase_if(cautionsGiven_, [&](const auto& given) {
        const std::string& message = given.second;
        const bool isPutRight =
            hasNewSettings && std::ranges::count(cautions, message, &Advice::message) == 0;
        if (isPutRight) {
            cautionWithdrawn(qt(message));
        }
        return isPutRight;
    });
    for (const Advice& caution : cautions) {
        const QString words = qt(caution.message).remove(QRegularExpression(R"([\d.,]+(e[-+]\d+)?)"));
        if (cautionsGiven_.try_emplace(words, caution.message).second) {
            cautioned(caution);
        }
    }
}

} // namespace cellarium::gui
