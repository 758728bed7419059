#pragma once

#include "equations/compiler/kernel_text.hpp"

#include <memory>

namespace cellarium::equations {

/// The kernels of a kernelText(), which stay in memory for as long as this lives.
struct MachineCode {
    std::shared_ptr<void> memory;
    std::vector<Kernel> kernels;
};

/// Compiles with LLVM, which is loaded when it is first needed. The code of the latest texts is kept, so a
/// sweep, an undo or a new number in a formula compiles nothing. Any thread may call it.
MachineCode machineCodeOf(const std::string& text, std::size_t kernelCount);

} // namespace cellarium::equations
