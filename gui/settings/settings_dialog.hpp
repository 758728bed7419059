#pragma once

#include "gui/session/session.hpp"
#include "gui/settings/setting_field.hpp"

#include <QDialog>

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

private:
    QWidget* buildPages();
    QWidget* buildFooter();
    void fill(const Settings& settings);
    void followPreset(const SettingField& field);
    void check();
    void fitSizesToMemory(Settings& settings) const;
    void submit(bool asNewWorld);

    Session& session_;
    std::vector<SettingField*> fields_;
    Settings opened_;
    Settings typed_; ///< What Apply would set.
    QLabel* summary_ = nullptr;
    QPushButton* apply_ = nullptr;
    QPushButton* create_ = nullptr;
};

} // namespace cellarium::gui
