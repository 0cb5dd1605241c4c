#include "ui/ui.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <imgui.h>
#include <imgui_internal.h>

__asm__(".pushsection .rodata\n"
        "ui_font: .incbin \"" UI_FONT_FILE "\"\n"
        "ui_font_end:\n"
        ".popsection\n");
extern "C" __attribute__((visibility("hidden"))) const char ui_font[], ui_font_end[];

namespace {

static_assert(sizeof(ImDrawVert) == sizeof(paint_vertex) && sizeof(ImDrawIdx) == 2);

const float FONT_PIXELS = 15, LABEL_SHARE = 0.38f;
const ImGuiWindowFlags FIXED = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                               ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing;
const uint32_t INKS[] = {0xe2e5ea, 0x959ca8, 0x8cb8f0, 0x8fd6a0, 0xf0c674, 0xff8a80};
const struct {
    uint32_t rgb;
    ImGuiCol uses[12]; /* ending with zero, which is the text's */
} PALETTE[] = {
    {0x1e2024, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg}},
    {0x272a30, {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_Tab}},
    {0x32363e,
     {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator,
      ImGuiCol_TitleBgActive}},
    {0x424854,
     {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
      ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab}},
    {0x35527a,
     {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg}},
    {0x4574b3, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}},
    {0x8cb8f0, {ImGuiCol_CheckMark, ImGuiCol_PlotHistogram}},
};
const int KEYS[][2] = {
    {ImGuiKey_Tab, WINDOW_TAB},
    {ImGuiKey_LeftArrow, WINDOW_LEFT},
    {ImGuiKey_RightArrow, WINDOW_RIGHT},
    {ImGuiKey_Home, WINDOW_HOME},
    {ImGuiKey_End, WINDOW_END},
    {ImGuiKey_Delete, WINDOW_DELETE},
    {ImGuiKey_Backspace, WINDOW_BACKSPACE},
    {ImGuiKey_Enter, WINDOW_ENTER},
    {ImGuiKey_Escape, WINDOW_ESCAPE},
    {ImGuiKey_A, 'a'},
    {ImGuiKey_C, 'c'},
    {ImGuiKey_V, 'v'},
    {ImGuiKey_X, 'x'},
    {ImGuiKey_Z, 'z'},
};

float scale;
double last_frame;
unsigned font_texture;
ImGuiID last_look;

ImVec4 color_of(uint32_t rgb) {
    return ImColor(int(rgb >> 16), int(rgb >> 8 & 255), int(rgb & 255));
}

ImTextureID texture_id(unsigned texture) {
    return reinterpret_cast<ImTextureID>(uintptr_t(texture)); // NOLINT(performance-no-int-to-ptr)
}

void set_look() {
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    for (const auto &shade : PALETTE)
        for (const ImGuiCol *use = shade.uses; *use; use++)
            style.Colors[*use] = color_of(shade.rgb);
    style.Colors[ImGuiCol_Text] = color_of(INKS[TONE_PLAIN]);
    style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.5f};
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.WindowMinSize = {1, 1};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.WindowBorderSize = 0;
    style.IndentSpacing = style.ScrollbarSize = 12;
    style.ScaleAllSizes(scale);

    /* Latin, Greek, Cyrillic and punctuation. */
    static const ImWchar ranges[] = {0x20, 0x17f, 0x370, 0x45f, 0x2010, 0x2026, 0xfffd, 0xfffd, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    ImFontAtlas &fonts = *ImGui::GetIO().Fonts;
    fonts.Clear();
    fonts.AddFontFromMemoryTTF(const_cast<char *>(ui_font),
                               int(uintptr_t(ui_font_end) - uintptr_t(ui_font)),
                               std::round(FONT_PIXELS * scale), &config, ranges);
    unsigned char *pixels;
    int width, height;
    fonts.GetTexDataAsRGBA32(&pixels, &width, &height);
    paint_free_texture(font_texture);
    fonts.SetTexID(texture_id(font_texture = paint_make_texture(pixels, width, height)));
}

/* ImGui would hide what follows "##" in a label, and users' names may hold that. */
void draw_label(ImVec2 from, ImVec2 to, const char *label) {
    ImGui::RenderTextClippedEx(ImGui::GetWindowDrawList(), from, to, label, nullptr, nullptr,
                               {0, 0.5f});
}

} // namespace

bool ui_start(window *display, veneer_error *error) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigInputTextCursorBlink = false;
    io.ConfigDragClickToInputText = true;
    for (const auto &key : KEYS)
        io.KeyMap[key[0]] = key[1];
    io.ClipboardUserData = display;
    io.GetClipboardTextFn = [](void *user) {
        return window_clipboard(static_cast<window *>(user));
    };
    io.SetClipboardTextFn = [](void *user, const char *string) {
        window_set_clipboard(static_cast<window *>(user), string);
    };
    return paint_start(error);
}

void ui_stop() {
    if (ImGui::GetCurrentContext())
        ImGui::DestroyContext();
}

void ui_feed(const window_event *event) {
    ImGuiIO &io = ImGui::GetIO();
    io.MousePos = {event->x, event->y};
    io.MouseWheel += event->scroll;
    if (event->kind == WINDOW_PRESS || event->kind == WINDOW_RELEASE || event->kind == WINDOW_KEY) {
        io.KeyCtrl = event->control;
        io.KeyShift = event->shift;
    }
    if (event->kind == WINDOW_PRESS || event->kind == WINDOW_RELEASE)
        io.MouseDown[event->button] = event->kind == WINDOW_PRESS;
    else if (event->kind == WINDOW_KEY)
        io.KeysDown[event->key] = true;
    else if (event->kind == WINDOW_TEXT) {
        io.KeyCtrl = false;
        io.AddInputCharacter(unsigned(event->key));
    }
}

void ui_begin_frame(window_shape shape) {
    if (scale != std::max(shape.scale, 1.0f)) {
        scale = std::max(shape.scale, 1.0f);
        set_look();
    }
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {float(shape.width), float(shape.height)};
    double now = window_seconds();
    io.DeltaTime = std::max(float(now - last_frame), 1e-4f);
    last_frame = now;
    ImGui::NewFrame();
    GImGui->DimBgRatio = ImGui::GetTopMostPopupModal() ? 1 : 0; /* no fade, which needs frames */
}

bool ui_end_frame() {
    ImGui::Render();
    std::memset(ImGui::GetIO().KeysDown, 0, sizeof ImGuiIO::KeysDown);
    const ImDrawData &all = *ImGui::GetDrawData();
    ImGuiID look = 0, before = last_look;
    for (int i = 0; i < all.CmdListsCount; i++)
        look = ImHashData(all.CmdLists[i]->VtxBuffer.Data,
                          size_t(all.CmdLists[i]->VtxBuffer.size_in_bytes()), look);
    last_look = look;
    return look != before;
}

void ui_paint() {
    const ImDrawData &all = *ImGui::GetDrawData();
    for (int i = 0; i < all.CmdListsCount; i++) {
        const ImDrawList &list = *all.CmdLists[i];
        paint_load_triangles(reinterpret_cast<const paint_vertex *>(list.VtxBuffer.Data),
                             list.VtxBuffer.Size, list.IdxBuffer.Data, list.IdxBuffer.Size);
        for (const ImDrawCmd &run : list.CmdBuffer) {
            const ImVec4 &clip = run.ClipRect;
            paint_triangles(unsigned(uintptr_t(run.TextureId)),
                            {clip.x, clip.y, clip.z - clip.x, clip.w - clip.y}, run.IdxOffset,
                            run.ElemCount, run.VtxOffset);
        }
    }
}

bool ui_wants_pointer() {
    return ImGui::GetIO().WantCaptureMouse;
}
bool ui_wants_keys() {
    return GImGui->WantTextInputNextFrame == 1;
}
bool ui_is_held() {
    return ImGui::IsAnyItemActive();
}
bool ui_is_dragged() {
    return ui_is_held() && ImGui::IsMouseDown(0);
}
float ui_line_height() {
    return ImGui::GetFontSize();
}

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
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 4 * scale);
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

void ui_text(tone shade, const char *format, ...) {
    va_list values;
    va_start(values, format);
    ImGui::TextColoredV(color_of(INKS[shade]), format, values);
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
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(INKS[shade]));
    ImVec2 from = ImGui::GetItemRectMin(), to = ImGui::GetItemRectMax();
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), {from.x, from.y + style.FramePadding.y},
                              to, to.x, to.x, label, nullptr, nullptr);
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
        ImGui::Image(texture_id(picture),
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

void ui_tabs(const char *const *labels, int count, int *chosen) {
    float width = (ImGui::GetContentRegionAvail().x - float(count - 1) * 2) / float(count);
    for (int i = 0; i < count; i++) {
        if (i)
            ImGui::SameLine(0, 2);
        bool is_open = i == *chosen;
        ImGui::PushStyleColor(ImGuiCol_Button,
                              ImGui::GetColorU32(is_open ? ImGuiCol_Header : ImGuiCol_Tab));
        ImGui::PushStyleColor(
            ImGuiCol_ButtonHovered,
            ImGui::GetColorU32(is_open ? ImGuiCol_Header : ImGuiCol_ButtonHovered));
        *chosen = ImGui::Button(labels[i], {width, 0}) ? i : *chosen;
        ImGui::PopStyleColor(2);
    }
    ImGui::Spacing();
}

bool ui_button(const char *label, bool enabled, float width) {
    ImGui::BeginDisabled(!enabled);
    bool pressed = ImGui::Button(label, {width * ui_line_height(), 0});
    ImGui::EndDisabled();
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

bool ui_color(float *encoded, int count) {
    return ImGui::ColorEdit4(
        "##color", encoded,
        ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_NoOptions |
            ImGuiColorEditFlags_NoDragDrop |
            (count == 4 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha));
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
        ImGui::GetWindowDrawList()->AddImage(texture_id(picture), from, {from.x + side, to.y});
    /* A name's end tells more than its start. */
    float room = to.x - from.x - side - 2 * gap;
    const char *cut = ImGui::CalcTextSize(name).x > room ? "…" : "";
    while (*name && ImGui::CalcTextSize(cut).x + ImGui::CalcTextSize(name).x > room)
        name += ImTextCountUtf8BytesFromChar(name, nullptr);
    char shown[256];
    ImFormatString(shown, sizeof shown, "%s%s", cut, name);
    ImGui::GetWindowDrawList()->AddText({from.x + side + gap, top}, ImColor(color_of(INKS[shade])),
                                        shown);
    return pressed;
}

void ui_progress(float fraction, float width) {
    ImGui::ProgressBar(fraction, {width * ui_line_height(), ui_line_height() / 3}, "");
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
    list.AddRectFilled({x, room.y}, {x + scale, room.y + room.height}, ink);
    list.AddCircleFilled({x + scale / 2, room.y + room.height / 2}, reach, ink);
    ImGui::End();
}

bool ui_begin_choice(const char *chosen) {
    return ImGui::BeginCombo("##choice", chosen, ImGuiComboFlags_HeightLarge);
}
void ui_end_choice() {
    ImGui::EndCombo();
}

bool ui_item(const char *label, bool chosen) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::PushID(int(ImGui::GetCursorPosY()));
    bool picked = ImGui::Selectable("", chosen,
                                    ImGuiSelectableFlags_SpanAvailWidth |
                                        (GImGui->CurrentWindow->Flags & ImGuiWindowFlags_ChildWindow
                                             ? ImGuiSelectableFlags_DontClosePopups
                                             : 0),
                                    {ImGui::CalcTextSize(label).x, 0});
    ImGui::PopID();
    draw_label(at, {ImGui::GetItemRectMax().x, at.y + ui_line_height()}, label);
    return picked;
}

bool ui_begin_branch(ui_branch *line) {
    ImGui::PushID(int(line->id));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2 * scale, scale});
    line->toggled = ImGui::Checkbox("##visible", &line->visible);
    ImGui::SameLine(0, 2 * scale);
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
