#pragma once

#include "life/objects/identify.hpp"

/// From the codes of a census back to its objects.
namespace cellarium::life {

/// What an apgcode's prefix says.
struct CodePrefix {
    /// StillLife, Oscillator or Spaceship. Anything else, also growth, is Unknown.
    ObjectKind kind = ObjectKind::Unknown;
    /// The population of a still life, or the period of an oscillator, a spaceship or a yl code's growth; or
    /// 0.
    std::int64_t number = 0;
    bool spellsCells = false;

    static CodePrefix of(std::string_view code);
};

/// As Identity::speed. It is empty for a period above 10,000, for any code that does not spell out a
/// spaceship of this rule, and when it is cancelled.
std::string speedOfCode(const std::string& code, const Rule& rule, const Machine& machine,
                        const Progress& progress);

/// One of each object whose code spells out its cells, the commonest first, laid out so that none ever
/// disturbs another: rows of still lifes, rows of oscillators, and a row of ships that fly away from those.
/// Its comments name them. Throws Cancelled, or an Error for a code that is no object of this rule.
Pattern sheetOf(const Census& census, const Rule& rule, const Machine& machine, const Progress& progress);

} // namespace cellarium::life
