#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

namespace cellarium {

/// Where in a file, or in other input, an Error was found.
struct SourcePlace {
    std::string source;    ///< A path, or a name such as "standard input".
    std::int64_t line = 0; ///< From 1; 0 where the input has no lines.
};

/// Something the user can put right. The message is plain text that names the cause and the place.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;

    /// Null unless it comes from reading input.
    [[nodiscard]] const SourcePlace* place() const { return place_.get(); }

    /// Also puts "source:line: " before the message.
    void setPlace(SourcePlace where) {
        const std::string line = where.line > 0 ? ':' + std::to_string(where.line) : "";
        std::runtime_error::operator=(std::runtime_error(where.source + line + ": " + what()));
        place_ = std::make_shared<const SourcePlace>(std::move(where));
    }

private:
    std::shared_ptr<const SourcePlace> place_; ///< Shared, so that copying an Error cannot throw.
};

/// A wrong call: an unknown setting, or a value that the setting does not allow.
class SettingError : public Error {
public:
    using Error::Error;
};

/// Work that would pass the memory budget or another stated limit. The world is left whole.
class LimitError : public Error {
public:
    using Error::Error;
};

/// The LimitError that a larger memory budget would have avoided.
class BudgetError : public LimitError {
public:
    BudgetError(const std::string& message, double neededBytes, std::size_t budgetBytes)
        : LimitError(message), needed_(neededBytes), budget_(budgetBytes) {}

    /// In bytes, with all else that was in use. Work that grows as it goes may have needed more.
    [[nodiscard]] double needed() const { return needed_; }
    [[nodiscard]] std::size_t budget() const { return budget_; }

private:
    double needed_;
    std::size_t budget_;
};

/// Thrown by work that was asked to stop.
class Cancelled : public Error {
public:
    Cancelled() : Error("Cancelled") {}
};

} // namespace cellarium
