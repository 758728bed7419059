#pragma once

#include "gui/shell/workspace.hpp"

/// Changes to a world that may need a question first. Each is one undo step. They return at once, and call
/// `done` later: with false after Cancel, or after an error, which is shown.
namespace cellarium::gui {

/// Replaces the world by one made from these settings, after the question about unsaved work.
void createWorld(Workspace& workspace, const QString& label, const Settings& settings,
                 runner::Origin origin = {}, const Session::Completion& done = {});
/// The same, from the present settings and a new seed.
void createRandomWorld(Workspace& workspace);
/// The same, from the present settings and with the present name. A pattern goes back to its start instead.
void restartWorld(Workspace& workspace, const QString& label);
/// A first world, with a new seed; but land with its opening settings is the one that the manual shows. If
/// these settings make none, the defaults do.
void createSampleWorld(Session& session, const Settings& settings);

/// Changes settings, after showing what the world would drop or rebuild. A running world stands still
/// meanwhile, so that what the user is told stays true.
void applySettings(Session& session, QWidget* parent, const QString& label, const Assignments& changes,
                   const Session::Completion& done = {});
/// Posts changes of settings together with what an offer adds to them.
void editWithOffer(Session& session, const std::string& label, Assignments changes,
                   const std::optional<Advice>& offer, const Session::Completion& done = {});

/// Before an edit that removes cells: asks whether to go ahead, if the world is too large for Undo.
void askIfTooLargeForUndo(Workspace& workspace, const QString& label, const Session::Completion& answered);
/// Session::edit after that question.
void editRemovingCells(Workspace& workspace, runner::Edit edit, const Session::Completion& done = {});

} // namespace cellarium::gui
