#pragma once

#include "base/rgb.hpp"
#include "life/rules/stencil.hpp"

#include <string>

/// How the states of a many-state rule appear, unless its file says otherwise.
namespace cellarium::life {

Rgb defaultColourOf(int state, int states, StateLaw law);
std::string defaultNameOf(int state, int states, StateLaw law);

} // namespace cellarium::life
