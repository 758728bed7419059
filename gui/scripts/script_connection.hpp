#pragma once

class QLocalSocket;

namespace cellarium::gui {

class ScriptServer;

/// Answers the requests of cellarium/link.py until the socket closes, and then deletes that.
///
/// A message is one line of JSON, and then as many bytes of a saved world as its "bytes" says. A request's
/// "do" is one of these, and each but "progress" gets one reply. Boxes and cells are lists of decimal texts.
/// A world's sight is "selection", "view" and "focus".
///
/// | Request | Has | Its reply has |
/// |---|---|---|
/// | copy | Maybe "world" | That or the one in sight; "world", "edit", its sight, "state" and "memory" |
/// | hold | "world", "label" | |
/// | progress | "share" | |
/// | ask | "question", and "choices" or "fields", each with its Python "type" and its "text" | "texts" |
/// | ask-cell | "question" | "cell" |
/// | hand-back | "edit", and what has changed of the sight and the world | "edit" |
///
/// The last four need a hold, which keeps the world still until the connection ends. That is with a
/// hand-back, or with a message that may come at any time: "error", with its text; "stopped", for Esc; or
/// "declined", for Cancel in a question.
///
/// "edit" is the number of the last edit before the copy. A world whose last edit is another by now refuses
/// the copy, which would wipe that edit out. One that has only run on takes it, since steps can be made
/// again.
void serveScript(ScriptServer& server, QLocalSocket* socket);

} // namespace cellarium::gui
