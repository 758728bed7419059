#pragma once

#include "base/progress.hpp"
#include "base/settings.hpp"
#include "heat/body.hpp"
#include "heat/ledger.hpp"
#include "world/state_stream.hpp"

/// Heat's parts of a saved world, which docs/formats.md describes. All throw Error or Cancelled.
namespace cellarium::heat {

void saveLedger(StateWriter& writer, const Ledger& ledger);
Ledger loadLedger(StateReader& reader);

void saveBody(StateWriter& writer, const Body& body, Progress& progress);
/// Of the settings' size and boundaries.
Body loadBody(StateReader& reader, const Settings& settings, const MemoryAccount& memory, Progress& progress);

} // namespace cellarium::heat
