#include "equations/compiler/machine_code.hpp"

#include "base/lazy_library.hpp"

#include <cellarium/error.hpp>

#include <algorithm>
#include <list>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <mutex>

#define CELLARIUM_LLVM(function) CELLARIUM_LAZY(Llvm, function)

namespace cellarium::equations {
namespace {

template <class Object>
std::unique_ptr<Object, void (*)(Object*)> ownedBy(void (*dispose)(Object*), Object* object) {
    return {object, dispose};
}

[[noreturn]] void refuseToCompile(const std::string& cause) {
    throw Error("LLVM cannot compile the model: " + cause);
}

/// For the functions that return true with a message. That is taken by reference, to be read after the call.
void requireSuccess(LLVMBool failed, char*& message) {
    if (failed != 0) {
        refuseToCompile(ownedBy(CELLARIUM_LLVM(LLVMDisposeMessage), message).get());
    }
}

void requireSuccess(LLVMErrorRef error) {
    if (error != nullptr) {
        refuseToCompile(
            ownedBy(CELLARIUM_LLVM(LLVMDisposeErrorMessage), CELLARIUM_LLVM(LLVMGetErrorMessage)(error))
                .get());
    }
}

/// Each function of the text names its own instruction set.
LLVMTargetMachineRef newTargetMachine() {
#ifdef __aarch64__
    const std::string family = "AArch64";
#else
    const std::string family = "X86";
#endif
    for (const char* part : {"TargetInfo", "Target", "TargetMC", "AsmPrinter"}) {
        reinterpret_cast<void (*)()>(lazySymbol(LazyLibrary::Llvm, "LLVMInitialize" + family + part))();
    }
    const auto triple =
        ownedBy(CELLARIUM_LLVM(LLVMDisposeMessage), CELLARIUM_LLVM(LLVMGetDefaultTargetTriple)());
    LLVMTargetRef target = nullptr;
    char* message = nullptr;
    requireSuccess(CELLARIUM_LLVM(LLVMGetTargetFromTriple)(triple.get(), &target, &message), message);
    return CELLARIUM_LLVM(LLVMCreateTargetMachine)(target, triple.get(), "", "", LLVMCodeGenLevelLess,
                                                   LLVMRelocPIC, LLVMCodeModelSmall);
}

/// The text is vector code already, so no optimiser runs before the code generator.
LLVMMemoryBufferRef objectFileOf(const std::string& text, LLVMTargetMachineRef machine) {
    const auto context = ownedBy(CELLARIUM_LLVM(LLVMContextDispose), CELLARIUM_LLVM(LLVMContextCreate)());
    LLVMMemoryBufferRef source =
        CELLARIUM_LLVM(LLVMCreateMemoryBufferWithMemoryRangeCopy)(text.data(), text.size(), "model");
    LLVMModuleRef module = nullptr; // The context owns it, and reading takes over the source.
    char* message = nullptr;
    requireSuccess(CELLARIUM_LLVM(LLVMParseIRInContext)(context.get(), source, &module, &message), message);
    CELLARIUM_LLVM(LLVMSetTarget)(
        module,
        ownedBy(CELLARIUM_LLVM(LLVMDisposeMessage), CELLARIUM_LLVM(LLVMGetDefaultTargetTriple)()).get());
    LLVMMemoryBufferRef object = nullptr;
    requireSuccess(CELLARIUM_LLVM(LLVMTargetMachineEmitToMemoryBuffer)(machine, module, LLVMObjectFile,
                                                                       &message, &object),
                   message);
    return object;
}

MachineCode compiled(const std::string& text, std::size_t kernelCount) {
    static LLVMOpaqueTargetMachine* const machine = newTargetMachine();
    LLVMOrcLLJITRef linker = nullptr;
    requireSuccess(CELLARIUM_LLVM(LLVMOrcCreateLLJIT)(&linker, nullptr));
    MachineCode code{std::shared_ptr<LLVMOrcOpaqueLLJIT>(linker, [](LLVMOrcLLJITRef done) {
        CELLARIUM_LLVM(LLVMConsumeError)(CELLARIUM_LLVM(LLVMOrcDisposeLLJIT)(done));
    })};
    requireSuccess(CELLARIUM_LLVM(LLVMOrcLLJITAddObjectFile)(
        linker, CELLARIUM_LLVM(LLVMOrcLLJITGetMainJITDylib)(linker), objectFileOf(text, machine)));
    for (std::size_t stage = 0; stage < kernelCount; ++stage) {
        LLVMOrcExecutorAddress address = 0;
        requireSuccess(
            CELLARIUM_LLVM(LLVMOrcLLJITLookup)(linker, &address, ("stage" + std::to_string(stage)).c_str()));
        code.kernels.push_back(reinterpret_cast<Kernel>(address)); // NOLINT(performance-no-int-to-ptr)
    }
    return code;
}

} // namespace

MachineCode machineCodeOf(const std::string& text, std::size_t kernelCount) {
    using Entry = std::pair<std::string, MachineCode>;
    static std::mutex mutex;
    static auto& latest = *new std::list<Entry>; // It is never destroyed, since LLVM may end before it would.

    const std::scoped_lock lock(mutex);
    if (const auto known = std::ranges::find(latest, text, &Entry::first); known != latest.end()) {
        latest.splice(latest.begin(), latest, known);
    } else {
        latest.emplace_front(text, compiled(text, kernelCount));
        constexpr std::size_t mostKept = 32;
        latest.resize(std::min(latest.size(), mostKept));
    }
    return latest.front().second;
}

} // namespace cellarium::equations
