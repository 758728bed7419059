#pragma once

#include "gui/session/session.hpp"
#include "gui/settings/setting_field.hpp"

#include <QDialog>

class QListWidget;
class QPushButton;

namespace cellarium::gui {

/// Edits a world's settings table, a page to a group. It deletes itself when it is closed.
///
/// A bad width, height or depth becomes the default, and its field says so as it is typed. Any other bad
/// value keeps Apply off until it is put right.
class SettingsDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(SettingsDialog)

public:
    SettingsDialog(Session& session, QWidget* parent);

    /// Shows a setting's page, and gives its field the keyboard.
    void turnTo(const SettingSpec& spec);

private:
    QWidget* buildPages();
    QWidget* buildFooter();
    [[nodiscard]] SettingField& fieldOf(const SettingSpec& spec) const;
    void fill(const Settings& settings);
    void followPreset(const SettingField& field);
    void check();
    void fitSizesToMemory(Settings& settings) const;
    void submit(bool asNewWorld);

    Session& session_;
    std::vector<SettingField*> fields_;
    Settings opened_;
    Settings typed_; ///< What Apply would set.
    QListWidget* groups_ = nullptr;
    QLabel* summary_ = nullptr;
    QPushButton* apply_ = nullptr;
    QPushButton* create_ = nullptr;
};

} // namespace cellarium::gui
