#pragma once

#include "equations/compiler/lowering.hpp"

namespace cellarium::equations {

/// A grid of floats that stages read or write. The first ones are the fields, by their index. The results
/// follow in their order, and then the values that one stage hands to a later one.
using BufferIndex = int;

/// One sweep over the cells. A value that is read in other cells must be finished there first, and so belongs
/// to an earlier stage.
struct Stage {
    struct Read {
        Value value;
        BufferIndex buffer;
        Offset offset;
    };
    struct Write {
        Value value;
        BufferIndex buffer;
    };

    std::vector<Read> reads;
    std::vector<Value> computed; ///< In the graph's order.
    std::vector<Write> writes;
};

/// A Calculation, cut into stages. The last one writes all results, and nothing else.
struct Stages {
    Stages(const Calculation& calculation, int fields);

    std::vector<Stage> list;
    int fieldCount;
    int resultCount;
    int bufferCount;
    /// The stages take an array of 32-bit words. It has these values as floats, and then two keys for each
    /// of these Op::Random nodes.
    std::vector<Value> uniforms;
    std::vector<Value> randoms;

    [[nodiscard]] std::size_t wordCount() const { return uniforms.size() + 2 * randoms.size(); }
};

} // namespace cellarium::equations
