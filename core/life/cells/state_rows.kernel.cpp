#include "life/cells/state_rows.hpp"
#include "simd/bits.hpp"

namespace cellarium::life {
namespace {

using Bytes = simd::Vector<std::uint8_t>;
using SignedBytes [[gnu::vector_size(Bytes::size)]] = std::int8_t;

int gatherBit(const std::uint8_t* states, int words, int bit, std::uint64_t* bits) {
    Bytes highest(0);
    for (int word = 0; word < words; ++word) {
        std::uint64_t gathered = 0;
        for (unsigned x = 0; x < 64; x += Bytes::size, states += Bytes::size) {
            Bytes bytes = Bytes::load_unaligned(states);
            highest = xsimd::max(highest, bytes);
            // The bit becomes each byte's sign.
            simd::Words shifted = simd::Words(simd::Words::register_type(bytes.data)) << (7 - bit);
            gathered |= simd::largerLanes(SignedBytes{}, SignedBytes(shifted.data)) << x;
        }
        bits[word] = gathered;
    }
    std::uint8_t each[Bytes::size];
    highest.store_unaligned(each);
    std::uint8_t found = 0;
    for (const std::uint8_t state : each) {
        found = state > found ? state : found;
    }
    return found;
}

} // namespace
} // namespace cellarium::life

CELLARIUM_DEFINE_KERNELS(cellarium::life::StateRowKernels, {.gatherBit = cellarium::life::gatherBit})
