#include "ui/theme.h"

#include "ui/versions.h"

#include <algorithm>
#include <cmath>

__asm__(".pushsection .rodata\n"
        "ui_font: .incbin \"" UI_FONT_FILE "\"\n"
        "ui_font_end:\n"
        ".popsection\n");
extern "C" __attribute__((visibility("hidden"))) const char ui_font[], ui_font_end[];

namespace {

const float FONT_PIXELS = 15;
/* By tone. */
const uint32_t TEXT_COLORS[] = {0xe2e5ea, 0x959ca8, 0x8cb8f0, 0x8fd6a0, 0xf0c674, 0xff8a80};
const struct {
    uint32_t rgb;
    ImGuiCol uses[12]; /* ending with zero, which is ImGuiCol_Text */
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

float scale;
unsigned font_texture;

ImVec4 color_of(uint32_t rgb) {
    return ImColor(int(rgb >> 16), int(rgb >> 8 & 255), int(rgb & 255));
}

void set_style() {
    ImGuiStyle &style = ImGui::GetStyle() = ImGuiStyle();
    for (const auto &shade : PALETTE)
        for (const ImGuiCol *use = shade.uses; *use; use++)
            style.Colors[*use] = color_of(shade.rgb);
    style.Colors[ImGuiCol_Text] = color_of(TEXT_COLORS[TONE_PLAIN]);
    style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.5f};
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.WindowMinSize = {1, 1};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.WindowBorderSize = 0;
    style.IndentSpacing = style.ScrollbarSize = 12;
    style.ScaleAllSizes(scale);
}

void build_font() {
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
    fonts.SetTexID(versions::texture_id(font_texture = paint_make_texture(pixels, width, height)));
}

} // namespace

void theme_apply(float desktop_scale) {
    if (scale == std::max(desktop_scale, 1.0f))
        return;
    scale = std::max(desktop_scale, 1.0f);
    set_style();
    build_font();
}

float theme_scale() {
    return scale;
}

ImVec4 theme_text_color(tone shade) {
    return color_of(TEXT_COLORS[shade]);
}
