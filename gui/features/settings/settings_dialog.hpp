#pragma once

#include "gui/features/settings/setting_field.hpp"
#include "gui/shell/workspace.hpp"

#include <QDialog>
#include <map>

class QFormLayout;
class QListWidget;
class QPushButton;
class QStackedWidget;

namespace cellarium::gui {

/// A preset sets several other settings, which the user may then change. This remembers their values when the
/// user leaves the preset, so that choosing it again brings them back.
class PresetMemory : public QObject {
public:
    /// It forgets all when the session's world is replaced.
    PresetMemory(Session& session, QObject* parent) : QObject(parent) {
        connect(&session, &Session::worldReplaced, this, [this] { left_.clear(); });
    }

    /// The other settings to set with a new value of `spec`, which replaces that in `current`. To choose the
    /// present preset again gives its usual values. Throws an Error for a text that `spec` cannot take.
    Assignments impliedBy(const SettingSpec& spec, const std::string& text, const Settings& current);

private:
    std::map<std::pair<std::string, std::string>, Assignments> left_; ///< By setting and choice.
};

/// Edits a world's settings table: a short one on one page, beside the world, and a long one with a page for
/// each group. The help of the field in use stands at its foot. It deletes itself when it is closed.
///
/// A bad width, height or depth becomes the default, and its field says so as it is typed. Any other bad
/// value keeps OK and Apply off until it is put right.
class SettingsDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(SettingsDialog)

public:
    SettingsDialog(Workspace& workspace, PresetMemory& presets);

protected:
    bool eventFilter(QObject* field, QEvent* event) override;

private:
    enum class Button { Ok, Apply, NewWorld };

    [[nodiscard]] bool hasOnePage() const;
    void addField(const SettingSpec& spec, QFormLayout& form);
    void placeBeside(const QWidget& window);
    QWidget* buildPages();
    QWidget* buildFooter();
    [[nodiscard]] SettingField& fieldOf(const SettingSpec& spec) const;
    void fill(const Settings& settings);
    void followPreset(const SettingField& field);
    /// Why a setting has no effect with the values that are typed; empty if it has one.
    [[nodiscard]] QString whyIdle(const SettingSpec& spec) const;
    void check();
    void fitSizesToMemory(Settings& settings) const;
    void submit(Button button);
    void finish(Button button, bool succeeded);

    Workspace& workspace_;
    Session& session_;
    PresetMemory& presets_;
    QStringList groupNames_; ///< In the order of the table.
    std::vector<SettingField*> fields_;
    std::map<const SettingField*, QLabel*> labels_;
    const Settings rows_; ///< Keeps the table alive that the fields were made from.
    Settings opened_;
    Settings typed_; ///< What Apply would set.
    QListWidget* groups_ = nullptr;
    QLabel* summary_ = nullptr;
    QStackedWidget* notes_;
    SettingsPreview* preview_ = nullptr;
    QList<QPushButton*> buttons_; ///< Those that use the settings. OK is the first.
};

} // namespace cellarium::gui
