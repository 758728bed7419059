#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cellarium::equations {

/// So many cells along x, y and z.
using Offset = std::array<int, 3>;

/// What a formula does with its operands. docs/equations.md defines each.
enum class Operation : std::uint8_t {
    // These have none.
    Number,
    Parameter,
    Field,
    Term,
    Coordinate, ///< x, y or z.
    Side,       ///< Lx, Ly or Lz.
    Time,
    Dt,
    Spacing,
    Distance, ///< r, in the weight of a convolution.
    Random,
    Normal,

    // These look at one cell.
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Negate,
    Less,
    LessOrEqual,
    Equal,
    And,
    Or,
    Not,
    If,
    Sqrt,
    Abs,
    Floor,
    Min,
    Max,
    Clamp,
    Mod,
    Elementary, ///< One of elementaryNames.

    // These look at other cells.
    At,
    Derivative,
    Laplace,
    Diffuse,
    Advect,
    Convolve,
};

/// The functions that SLEEF computes, under its names for them.
enum class Elementary : std::uint8_t {
    Exp,
    Log,
    Sin,
    Cos,
    Tan,
    Tanh,
    Sinh,
    Cosh,
    Asin,
    Acos,
    Atan,
    Erf,
    Atan2,
    Pow,
    Fmod
};
inline constexpr std::array elementaryNames{"exp",  "log",  "sin",  "cos", "tan",   "tanh", "sinh", "cosh",
                                            "asin", "acos", "atan", "erf", "atan2", "pow",  "fmod"};

/// A formula as a tree, with all of its names looked up.
struct Formula {
    Operation operation = Operation::Number;
    /// The value of a Number. Of a Convolve, the largest radius that it can be given.
    double number = 0;
    /// Which parameter, field, term, axis or Elementary. Of Random and Normal, their place among the model's.
    int index = 0;
    Offset offset{}; ///< Of At.
    std::vector<Formula> operands;

    // These sum up the whole tree, with the terms that it uses.
    bool varies = false;            ///< It may differ from cell to cell.
    bool isRandom = false;          ///< It has Random or Normal.
    std::uint64_t fields = 0;       ///< A bit for each field that it reads,
    std::uint64_t directFields = 0; ///< and for each that it reads outside all operations on other cells.
    int reach = 0;                  ///< The furthest that it looks along an axis, in cells.
    int depth = 1;
};

/// The words of the language, for an editor.
std::vector<std::string> functionNames();
std::vector<std::string> builtInValueNames();

} // namespace cellarium::equations
