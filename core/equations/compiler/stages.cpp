#include "equations/compiler/stages.hpp"

#include <algorithm>
#include <set>

namespace cellarium::equations {
namespace {

/// For each node, the stages that use it in its own cell, and the one that computes it. Stages are counted
/// back from the last, and each value is computed as late as it can be.
struct Use {
    std::set<int> stages;
    int computedIn = -1;
    bool isHandedOn = false;
};

std::vector<Use> usesIn(const Calculation& calculation) {
    const Graph& graph = calculation.graph;
    std::vector<Use> uses(graph.size());
    const auto useOf = [&](Value value) -> Use& { return uses[static_cast<std::size_t>(value)]; };
    for (const Value result : calculation.results) {
        useOf(result).stages.insert(0);
    }
    for (int index = static_cast<int>(graph.size()) - 1; index >= 0; --index) {
        const Node& node = graph[Value{index}];
        Use& use = uses[index];
        if (!use.stages.empty()) {
            use.computedIn = std::max(use.computedIn, *use.stages.rbegin());
        }
        if (use.computedIn < 0 || graph.isUniform(Value{index})) {
            continue;
        }
        use.stages.insert(use.computedIn);
        if (node.op == Op::Neighbour) {
            Use& source = useOf(node.operands[0]);
            source.isHandedOn = true;
            source.computedIn = graph[node.operands[0]].op == Op::Field
                                    ? -1
                                    : std::max(source.computedIn, use.computedIn + 1);
            continue;
        }
        for (const Value operand : node.operands) {
            if (operand != Value::None) {
                useOf(operand).stages.insert(use.computedIn);
            }
        }
    }
    return uses;
}

} // namespace

Stages::Stages(const Calculation& calculation, int fields)
    : fieldCount(fields),
      resultCount(static_cast<int>(calculation.results.size())),
      bufferCount(fieldCount + resultCount) {
    const Graph& graph = calculation.graph;
    const std::vector<Use> uses = usesIn(calculation);
    list.resize(std::max(std::ranges::max_element(uses, {}, &Use::computedIn)->computedIn, 0) + 1);
    std::vector<BufferIndex> buffers(graph.size()); // Of the nodes that have one.
    for (int index = 0; index < std::ssize(uses); ++index) {
        const Value value{index};
        const Node& node = graph[value];
        const Use& use = uses[index];
        buffers[index] = node.index;
        if (use.stages.empty()) {
            continue;
        }
        if (graph.isUniform(value)) {
            uniforms.push_back(value);
            continue;
        }
        // What costs no more than reading it is made anew in each stage.
        const bool isLeaf = node.op == Op::Field || node.op == Op::Neighbour || node.op == Op::Cell;
        if (node.op != Op::Field && (use.isHandedOn || (!isLeaf && use.stages.size() > 1))) {
            buffers[index] = bufferCount++;
            list[use.computedIn].writes.push_back({value, buffers[index]});
        }
        if (node.op == Op::Random) {
            randoms.push_back(value);
        }
        for (const int stage : use.stages) {
            if (node.op == Op::Neighbour) {
                list[stage].reads.push_back(
                    {value, buffers[static_cast<std::size_t>(node.operands[0])], node.offset});
            } else if (node.op == Op::Cell || (node.op != Op::Field && stage == use.computedIn)) {
                list[stage].computed.push_back(value);
            } else {
                list[stage].reads.push_back({value, buffers[index], {}});
            }
        }
    }
    for (int result = 0; result < resultCount; ++result) {
        list.front().writes.push_back({calculation.results[result], fieldCount + result});
    }
    std::ranges::reverse(list);
}

} // namespace cellarium::equations
