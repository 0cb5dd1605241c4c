/* Starting Dear ImGui, giving it input, and running and painting its frames. */
#include "ui/theme.h"
#include "ui/versions.h"

#include <algorithm>

namespace {

static_assert(sizeof(ImDrawVert) == sizeof(paint_vertex) && sizeof(ImDrawIdx) == 2);

const struct {
    ImGuiKey theirs;
    int ours;
} KEYS[] = {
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

window *clipboard_owner;
double last_frame;
ImGuiID last_hash; /* of the last frame's vertices */

} // namespace

bool ui_start(window *display, veneer_error *error) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigInputTextCursorBlink = false;
    io.ConfigDragClickToInputText = true;
    versions::start_input();
    clipboard_owner = display;
    versions::set_clipboard_callbacks(
        [](auto *) { return window_clipboard(clipboard_owner); },
        [](auto *, const char *string) { window_set_clipboard(clipboard_owner, string); });
    return paint_start(error);
}

void ui_stop() {
    if (ImGui::GetCurrentContext())
        ImGui::DestroyContext();
}

void ui_feed(const window_event *event) {
    versions::move_pointer(event->x, event->y, event->scroll);
    if (event->kind == WINDOW_PRESS || event->kind == WINDOW_RELEASE) {
        versions::set_modifiers(event->control, event->shift);
        versions::set_button(event->button, event->kind == WINDOW_PRESS);
    } else if (event->kind == WINDOW_KEY) {
        versions::set_modifiers(event->control, event->shift);
        for (const auto &key : KEYS)
            if (key.ours == event->key)
                versions::set_key(key.theirs, true);
    } else if (event->kind == WINDOW_TEXT) {
        versions::set_modifiers(false, false);
        ImGui::GetIO().AddInputCharacter(unsigned(event->key));
    }
}

void ui_begin_frame(window_shape shape) {
    theme_apply(shape.scale);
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
    /* The window reports only presses, so each key is down for one frame. */
    for (const auto &key : KEYS)
        versions::set_key(key.theirs, false);
    const ImDrawData &all = *ImGui::GetDrawData();
    ImGuiID hash = 0, before = last_hash;
    for (int i = 0; i < all.CmdListsCount; i++)
        hash = ImHashData(all.CmdLists[i]->VtxBuffer.Data,
                          size_t(all.CmdLists[i]->VtxBuffer.size_in_bytes()), hash);
    last_hash = hash;
    return hash != before;
}

void ui_paint() {
    const ImDrawData &all = *ImGui::GetDrawData();
    for (int i = 0; i < all.CmdListsCount; i++) {
        const ImDrawList &list = *all.CmdLists[i];
        paint_load_triangles(reinterpret_cast<const paint_vertex *>(list.VtxBuffer.Data),
                             list.VtxBuffer.Size, list.IdxBuffer.Data, list.IdxBuffer.Size);
        for (const ImDrawCmd &run : list.CmdBuffer) {
            const ImVec4 &clip = run.ClipRect;
            paint_triangles(unsigned(uintptr_t(run.GetTexID())),
                            {clip.x, clip.y, clip.z - clip.x, clip.w - clip.y}, run.IdxOffset,
                            run.ElemCount, run.VtxOffset);
        }
    }
}

bool ui_wants_pointer() {
    return ImGui::GetIO().WantCaptureMouse;
}
bool ui_wants_keys() {
    return GImGui->ActiveId && GImGui->ActiveId == GImGui->InputTextState.ID;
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
