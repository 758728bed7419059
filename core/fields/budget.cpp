#include "fields/budget.hpp"

#include "base/text.hpp"

namespace cellarium::fields {

void addBudget(Readings& readings, const std::string& stuff, const Account& account, std::int64_t held,
               double quantum) {
    const std::string key = lowerCase(stuff);
    const auto add = [&](const std::string& fullKey, const char* words, std::int64_t quanta) {
        readings.push_back(
            {fullKey, stuff + words, static_cast<double>(quanta) * quantum, stuff + " budget"});
    };
    add(key + "_budget.initial", " at the start", account.initial);
    add(key + "_budget.in", " in", account.in);
    add(key + "_budget.out", " out", account.out);
    add(key + "_budget.stored", " stored", held);
    add("ledger_error." + key, " error", held - (account.initial + account.in - account.out));
}

} // namespace cellarium::fields
