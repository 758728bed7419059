#pragma once

#include "desert/genome.hpp"

#include <string>

namespace cellarium::desert {

/// Such as "Noria tomeruna". No two genomes share a name, and a genome has the same one in every world. The
/// first word goes by the quarter of its range that each gene is in, so species that live alike share it.
std::string nameOf(Genome genome);
/// Such as "thorn bush".
std::string nounOf(LifeKind kind);
/// Such as "Norix tomeruna, a thorn bush".
std::string nameAndKindOf(Genome genome);

} // namespace cellarium::desert
