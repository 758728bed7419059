#include "equations/compiler/kernel_text.hpp"

#include "equations/compiler/elementary.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace cellarium::equations {
namespace {

/// Writes one kernel. No instruction has a flag for fast arithmetic, so LLVM neither fuses nor reorders any.
///
/// The node n is the vector %vn. A comparison is also the mask %mn, which saves testing it against 0.
class KernelWriter {
public:
    KernelWriter(const Graph& graph, const Stages& stages, const Stage& stage, int dimensions, simd::Isa isa,
                 std::string& text)
        : graph_(graph),
          stages_(stages),
          stage_(stage),
          isDeep_(dimensions == 3),
          isa_(isa),
          lanes_(lanesOf(isa)),
          text_(text) {}

    void write(std::size_t number) {
        // The sanitizer reads the eight bytes before any function that is called through a pointer.
        line("define void @stage{}(ptr %call, i64 %slab) #0 prefix i64 0 {{\nentry:", number);
        constexpr std::array pointers{"operands", "words", "columnCells", "rowCells", "slabCells"};
        for (std::size_t index = 0; index < pointers.size(); ++index) {
            load(pointers[index], "ptr", "ptr", "%call", index);
        }
        load("columns", "i64", "i64", "%call", pointers.size());
        load("rows", "i64", "i64", "%call", pointers.size() + 1);
        for (std::size_t operand = 0; operand < operandCount(); ++operand) {
            findSlab(operand);
        }
        loadUniformsOnce();

        line("br label %rowLoop\nrowLoop:");
        line("%row = phi i64 [0, %entry]{}", isDeep_ ? ", [%nextRow, %rowEnd]" : "");
        for (std::size_t operand = 0; operand < operandCount(); ++operand) {
            line("%down{0} = mul i64 {1}, %stride{0}", operand, isDeep_ ? "%row" : "0");
            line("%row{0} = getelementptr float, ptr %first{0}, i64 %down{0}", operand);
        }
        for (const char* axis : {"row", "slab"}) {
            load(fmt::format("{}Cell", axis), "float", "float", fmt::format("%{}Cells", axis),
                 fmt::format("%{}", axis));
            splat(fmt::format("{}Lanes", axis), "float", fmt::format("%{}Cell", axis));
        }

        line("br label %columnLoop\ncolumnLoop:");
        line("%column = phi i64 [0, %rowLoop], [%nextColumn, %columnLoop]");
        load("columnLanes", "$F", "float", "%columnCells", "%column");
        writeBody();
        line("%nextColumn = add nuw nsw i64 %column, {}", lanes_);
        line("%moreColumns = icmp ne i64 %nextColumn, %columns");
        line("br i1 %moreColumns, label %columnLoop, label %rowEnd\nrowEnd:");
        if (isDeep_) {
            line("%nextRow = add nuw nsw i64 %row, 1\n%moreRows = icmp ne i64 %nextRow, %rows");
            line("br i1 %moreRows, label %rowLoop, label %done\ndone:");
        }
        line("ret void\n}}");
    }

private:
    /// In the text, $F, $I and $M stand for the vectors of floats, of integers and of bits, and $N for the
    /// lanes.
    template <class... Arguments>
    void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        const std::string plain = fmt::format(format, std::forward<Arguments>(arguments)...);
        for (std::size_t at = 0; at < plain.size(); ++at) {
            if (plain[at] != '$') {
                text_ += plain[at];
            } else if (const char type = plain[++at]; type == 'N') {
                text_ += std::to_string(lanes_);
            } else {
                text_ += fmt::format("<{} x {}>", lanes_, type == 'F' ? "float" : type == 'I' ? "i32" : "i1");
            }
        }
        text_ += '\n';
    }

    /// The `index`th `unit` from a pointer.
    void load(std::string_view name, std::string_view type, std::string_view unit, std::string_view from,
              const auto& index) {
        line("%{}.at = getelementptr {}, ptr {}, i64 {}", name, unit, from, index);
        line("%{0} = load {1}, ptr %{0}.at, align 4", name, type);
    }

    void splat(std::string_view name, std::string_view type, std::string_view scalar) {
        line("%{}.lane = insertelement <$N x {}> poison, {} {}, i64 0", name, type, type, scalar);
        line("%{0} = shufflevector <$N x {1}> %{0}.lane, <$N x {1}> poison, $I zeroinitializer", name, type);
    }

    [[nodiscard]] std::string constant(std::string_view type, const auto& number) const {
        std::string lanes = "<";
        for (int lane = 0; lane < lanes_; ++lane) {
            lanes += fmt::format("{} {}{}", type, number, lane + 1 < lanes_ ? ", " : ">");
        }
        return lanes;
    }

    [[nodiscard]] std::size_t operandCount() const { return stage_.reads.size() + stage_.writes.size(); }

    void findSlab(std::size_t operand) {
        load(fmt::format("slabs{}", operand), "ptr", "ptr", "%operands", 3 * operand);
        load(fmt::format("offset{}", operand), "i64", "i64", "%operands", 3 * operand + 1);
        load(fmt::format("stride{}", operand), "i64", "i64", "%operands", 3 * operand + 2);
        load(fmt::format("slab{}", operand), "ptr", "ptr", fmt::format("%slabs{}", operand), "%slab");
        line("%first{0} = getelementptr float, ptr %slab{0}, i64 %offset{0}", operand);
    }

    /// Before the loops, if registers can hold them. Otherwise each is loaded where it is first used.
    void loadUniformsOnce() {
        std::set<Value> used;
        for (const Value value : stage_.computed) {
            std::ranges::copy_if(graph_[value].operands, std::inserter(used, used.end()),
                                 [&](Value each) { return each != Value::None && graph_.isUniform(each); });
        }
        if (const std::size_t registers = isa_ == simd::Isa::Avx512 || isa_ == simd::Isa::Neon ? 32 : 16;
            used.size() < registers * 3 / 4) {
            std::ranges::for_each(used, [this](Value value) { nameOf(value); });
        }
    }

    void writeBody() {
        for (const Value value : stage_.computed) {
            compute(value);
            // Results are stored last. Values for later stages, which may be many, free their registers now.
            store([&](const Stage::Write& write) {
                return write.value == value && &stage_ != &stages_.list.back();
            });
        }
        store([](const Stage::Write&) { return true; });
    }

    void store(FunctionRef<bool(const Stage::Write&)> isDue) {
        for (std::size_t index = 0; index < stage_.writes.size(); ++index) {
            if (isDue(stage_.writes[index]) && stored_.insert(index).second) {
                const std::string value = nameOf(stage_.writes[index].value);
                line("%to{0} = getelementptr float, ptr %row{0}, i64 %column", stage_.reads.size() + index);
                line("store $F {}, ptr %to{}, align 4", value, stage_.reads.size() + index);
            }
        }
    }

    /// Loads it, if that is still to do.
    std::string nameOf(Value value) {
        const std::string name = fmt::format("v{}", static_cast<int>(value));
        if (graph_[value].op == Op::Cell) {
            return graph_[value].index == 0              ? "%columnLanes"
                   : graph_[value].index == 1 && isDeep_ ? "%rowLanes"
                                                         : "%slabLanes";
        }
        if (!present_.insert(value).second) {
            return '%' + name;
        }
        if (graph_.isUniform(value)) {
            load(name + ".word", "float", "float", "%words",
                 std::ranges::lower_bound(stages_.uniforms, value) - stages_.uniforms.begin());
            splat(name, "float", '%' + name + ".word");
        } else {
            const auto read = std::ranges::lower_bound(stage_.reads, value, {}, &Stage::Read::value);
            load(name, "$F", "float", fmt::format("%row{}", read - stage_.reads.begin()), "%column");
        }
        return '%' + name;
    }

    std::string maskOf(Value value) {
        if (masked_.insert(value).second) {
            line("%m{} = fcmp une $F {}, zeroinitializer", static_cast<int>(value), nameOf(value));
        }
        return fmt::format("%m{}", static_cast<int>(value));
    }

    void compute(Value value) {
        static const std::map<Op, const char*> words{
            {Op::Add, "fadd"}, {Op::Subtract, "fsub"},   {Op::Multiply, "fmul"}, {Op::Divide, "fdiv"},
            {Op::Less, "olt"}, {Op::LessOrEqual, "ole"}, {Op::Equal, "oeq"},     {Op::And, "and"},
            {Op::Or, "or"},    {Op::Sqrt, "sqrt"},       {Op::Abs, "fabs"},      {Op::Floor, "floor"},
            {Op::Min, "olt"},  {Op::Max, "ogt"}};
        const Node& node = graph_[value];
        const int n = static_cast<int>(value);
        const auto operand = [&](int which) {
            return node.operands[which] == Value::None ? "" : nameOf(node.operands[which]);
        };
        const std::string a = operand(0);
        const std::string b = operand(1);
        const std::string c = operand(2);
        present_.insert(value);
        switch (node.op) {
        case Op::Cell:
            return;
        case Op::Random:
            return writeRandom(value);
        case Op::Negate:
            return line("%v{} = fneg $F {}", n, a);
        case Op::Select:
            return line("%v{} = select $M {}, $F {}, $F {}", n, maskOf(node.operands[0]), b, c);
        case Op::Sqrt:
        case Op::Abs:
        case Op::Floor:
            return line("%v{} = call $F @llvm.{}.v$Nf32($F {})", n, words.at(node.op), a);
        case Op::Min:
        case Op::Max:
            line("%v{}.pick = fcmp {} $F {}, {}", n, words.at(node.op), a, b);
            line("%v{0}.most = select $M %v{0}.pick, $F {1}, $F {2}", n, a, b);
            line("%v{0}.nan = fcmp uno $F {1}, {1}", n, a);
            return line("%v{0} = select $M %v{0}.nan, $F {1}, $F %v{0}.most", n, a);
        case Op::Elementary:
            return line(
                "%v{} = call $F inttoptr (i64 {} to ptr)($F {}{}) nounwind", n,
                reinterpret_cast<std::uintptr_t>(vectorFunction(static_cast<Elementary>(node.index), isa_)),
                a, b.empty() ? "" : ", $F " + b);
        case Op::Less:
        case Op::LessOrEqual:
        case Op::Equal:
            line("%m{} = fcmp {} $F {}, {}", n, words.at(node.op), a, b);
            break;
        case Op::And:
        case Op::Or: {
            const std::string first = maskOf(node.operands[0]);
            line("%m{} = {} $M {}, {}", n, words.at(node.op), first, maskOf(node.operands[1]));
            break;
        }
        case Op::Not:
            line("%m{} = xor $M {}, {}", n, maskOf(node.operands[0]), constant("i1", "true"));
            break;
        default:
            return line("%v{} = {} $F {}, {}", n, words.at(node.op), a, b);
        }
        masked_.insert(value);
        line("%v{0} = select $M %m{0}, $F {1}, $F zeroinitializer", n, constant("float", "1.0"));
    }

    /// The top 24 bits of mix(mix(x + 65536 y + key) xor (second key + 2654435769 z)), in 32-bit integers.
    void writeRandom(Value value) {
        const std::string name = fmt::format("v{}", static_cast<int>(value));
        const std::size_t keys =
            stages_.uniforms.size() +
            2 * (std::ranges::lower_bound(stages_.randoms, value) - stages_.randoms.begin());
        int count = 0;
        const auto apply = [&](const char* instruction, const std::string& left, const std::string& right) {
            line("%{}.{} = {} $I {}, {}", name, count, instruction, left, right);
            return fmt::format("%{}.{}", name, count++);
        };
        const auto key = [&](std::size_t which) {
            load(fmt::format("{}.word{}", name, which), "i32", "i32", "%words", keys + which);
            splat(fmt::format("{}.key{}", name, which), "i32", fmt::format("%{}.word{}", name, which));
            return fmt::format("%{}.key{}", name, which);
        };
        const auto times = [&](const std::string& lanes, std::uint32_t factor) {
            return apply("mul", lanes, constant("i32", static_cast<std::int32_t>(factor)));
        };
        const auto cell = [&](const char* axis) {
            line("%{}.{} = fptosi $F %{}Lanes to $I", name, axis, axis);
            return fmt::format("%{}.{}", name, axis);
        };
        // Chris Wellons's lowbias32.
        const auto mix = [&](const std::string& lanes) {
            const auto fold = [&](const std::string& bits, int shift) {
                return apply("xor", bits, apply("lshr", bits, constant("i32", shift)));
            };
            return fold(times(fold(times(fold(lanes, 16), 0x7feb352d), 15), 0x846ca68b), 16);
        };
        const std::string ofRow = apply("add", times(cell(isDeep_ ? "row" : "slab"), 1 << 16), key(0));
        const std::string ofLayer = isDeep_ ? apply("add", times(cell("slab"), 0x9e3779b9), key(1)) : key(1);
        const std::string hash = mix(apply("xor", mix(apply("add", cell("column"), ofRow)), ofLayer));
        line("%{}.whole = sitofp $I {} to $F", name, apply("lshr", hash, constant("i32", 8)));
        line("%{0} = fmul $F %{0}.whole, {1}", name, constant("float", "0x3E70000000000000")); // 2^-24
    }

    const Graph& graph_;
    const Stages& stages_;
    const Stage& stage_;
    bool isDeep_;
    simd::Isa isa_;
    int lanes_;
    std::string& text_;
    std::set<Value> present_;
    std::set<Value> masked_;
    std::set<std::size_t> stored_;
};

} // namespace

std::string kernelText(const Graph& graph, const Stages& stages, int dimensions, simd::Isa isa) {
    std::string text;
    for (std::size_t number = 0; number < stages.list.size(); ++number) {
        KernelWriter(graph, stages, stages.list[number], dimensions, isa, text).write(number);
    }
    for (const char* function : {"sqrt", "fabs", "floor"}) {
        text +=
            fmt::format("declare <{1} x float> @llvm.{0}.v{1}f32(<{1} x float>)\n", function, lanesOf(isa));
    }
    // By Isa. Without tune-cpu, LLVM would tune for old processors, and split each unaligned load in two.
    constexpr std::array features{
        R"("target-features"="+sse2" "tune-cpu"="generic")",
        R"("target-features"="+avx2" "tune-cpu"="generic")",
        R"("target-features"="+avx512f,+avx512dq,+avx512vl,+avx512bw" "tune-cpu"="generic")",
        R"("target-features"="+neon")"};
    return text + fmt::format("attributes #0 = {{ nounwind {} }}\n", features[static_cast<std::size_t>(isa)]);
}

} // namespace cellarium::equations
