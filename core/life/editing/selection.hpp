#pragma once

#include "life/life_world.hpp"

/// Edits of a selected box of cells. Each depends only on its arguments and the world, so it can be
/// replayed. After an Error or Cancelled, the world is as it was. Time and memory go by the blocks or tree
/// nodes of the selection, not of the world.
///
/// For the clipboard, write viewSelection() with writePattern and paste what readPattern gives. A floating
/// preview is a Shape: turn it with Shape::turned, draw it with Shape::paint, then translate and paste it.
namespace cellarium::life {

/// A world like this one, with only these cells.
LifeWorld worldWith(const LifeWorld& world, const Shape& cells, const BigInt& generation,
                    const Progress& progress);

/// The selected cells, or all, as Engine::view gives them, with the world's rule. The grid is Open, at
/// generation 0.
Pattern viewSelection(const LifeWorld& world, const std::optional<Box>& selection, const Progress& progress);

void clearInside(LifeWorld& world, const Box& selection, const Progress& progress);
void clearOutside(LifeWorld& world, const Box& selection, const Progress& progress);

enum class PasteMode {
    Add,     ///< Cells under the shape's dead ones stay.
    Replace, ///< Its bounds are cleared first.
    Xor,     ///< Where both have a live cell, it dies.
    And,     ///< Within its bounds, only the world's cells that it has too stay.
};

/// Inserts the cells where they stand, in the scheme's colour. States that the rule lacks become its highest.
/// Returns how many lay beyond the edges of a bounded world and were left out.
BigInt paste(LifeWorld& world, const Shape& cells, PasteMode mode, const Progress& progress);

/// These two return the selection's new place. Its cells keep their colours and join those already there.
/// They throw an Error if live cells would leave a bounded world.
Box moveSelection(LifeWorld& world, const Box& selection, const BigInt& right, const BigInt& down,
                  const Progress& progress);
Box turnSelection(LifeWorld& world, const Box& selection, Turn turn, const Progress& progress);
/// Makes the selection the first of so many copies side by side, at least one each way. They keep their
/// colours and join the cells already there. Returns how many cells lay beyond the edges and were left out.
BigInt repeatSelection(LifeWorld& world, const Box& selection, const BigInt& across, const BigInt& down,
                       const Progress& progress);

/// The last three fill the largest square in the middle of the selection.
enum class FillSymmetry { None, Mirror, TwoMirrors, HalfTurn, Diagonal, QuarterTurn, Full };

/// Replaces the selection with random cells in the scheme's colour; `density` is from 0 to 1.
void fillSelection(LifeWorld& world, const Box& selection, double density, std::uint64_t seed,
                   Progress& progress, FillSymmetry symmetry = FillSymmetry::None);

// These three take a part of the world a generation on or back, as if the rest were empty, and leave the
// world's generation as it is. Where the background flashes, they take two.

/// Returns the selection, grown to hold its cells. They join any that they meet outside it.
Box advanceInside(LifeWorld& world, const Box& selection, const Progress& progress);
/// The same backwards, for what repeats: see takenBack().
Box retreatInside(LifeWorld& world, const Box& selection, const Progress& progress);
/// What grows into the selection is lost.
void advanceOutside(LifeWorld& world, const Box& selection, const Progress& progress);

/// A copy whose generation has another number. Throws an Error where that would change what the cells mean.
std::unique_ptr<World> withGeneration(const LifeWorld& world, const BigInt& generation,
                                      const Progress& progress);

} // namespace cellarium::life
