#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

namespace cellarium {

template <class Signature>
class FunctionRef;

/// A callback parameter that, unlike std::function, never allocates. It does not own what it calls.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
public:
    template <std::invocable<Arguments...> Callable>
    FunctionRef(const Callable& callable) // NOLINT(google-explicit-constructor): stands in for a lambda.
        : callable_(&callable), call_([](const void* target, Arguments... arguments) -> Result {
              return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
          }) {}

    Result operator()(Arguments... arguments) const {
        return call_(callable_, std::forward<Arguments>(arguments)...);
    }

private:
    const void* callable_;
    Result (*call_)(const void*, Arguments...);
};

} // namespace cellarium
