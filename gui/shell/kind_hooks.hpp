#pragma once

#include "gui/shell/session/session.hpp"

#include <QIcon>
#include <QWidget>
#include <filesystem>

namespace cellarium::gui {

/// Something that the user can save, and is asked about before it is lost.
struct SavableWork {
    QString question; ///< Its answers are Save, Discard and Cancel.
    std::function<bool()> isUnsaved;
    std::function<void(const Session::Completion& done)> save;
};

/// Work that outlasts a workspace's worlds but ends with its tab: the result of a search, or a model that
/// is being typed.
struct OtherWork {
    SavableWork saving;
    std::function<QString()> title; ///< For the list after a crash. It changes whenever the work does.
    /// Returns what gives the JSON of the work as it is now, on any thread.
    std::function<std::function<std::string()>()> copy;
    /// Takes up a file of that JSON, as unsaved work. Throws an Error.
    std::function<void(const std::filesystem::path&)> recover;
    /// If set, it also ends when another world is opened in its tab, and this then ends it.
    std::function<void()> drop;
    /// If set, it takes up a file that the user has saved, after the question about the present work.
    std::function<void(const QString& fileName)> open;
};

/// A picture at the top of the settings dialog, which follows what is typed there.
class SettingsPreview : public QWidget {
public:
    virtual void showSettings(const Settings& settings) = 0;
};

/// Gives the text of a setting, by its name.
using TextOfSetting = FunctionRef<std::string(const std::string&)>;

/// What the shell and the common features ask of the features of one kind of world. Each may stay as it is.
struct KindHooks {
    /// Gives a pattern that has just been opened what it should keep of the settings before it. It is called
    /// on the simulation thread.
    std::function<void(World& opened, const Settings& before, Progress&)> inherit;
    /// Sets ToolState::selection. With the gesture of the latest edit, it follows that through Undo and Redo.
    std::function<void(const std::optional<Box>&, runner::Gesture)> select;
    /// One for each of the frame's states.
    std::function<QList<QIcon>()> iconsOfStates = [] { return QList<QIcon>(); };
    std::optional<OtherWork> otherWork;
    std::function<SettingsPreview*()> newSettingsPreview;
    /// Why a setting has no effect beside the others, where their table does not say so: one sentence, or
    /// nothing.
    std::function<QString(std::string_view setting, TextOfSetting)> whyIdle = [](auto, auto) {
        return QString();
    };
};

} // namespace cellarium::gui
