/* Lines, areas and words that are drawn over the picture and under the panels. */
#include "ui/theme.h"
#include "ui/versions.h"

#include <cmath>

namespace {

static_assert(sizeof(ui_point) == sizeof(ImVec2));

ImU32 ink_of(uint32_t rgba) {
    return IM_COL32(rgba >> 24, rgba >> 16 & 255, rgba >> 8 & 255, rgba & 255);
}

const ImVec2 *points_of(const ui_point *points) {
    return reinterpret_cast<const ImVec2 *>(points);
}

} // namespace

void ui_mark_line(const ui_point *points, int count, uint32_t rgba, float width) {
    ImGui::GetBackgroundDrawList()->AddPolyline(points_of(points), count, ink_of(rgba), 0,
                                                width * theme_scale());
}

void ui_mark_area(const ui_point *points, int count, uint32_t rgba) {
    ImGui::GetBackgroundDrawList()->AddConvexPolyFilled(points_of(points), count, ink_of(rgba));
}

void ui_mark_disc(ui_point centre, float radius, uint32_t rgba) {
    ImGui::GetBackgroundDrawList()->AddCircleFilled({centre.x, centre.y}, radius * theme_scale(),
                                                    ink_of(rgba), radius < 3 ? 5 : 0);
}

void ui_mark_label(ui_point corner, const char *label) {
    ImDrawList &list = *ImGui::GetForegroundDrawList();
    ImVec2 from = {std::floor(corner.x), std::floor(corner.y)}, size = ImGui::CalcTextSize(label);
    float margin = 4 * theme_scale();
    list.AddRectFilled({from.x - margin, from.y - margin},
                       {from.x + size.x + margin, from.y + size.y + margin},
                       ImGui::GetColorU32(ImGuiCol_WindowBg), margin);
    list.AddText(from, ImGui::GetColorU32(ImGuiCol_Text), label);
}
