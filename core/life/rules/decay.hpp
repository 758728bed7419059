#pragma once

namespace cellarium::life {

/// One generation of StateLaw::Decay for the cells of a word or a vector, whose binary digits change in
/// place. `lives` is the two-state rule's verdict. Returns the cells that have state 1 afterwards.
template <class Bits>
[[gnu::always_inline]] inline Bits decay(Bits* digits, int count, int states, Bits lives) {
    Bits dying(0);
    for (int digit = 1; digit < count; ++digit) {
        dying = dying | digits[digit];
    }
    Bits alive = lives & ~dying;
    Bits carry = (digits[0] | dying) & ~alive;
    // No cell counts past `states`, so one that has all of its digits has reached it.
    Bits finished = states == 1 << count ? Bits(0) : ~Bits(0);
    for (int digit = 0; digit < count; ++digit) {
        Bits old = digits[digit];
        digits[digit] = old ^ carry;
        carry = carry & old;
        finished = (states >> digit & 1) != 0 ? finished & digits[digit] : finished;
    }
    for (int digit = 0; digit < count; ++digit) {
        digits[digit] = digits[digit] & ~finished;
    }
    digits[0] = digits[0] | alive;
    return alive;
}

} // namespace cellarium::life
