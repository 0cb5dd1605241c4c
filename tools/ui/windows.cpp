/* Panels, overlays, dialogs and the divider of the split view. */
#include "ui/theme.h"
#include "ui/versions.h"

#include <algorithm>
#include <cmath>

namespace {

const ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                               ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;

} // namespace

void ui_begin_panel(const char *id, ui_rect place) {
    ImGui::SetNextWindowPos({place.x, place.y});
    ImGui::SetNextWindowSize({place.width, place.height});
    ImGui::Begin(id, nullptr, FIXED | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PushTextWrapPos(0);
}

void ui_begin_overlay(const char *id, ui_rect room, float across, float down, bool solid) {
    ImGui::SetNextWindowPos({room.x + room.width * across, room.y + room.height * down}, 0,
                            {across, down});
    ImGui::SetNextWindowBgAlpha(0.9f);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 4 * theme_scale());
    ImGui::Begin(id, nullptr,
                 FIXED | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoScrollbar |
                     (solid ? 0 : ImGuiWindowFlags_NoInputs));
    ImGui::PopStyleVar();
    ImGui::PushTextWrapPos(std::max(room.width - ui_line_height(), 8 * ui_line_height()));
}

void ui_end_window() {
    ImGui::PopTextWrapPos();
    ImGui::End();
}

void ui_begin_dialog(const char *title, float width) {
    ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), 0, {0.5f, 0.5f});
    ImGui::SetNextWindowSize({width * ui_line_height(), 0});
    ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PushTextWrapPos(0);
}

void ui_end_dialog() {
    ImGui::PopTextWrapPos();
    ImGui::EndPopup();
}

bool ui_close_popups() {
    bool any = GImGui->OpenPopupStack.Size > 0;
    if (any)
        ImGui::ClosePopupToLevel(0, false);
    return any;
}

void ui_begin_scrolling(const char *id, float height) {
    ImGui::BeginChild(id, {0, height * ui_line_height()});
    ImGui::PushTextWrapPos(0);
}

void ui_end_scrolling() {
    ImGui::PopTextWrapPos();
    ImGui::EndChild();
}

void ui_divider(ui_rect room, float *share) {
    float x = std::floor(room.x + room.width * *share), reach = ui_line_height() / 2;
    ImGui::SetNextWindowPos({x - reach, room.y});
    ImGui::SetNextWindowSize({2 * reach, room.height});
    ImGui::Begin("divider", nullptr,
                 FIXED | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::SetCursorPos({0, 0});
    ImGui::InvisibleButton("grip", {2 * reach, std::max(room.height - 2 * reach, 1.0f)});
    if (ImGui::IsItemActive())
        *share = std::clamp((ImGui::GetMousePos().x - room.x) / room.width, 0.02f, 0.98f);
    ImDrawList &list = *ImGui::GetBackgroundDrawList();
    ImU32 ink = ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_CheckMark : ImGuiCol_Text);
    list.AddRectFilled({x, room.y}, {x + theme_scale(), room.y + room.height}, ink);
    list.AddCircleFilled({x + theme_scale() / 2, room.y + room.height / 2}, reach, ink);
    ImGui::End();
}
