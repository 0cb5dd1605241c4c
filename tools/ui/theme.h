/* Veneer's colours, spacing and font for Dear ImGui. C++ only. */
#pragma once

#include "ui/ui.h"

#include <imgui.h>

/* Sets the style and builds the font, unless that was already done for this scale. */
void theme_apply(float desktop_scale);
/* 2 where the desktop doubles the size of text. */
float theme_scale();
ImVec4 theme_text_color(tone shade);
