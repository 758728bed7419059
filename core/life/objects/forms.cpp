#include "life/objects/forms.hpp"

#include "base/text.hpp"
#include "life/cells/set_operations.hpp"
#include "life/objects/motion.hpp"
#include "life/objects/neighbourhoods.hpp"

#include <fmt/format.h>

namespace cellarium::life {
namespace {

CellList cellsTouching(const CellList& cells, const Rule& rule) {
    const NineCells touching = rule.isHexagonal() ? nine::hexagonal : nine::all;
    CellList around;
    around.reserve(2 * cells.size() + 8);
    forEachNeighbourhood(cells, [&](Point place, NineCells live) {
        if ((live & nine::centre) == 0 && (live & touching) != 0) {
            around.push_back(place);
        }
    });
    return around;
}

bool haveSameLiveCells(const CellMask& a, const CellMask& b) {
    return a.live == b.live && a.states == b.states;
}

} // namespace

std::vector<SoughtForm> formsOf(const Pattern& object, const FormChoices& choices, const Machine& machine,
                                const Progress& progress) {
    const BigInt population = object.cells.population();
    if (choices.anyForm && population > largestObjectWithForms) {
        throw LimitError(fmt::format("Copies in any orientation and phase can be found of up to {} cells.",
                                     grouped(largestObjectWithForms)));
    }
    // Lists are copied to be turned and sorted, and up to eight cells touch each live one.
    const double bytesPerForm =
        sizeof(Point) * (10 * population.toDouble() +
                         (choices.dead != nullptr ? 3 * choices.dead->population().toDouble() : 0));
    Booking room(machine.memory, bytesPerForm, "This search");
    const Figure dead{choices.dead != nullptr ? listOf(*choices.dead, progress) : CellList()};
    const std::vector<Transform> orientations =
        choices.anyForm ? orientationsOf(object.rule) : std::vector<Transform>(1);

    std::vector<SoughtForm> forms;
    const auto addPhase = [&](std::int64_t phase, const Figure& cells) {
        if (choices.background && object.rule.phaseAt(object.generation + phase) != *choices.background) {
            return;
        }
        for (int orientation = 0; orientation < std::ssize(orientations); ++orientation) {
            progress.throwIfCancelled();
            Figure turned = transformed(cells, orientations[orientation]);
            const Point first = turned.cells.front();
            CellMask mask{shifted(std::move(turned.cells), Point() - first)};
            if (choices.comparesStates) {
                mask.states = std::move(turned.states);
            }
            if (choices.dead != nullptr) {
                std::ranges::set_difference(
                    shifted(transformed(dead, orientations[orientation]).cells, Point() - first), mask.live,
                    std::back_inserter(mask.dead), ReadingOrder());
            } else {
                mask.dead = cellsTouching(mask.live, object.rule);
            }
            if (std::ranges::find(forms, mask, &SoughtForm::mask) == forms.end()) {
                forms.push_back({std::move(mask), first, orientation, phase});
                room.resize(bytesPerForm * static_cast<double>(forms.size()), "This search");
            }
        }
    };
    if (const auto orbit =
            choices.anyForm ? orbitOf(object, longestPeriodOfForms, machine, progress) : std::nullopt) {
        const Point origin{orbit->origin.x.toInt64().value(), orbit->origin.y.toInt64().value()};
        orbit->cycle->forEachPhase(progress, [&](std::int64_t phase, const Figure& cells) {
            addPhase(phase, shifted(cells, origin));
        });
    } else if (population > 0) {
        addPhase(0, figureOf(object.cells, object.rule, progress));
    }
    return forms;
}

std::vector<Shape> placesOfForms(std::span<const SoughtForm> forms, const Shape& cells, WorkContext context) {
    std::vector<CellMask> masks(forms.size());
    std::ranges::transform(forms, masks.begin(), &SoughtForm::mask);
    std::vector<Shape> places = matchesOf(masks, cells, context);
    // From the back, since a form's places are still those of its first cell while it is compared.
    for (std::size_t form = forms.size(); form-- > 0;) {
        for (std::size_t earlier = 0; earlier < form && !places[form].empty(); ++earlier) {
            if (haveSameLiveCells(masks[earlier], masks[form])) {
                places[form] = combined(places[form], places[earlier], setDifference, context);
            }
        }
        places[form] = places[form].translated(-forms[form].firstCell.x, -forms[form].firstCell.y, context);
    }
    return places;
}

} // namespace cellarium::life
