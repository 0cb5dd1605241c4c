/* The controls for a material's or an effect's parameters, made from its plugin's table. */
#pragma once

#include "viewer/viewer.h"

void params_show(viewer *view, material_user user);
