/* Text, rows, buttons, sliders, lists and trees. */
#include "ui/theme.h"
#include "ui/versions.h"

#include <algorithm>
#include <cmath>

namespace {

/* The fraction of a row that its label takes. */
const float LABEL_SHARE = 0.38f;

/* ImGui would hide what follows "##" in a label, and users' names may hold that. */
void draw_label(ImVec2 from, ImVec2 to, const char *label) {
    ImGui::RenderTextClippedEx(ImGui::GetWindowDrawList(), from, to, label, nullptr, nullptr,
                               {0, 0.5f});
}

} // namespace

void ui_text(tone shade, const char *format, ...) {
    va_list values;
    va_start(values, format);
    ImGui::TextColoredV(theme_text_color(shade), format, values);
    va_end(values);
}

void ui_heading(const char *label) {
    ImGui::PushTextWrapPos(-1);
    ui_text(TONE_TITLE, "%s", label);
    ImGui::PopTextWrapPos();
}

void ui_begin_row(tone shade, const char *label, const char *help, bool leaves_room) {
    const ImGuiStyle &style = ImGui::GetStyle();
    float whole = ImGui::GetContentRegionAvail().x, width = std::floor(whole * LABEL_SHARE);
    ImGui::PushID(label);
    ImGui::BeginGroup();
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    ImGui::PushStyleColor(ImGuiCol_Text, theme_text_color(shade));
    ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
    versions::draw_shortened_text({from.x, from.y + style.FramePadding.y}, to, label);
    ImGui::PopStyleColor();
    ui_hint(help, 0, 0);
    ImGui::SameLine();
    ImGui::PushItemWidth(whole - width - style.ItemSpacing.x -
                         (leaves_room ? ImGui::GetFrameHeight() : 0));
}

bool ui_end_row(const char *reset_help) {
    ImGui::PopItemWidth();
    bool reset = false;
    if (reset_help) {
        ImGui::SameLine(ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
        ImGui::PushStyleColor(ImGuiCol_Button, 0);
        reset = ImGui::Button("×", {ImGui::GetFrameHeight(), 0});
        ImGui::PopStyleColor();
        ui_hint(reset_help, 0, 0);
    }
    ImGui::EndGroup();
    ImGui::PopID();
    return reset;
}

void ui_same_line(float at) {
    ImGui::SameLine(at * ui_line_height());
}
void ui_space() {
    ImGui::Spacing();
}
void ui_push_id(uint32_t id) {
    ImGui::PushID(int(id));
}
void ui_pop_id() {
    ImGui::PopID();
}
bool ui_is_under_pointer() {
    return ImGui::IsItemHovered();
}

void ui_hint(const char *help, unsigned picture, float aspect) {
    if (!help || !*help || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) ||
        ui_is_held())
        return;
    float side = 14 * ui_line_height();
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(24 * ui_line_height());
    ImGui::TextUnformatted(help);
    ImGui::PopTextWrapPos();
    if (picture)
        ImGui::Image(versions::texture_id(picture),
                     {side * std::min(aspect, 1.0f), side / std::max(aspect, 1.0f)});
    ImGui::EndTooltip();
}

bool ui_section(const char *label, bool open_at_first) {
    ImGui::Spacing();
    ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_Tab));
    bool open = ImGui::CollapsingHeader(label, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    return open;
}

bool ui_toggle(const char *label, bool chosen, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(chosen ? ImGuiCol_Header : ImGuiCol_Tab));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          ImGui::GetColorU32(chosen ? ImGuiCol_Header : ImGuiCol_ButtonHovered));
    bool pressed = ImGui::Button(label, {width * ui_line_height(), 0});
    ImGui::PopStyleColor(2);
    return pressed;
}

void ui_tabs(const char *const *labels, int count, int *chosen) {
    const float gap = 2;
    float width = (ImGui::GetContentRegionAvail().x - float(count - 1) * gap) / float(count);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (int i = 0; i < count; i++) {
        if (i)
            ImGui::SameLine(0, gap);
        *chosen =
            ui_toggle(labels[i], i == *chosen, std::floor(width) / ui_line_height()) ? i : *chosen;
    }
    ImGui::PopStyleVar();
}

bool ui_button(const char *label, bool enabled, float width) {
    ImGui::BeginDisabled(!enabled);
    bool pressed = ImGui::Button(label, {width * ui_line_height(), 0});
    ImGui::EndDisabled();
    return pressed;
}

bool ui_main_button(const char *label, bool enabled) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(ImGuiCol_Header));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, ImGui::GetColorU32(ImGuiCol_SliderGrab));
    bool pressed = ui_button(label, enabled, ImGui::GetContentRegionAvail().x / ui_line_height());
    ImGui::PopStyleColor(2);
    return pressed;
}

bool ui_checkbox(const char *label, bool *value) {
    return ImGui::Checkbox(*label ? label : "##check", value);
}

bool ui_numbers(float *numbers, int count, float least, float most, bool whole) {
    const char *format = whole ? "%.0f" : "%.4g";
    ImGuiSliderFlags flags = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat;
    float speed = std::max(std::fabs(*numbers), 1.0f) * (whole ? 0.05f : 0.005f);
    if (most - least >= 1e6f)
        return ImGui::DragScalarN("##numbers", ImGuiDataType_Float, numbers, count, speed, &least,
                                  &most, format, flags);
    flags |= least > 0 && most / least >= 100 ? ImGuiSliderFlags_Logarithmic : 0;
    return ImGui::SliderScalarN("##numbers", ImGuiDataType_Float, numbers, count, &least, &most,
                                format, flags);
}

bool ui_dragged_numbers(float *numbers, int count, float step) {
    return ImGui::DragScalarN("##numbers", ImGuiDataType_Float, numbers, count, step, nullptr,
                              nullptr, "%.5g", ImGuiSliderFlags_NoRoundToFormat);
}

bool ui_color(float *encoded, int count) {
    return ImGui::ColorEdit4(
        "##color", encoded,
        ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
            ImGuiColorEditFlags_NoDragDrop |
            (count == 4 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha));
}

void ui_focus_next() {
    ImGui::SetKeyboardFocusHere();
}

bool ui_text_field(char *buffer, size_t size) {
    return ImGui::InputText("##text", buffer, size,
                            ImGuiInputTextFlags_EnterReturnsTrue |
                                ImGuiInputTextFlags_AutoSelectAll);
}

void ui_set_width(float width) {
    ImGui::SetNextItemWidth(width > 0 ? width * ui_line_height() : -FLT_MIN);
}

bool ui_slot(unsigned picture, const char *name, tone shade) {
    float height = ImGui::GetFrameHeight() * (picture ? 1.6f : 1),
          gap = ImGui::GetStyle().FramePadding.x;
    bool pressed = ImGui::Button("##slot", {ImGui::CalcItemWidth(), std::floor(height)});
    ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
    float side = picture ? to.y - from.y : 0,
          top = std::floor((from.y + to.y - ui_line_height()) / 2);
    if (picture)
        ImGui::GetWindowDrawList()->AddImage(versions::texture_id(picture), from,
                                             {from.x + side, to.y});
    /* A name's end tells more than its start. */
    float room = to.x - from.x - side - 2 * gap;
    const char *cut = ImGui::CalcTextSize(name).x > room ? "…" : "";
    while (*name && ImGui::CalcTextSize(cut).x + ImGui::CalcTextSize(name).x > room)
        name += ImTextCountUtf8BytesFromChar(name, nullptr);
    char shown[256];
    ImFormatString(shown, sizeof shown, "%s%s", cut, name);
    ImGui::GetWindowDrawList()->AddText({from.x + side + gap, top},
                                        ImColor(theme_text_color(shade)), shown);
    return pressed;
}

void ui_progress(float fraction, float width) {
    ImGui::ProgressBar(fraction, {width * ui_line_height(), ui_line_height() / 3}, "");
}

bool ui_begin_choice(const char *chosen) {
    return ImGui::BeginCombo("##choice", chosen, ImGuiComboFlags_HeightLarge);
}
void ui_end_choice() {
    ImGui::EndCombo();
}

bool ui_begin_menu(const char *label) {
    if (ImGui::Button(label))
        ImGui::OpenPopup(label);
    if (ImGui::IsPopupOpen(label))
        ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
    return ImGui::BeginPopup(label);
}
void ui_end_menu() {
    ImGui::EndPopup();
}

bool ui_item(const char *label, bool chosen) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushID(int(ImGui::GetCursorPosY()));
    bool picked = ImGui::Selectable("", chosen,
                                    ImGuiSelectableFlags_SpanAvailWidth |
                                        (GImGui->CurrentWindow->Flags & ImGuiWindowFlags_ChildWindow
                                             ? versions::KEEP_POPUP_OPEN
                                             : 0),
                                    {ImGui::CalcTextSize(label).x, 0});
    ImGui::PopID();
    draw_label(at, {ImGui::GetItemRectMax().x, at.y + ui_line_height()}, label);
    return picked;
}

bool ui_begin_branch(ui_branch *line) {
    ImGui::PushID(int(line->id));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2 * theme_scale(), theme_scale()});
    if (line->has_no_checkbox)
        ImGui::Dummy({ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    else
        line->toggled = ImGui::Checkbox("##visible", &line->visible);
    ImGui::SameLine(0, 2 * theme_scale());
    ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_SpanAvailWidth |
                               ImGuiTreeNodeFlags_NoTreePushOnOpen |
                               (line->is_leaf ? ImGuiTreeNodeFlags_Leaf : 0) |
                               (line->chosen ? ImGuiTreeNodeFlags_Selected : 0) |
                               (line->open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    bool open = ImGui::TreeNodeEx("node", flags, "%s", line->label) && !line->is_leaf;
    line->clicked = ImGui::IsItemClicked() && !ImGui::IsItemToggledOpen();
    ImGui::PopStyleVar();
    ImGui::PopID();
    if (open)
        ImGui::Indent();
    return open;
}

void ui_end_branch() {
    ImGui::Unindent();
}
