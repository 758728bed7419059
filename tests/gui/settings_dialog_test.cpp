#include "window_fixture.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>
#include <QTest>

namespace cellarium::gui {
namespace {

class SettingsDialogTest : public WindowTest {
protected:
    void choose(const QString& setting, const QString& name) const {
        auto& list = find<QComboBox>(setting);
        list.setCurrentIndex(list.findData(name));
    }
    [[nodiscard]] QString note(const QString& setting) const {
        return find<QLabel>(setting + "-note").text();
    }
    [[nodiscard]] bool isOpen(const QString& dialog) const {
        return workspace().findChild<QDialog*>(dialog) != nullptr;
    }

    /// Clicks Apply, and then this button of any question. Returns the question.
    QString apply(const QString& answer = "Apply") const { // NOLINT(modernize-use-nodiscard)
        find<QPushButton>("ok").click();
        waitFor([&] { return isOpen("advice") || !isOpen("settings-dialog"); });
        QString question;
        if (isOpen("advice")) {
            const auto& box = find<QMessageBox>("advice");
            question = box.text();
            for (QAbstractButton* button : box.buttons()) {
                if (button->text().remove('&').startsWith(answer)) {
                    button->click();
                }
            }
            waitFor([&] { return !isOpen(answer == "Cancel" ? "advice" : "settings-dialog"); });
        }
        waitFor([&] { return session().running() || session().settled(); });
        return question;
    }
};

TEST_F(SettingsDialogTest, ABadWidthBecomesTheDefaultAndTheFieldSaysSoFirst) {
    for (const char* text : {"abc", "0", "-5", "1e9", "", "1000001", "12.5"}) {
        SCOPED_TRACE(text);
        trigger("settings");
        type("width", " 200 ");
        EXPECT_FALSE(note("width").contains("default"));
        apply();
        ASSERT_EQ(frame().extent.edges->width, 200);

        trigger("settings");
        type("width", text);
        EXPECT_EQ(find<QLineEdit>("width").text(), text);
        EXPECT_TRUE(note("width").contains("from 1 to 1,000,000. The default, 100, will be used"));
        apply();
        EXPECT_EQ(frame().extent.edges->width, 100);
    }
}

TEST_F(SettingsDialogTest, WhatATerrainFileOverridesSaysSoForAsLongAsOneIsNamed) {
    open("world = 'desert'\n[settings]\nwidth = 16\nheight = 16\n");
    trigger("settings");
    for (const QString& file : QStringList{"hills.tif", ""}) {
        type("terrain", file);
        for (const char* name : {"width", "height", "land", "ground"}) {
            EXPECT_EQ(note(name).startsWith("The terrain file overrides this."), !file.isEmpty()) << name;
        }
        EXPECT_FALSE(note("relief").contains("overrides"));
        EXPECT_FALSE(note("feature").contains("overrides")); // It sizes the patches of ground.
        EXPECT_EQ(note("crop").startsWith("Only with a terrain file."), file.isEmpty());
    }
}

TEST_F(SettingsDialogTest, ASizeThatDoesNotFitInMemoryIsTooLarge) {
    trigger("settings");
    type("width", "1000000");
    type("height", "900000");
    EXPECT_TRUE(note("width").startsWith("Too large"));
    EXPECT_TRUE(note("width").contains("The default, 100,"));
}

TEST_F(SettingsDialogTest, TopologyAndSchemeChangeWhileRunning) {
    trigger("run");
    waitFor([&] { return frame().step > 2; });
    const BigInt before = frame().step;
    trigger("settings");
    choose("topology", "open");
    choose("colors", "rgb");
    auto channels = find<QSpinBox>("rgb").parent()->findChildren<QSpinBox*>();
    ASSERT_EQ(channels.size(), 3);
    channels[2]->setValue(99);
    apply();
    waitFor([&] { return !frame().extent.edges; });
    const BigInt changed = frame().step;
    EXPECT_GE(changed, before);
    waitFor([&] { return frame().step > changed + 2; });

    Image picture;
    world()->paint({-50, -50, 0, 100, 100}, {}, picture);
    EXPECT_GT(std::ranges::count(picture.pixels(), toPixel({255, 0, 99})), 100);
}

TEST_F(SettingsDialogTest, ACropIsAnnouncedCanBeAvoidedAndCanBeUndone) {
    open("#CXRLE Pos=-20,0\nx = 41, y = 1, rule = B3/S23:T100,100\no19bo19bo!");
    trigger("settings");
    type("width", "10");
    EXPECT_TRUE(apply("Cancel").contains("2 "));
    EXPECT_EQ(frame().extent.edges->width, 100);
    apply();
    EXPECT_EQ(population(), 1);
    trigger("undo");
    EXPECT_EQ(population(), 3);

    trigger("settings");
    type("width", "10");
    apply("Fit to pattern");
    EXPECT_EQ(population(), 3);
    EXPECT_LT(frame().extent.edges->width, 100);
}

TEST_F(SettingsDialogTest, ARuleIsRefusedByNameOrChosenByName) {
    trigger("settings");
    type("rule", "B3/S2x");
    EXPECT_TRUE(note("rule").contains("character 6"));
    EXPECT_FALSE(find<QPushButton>("ok").isEnabled());
    for (QAction* action : find<QLineEdit>("rule").parent()->findChild<QMenu*>()->actions()) {
        if (action->text().startsWith("Day && Night")) {
            action->trigger();
        }
    }
    apply();
    EXPECT_EQ(frame().settings.text("rule"), "B3678/S34678");
    trigger("rule-B36/S23");
    EXPECT_EQ(find<QLineEdit>("quick-rule").text(), "B36/S23");
}

TEST_F(SettingsDialogTest, CancelChangesNothingAndRestoreDefaultsOnlyFillsTheFields) {
    const Settings before = frame().settings;
    trigger("settings");
    type("height", "33");
    auto* buttons = workspace().findChild<QDialogButtonBox*>();
    buttons->button(QDialogButtonBox::RestoreDefaults)->click();
    EXPECT_EQ(find<QLineEdit>("height").text(), "100");
    type("height", "44");
    buttons->button(QDialogButtonBox::Cancel)->click();
    settle();
    EXPECT_EQ(frame().settings, before);
}

TEST_F(SettingsDialogTest, NewWorldUsesTheSettingsThatOnlyNewWorldsHave) {
    trigger("settings");
    type("density", "1");
    find<QPushButton>("create").click();
    settle();
    EXPECT_EQ(population(), 100 * 100);
}

} // namespace
} // namespace cellarium::gui
