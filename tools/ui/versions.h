/* Every difference between the versions of Dear ImGui that we build with: 1.86 to 1.92. C++ only.
 */
#pragma once

#include <cstdint>
#include <imgui.h>
#include <imgui_internal.h>

namespace versions {

/* Input became a queue of events. The old arrays were still the way to give modifiers until 1.89.
 */
#if IMGUI_VERSION_NUM >= 18900
inline void start_input() {
    /* We run a frame after each event, so ImGui need not spread events over several frames. */
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
}
inline void move_pointer(float x, float y, float scroll) {
    ImGui::GetIO().AddMousePosEvent(x, y);
    ImGui::GetIO().AddMouseWheelEvent(0, scroll);
}
inline void set_button(int button, bool is_down) {
    ImGui::GetIO().AddMouseButtonEvent(button, is_down);
}
inline void set_modifiers(bool control, bool shift) {
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
    ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
}
inline void set_key(ImGuiKey key, bool is_down) {
    ImGui::GetIO().AddKeyEvent(key, is_down);
}
#else
inline void start_input() {
}
inline void move_pointer(float x, float y, float scroll) {
    ImGui::GetIO().MousePos = {x, y};
    ImGui::GetIO().MouseWheel += scroll;
}
inline void set_button(int button, bool is_down) {
    ImGui::GetIO().MouseDown[button] = is_down;
}
inline void set_modifiers(bool control, bool shift) {
    ImGui::GetIO().KeyCtrl = control;
    ImGui::GetIO().KeyShift = shift;
}
inline void set_key(ImGuiKey key, bool is_down) {
    /* ImGui looks a key up by the back end's number for it, which must be below 512. */
    ImGui::GetIO().KeyMap[key] = key % 512;
    ImGui::GetIO().KeysDown[key % 512] = is_down;
}
#endif

/* The clipboard's callbacks moved in 1.91.1. Their first argument changed, and we ignore it. */
template <typename Get, typename Set> void set_clipboard_callbacks(Get get, Set set) {
#if IMGUI_VERSION_NUM >= 19103
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#else
    ImGui::GetIO().GetClipboardTextFn = get;
    ImGui::GetIO().SetClipboardTextFn = set;
#endif
}

/* ImTextureID is a pointer before 1.91.4 and an integer since. A C-style cast suits both. */
inline ImTextureID texture_id(unsigned texture) {
    return (ImTextureID)uintptr_t(texture); // NOLINT(performance-no-int-to-ptr)
}

/* Renamed in 1.91. */
#if IMGUI_VERSION_NUM >= 19100
const ImGuiSelectableFlags KEEP_POPUP_OPEN = ImGuiSelectableFlags_NoAutoClosePopups;
#else
const ImGuiSelectableFlags KEEP_POPUP_OPEN = ImGuiSelectableFlags_DontClosePopups;
#endif

/* Text that ends with an ellipsis if it does not fit. 1.92 dropped an argument. */
inline void draw_shortened_text(ImVec2 from, ImVec2 to, const char *text) {
    ImDrawList *list = ImGui::GetWindowDrawList();
#if IMGUI_VERSION_NUM >= 19200
    ImGui::RenderTextEllipsis(list, from, to, to.x, text, nullptr, nullptr);
#else
    ImGui::RenderTextEllipsis(list, from, to, to.x, to.x, text, nullptr, nullptr);
#endif
}

} // namespace versions
