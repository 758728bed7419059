#include "equations/compiler/program.hpp"

#include "base/hash.hpp"

#include <charconv>
#include <cmath>

namespace cellarium::equations {

double Inputs::timeAt(std::int64_t step) const {
    double time = clock.time + static_cast<double>(step - clock.step) * values[inputs::dt];
    std::array<char, 32> digits{};
    std::from_chars(digits.begin(),
                    std::to_chars(digits.begin(), digits.end(), time, std::chars_format::scientific, 13).ptr,
                    time);
    return time;
}

float asFloat(double value) {
    const auto rounded = static_cast<float>(value);
    return std::fpclassify(rounded) == FP_SUBNORMAL ? rounded * 0 : rounded;
}

Program::Program(Calculation calculation, const Scheme& scheme, int fieldCount, simd::Isa isa)
    : scheme_(scheme), stages_(calculation, fieldCount), values_(calculation.graph.size()) {
    graph_ = std::move(calculation.graph);
    code_ = machineCodeOf(kernelText(graph_, stages_, scheme.dimensions, isa), stages_.list.size());
    std::vector<Offset> reaches(stages_.bufferCount);
    for (const Stage& stage : stages_.list) {
        reach_ = {};
        for (const Stage::Read& read : stage.reads) {
            for (int axis = 0; axis < 3; ++axis) {
                reach_[axis] =
                    std::max(reach_[axis], reaches[read.buffer][axis] + std::abs(read.offset[axis]));
            }
        }
        for (const Stage::Write& write : stage.writes) {
            reaches[write.buffer] = reach_;
        }
    }
}

void Program::writeWords(const Inputs& inputs, std::int64_t step, std::span<std::uint32_t> words) {
    if (inputs.values != evaluatedFor_) {
        graph_.evaluate(inputs.values, values_);
        evaluatedFor_ = inputs.values;
    }
    graph_.evaluateAtTime(inputs.timeAt(step), values_);
    auto word = words.begin();
    for (const Value uniform : stages_.uniforms) {
        *word++ = std::bit_cast<std::uint32_t>(asFloat(values_[static_cast<std::size_t>(uniform)]));
    }
    for (const Value random : stages_.randoms) {
        const std::uint64_t key = scramble(scramble(scramble(inputs.seed) + step) + graph_[random].index);
        *word++ = static_cast<std::uint32_t>(key);
        *word++ = static_cast<std::uint32_t>(key >> 32);
    }
}

} // namespace cellarium::equations
