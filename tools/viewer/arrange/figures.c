#include "viewer/arrange/figures.h"

enum { ARC_POINTS = 49, MOST_FIGURES = 12 };
static const uint32_t AXIS_INKS[] = {0xf2495cff, 0x7fd13bff, 0x3d8bf5ff};
static const uint32_t VIEW_INK = 0xe8eaeeff, LIT_INK = 0xffe14dff, SHADE_INK = 0x10121690;
/* As shares of the gizmo's radius. */
static const float SLACK = 0.085f, SHAFT_START = 0.17f, TIP_SIZE = 0.07f, OUTER_RING = 1.18f;

typedef struct figure {
    handle part;
    bool is_filled;
    int count;
    ui_point points[ARC_POINTS];
} figure;

typedef struct figure_list {
    gizmo *owner;
    vec3 toward_eye;
    float length; /* the gizmo's radius in the world */
    int count;
    figure items[MOST_FIGURES];
} figure_list;

static figure *add_figure(figure_list *list, handle part, bool is_filled) {
    figure *added = &list->items[list->count++];
    *added = (figure){.part = part, .is_filled = is_filled};
    return added;
}

/* The pivot, moved by these shares of the radius along two directions. */
static ui_point point_at(figure_list *list, vec3 first, float along_first, vec3 second,
                         float along_second) {
    vec3 point;
    glm_vec3_copy(list->owner->pivot, point);
    glm_vec3_muladds(first, along_first * list->length, point);
    glm_vec3_muladds(second, along_second * list->length, point);
    ui_point pixel;
    return lens_project(&list->owner->seen, point, &pixel) ? pixel : list->owner->centre;
}

static void add_view_circle(figure_list *list, float share, bool is_filled) {
    figure *circle = add_figure(list, HANDLE_VIEW, is_filled);
    const gizmo *owner = list->owner;
    for (; circle->count < ARC_POINTS - is_filled; circle->count++) {
        float angle = 2 * GLM_PIf * (float)circle->count / (ARC_POINTS - 1),
              radius = share * owner->radius;
        circle->points[circle->count] = (ui_point){owner->centre.x + radius * cosf(angle),
                                                   owner->centre.y + radius * sinf(angle)};
    }
}

/* An axis that points at the camera gets no arrow, since dragging it would be wild. */
static void add_arrow(figure_list *list, handle axis) {
    float *along = list->owner->axes[axis];
    if (fabsf(glm_vec3_dot(along, list->toward_eye)) > 0.975f)
        return;
    figure *shaft = add_figure(list, axis, false);
    ui_point start = shaft->points[shaft->count++] = point_at(list, along, SHAFT_START, along, 0);
    ui_point end = shaft->points[shaft->count++] = point_at(list, along, 1, along, 0);
    float size =
        TIP_SIZE * list->owner->radius / fmaxf(hypotf(end.x - start.x, end.y - start.y), 1e-3f);
    float x = (end.x - start.x) * size, y = (end.y - start.y) * size;
    static const float arrowhead[][2] = {{0, -1}, {2.8f, 0}, {0, 1}};
    static const float square[][2] = {{0, -1}, {2, -1}, {2, 1}, {0, 1}};
    bool scales = list->owner->tool == TOOL_SCALE;
    figure *tip = add_figure(list, axis, true);
    for (; tip->count < (scales ? 4 : 3); tip->count++) {
        const float *corner = scales ? square[tip->count] : arrowhead[tip->count];
        tip->points[tip->count] = (ui_point){end.x + x * corner[0] - y * corner[1],
                                             end.y + y * corner[0] + x * corner[1]};
    }
}

static void add_plane(figure_list *list, int across) {
    static const float corners[][2] = {
        {0.32f, 0.32f}, {0.55f, 0.32f}, {0.55f, 0.55f}, {0.32f, 0.55f}};
    vec3 *axes = list->owner->axes;
    if (fabsf(glm_vec3_dot(axes[across], list->toward_eye)) < 0.2f)
        return;
    figure *square = add_figure(list, (handle)(HANDLE_YZ + across), true);
    for (; square->count < 4; square->count++)
        square->points[square->count] =
            point_at(list, axes[(across + 1) % 3], corners[square->count][0],
                     axes[(across + 2) % 3], corners[square->count][1]);
}

/* The half of a ring that is nearer to the camera. It closes as the ring comes to face the camera.
 */
static void add_ring(figure_list *list, handle axis, bool is_whole) {
    float *normal = list->owner->axes[axis], facing = glm_vec3_dot(normal, list->toward_eye);
    vec3 sideways, nearest;
    glm_vec3_crossn(normal,
                    fabsf(facing) > 0.999f ? list->owner->axes[(axis + 1) % 3] : list->toward_eye,
                    sideways);
    glm_vec3_crossn(sideways, normal, nearest);
    float half = is_whole ? GLM_PIf : GLM_PI_2f * (1 + powf(fabsf(facing), 30));
    figure *arc = add_figure(list, axis, false);
    for (; arc->count < ARC_POINTS; arc->count++) {
        float angle = half * (2 * (float)arc->count / (ARC_POINTS - 1) - 1);
        arc->points[arc->count] = point_at(list, nearest, cosf(angle), sideways, sinf(angle));
    }
}

static void list_figures(gizmo *self, bool whole_rings, figure_list *list) {
    list->owner = self;
    list->count = 0;
    list->length = self->radius * lens_pixel_size(&self->seen, self->pivot);
    lens_toward_eye(&self->seen, self->pivot, list->toward_eye);
    for (handle axis = HANDLE_X; axis <= HANDLE_Z; axis++) {
        if (self->tool == TOOL_TURN)
            add_ring(list, axis, whole_rings);
        else
            add_arrow(list, axis);
        if (self->tool == TOOL_MOVE)
            add_plane(list, (int)axis);
    }
    if (self->tool != TOOL_MOVE)
        add_view_circle(list, OUTER_RING + (self->tool == TOOL_SCALE ? 0.12f : 0), false);
    if (self->tool != TOOL_TURN)
        add_view_circle(list, SHAFT_START * 0.6f, true);
}

/* Zero inside a filled figure. */
static float distance_to(const figure *shape, ui_point pointer) {
    float nearest = INFINITY;
    int side_sum = 0;
    for (int i = 0; i < shape->count - !shape->is_filled; i++) {
        ui_point from = shape->points[i], to = shape->points[(i + 1) % shape->count];
        float edge_x = to.x - from.x, edge_y = to.y - from.y, x = pointer.x - from.x,
              y = pointer.y - from.y;
        float share = glm_clamp(
            (x * edge_x + y * edge_y) / fmaxf(edge_x * edge_x + edge_y * edge_y, 1e-6f), 0, 1);
        nearest = fminf(nearest, hypotf(x - share * edge_x, y - share * edge_y));
        side_sum += edge_x * y > edge_y * x ? 1 : -1;
    }
    return shape->is_filled && abs(side_sum) == shape->count ? 0 : nearest;
}

handle figures_find(gizmo *self, ui_point pointer) {
    figure_list list;
    list_figures(self, false, &list);
    handle found = HANDLE_NONE;
    float nearest = SLACK * self->radius;
    for (const figure *each = list.items; each < list.items + list.count; each++) {
        float distance = distance_to(each, pointer);
        found = distance <= nearest ? each->part : found;
        nearest = fminf(nearest, distance);
    }
    return found;
}

void figures_draw(gizmo *self, handle lit, bool is_held) {
    figure_list list;
    list_figures(self, is_held, &list);
    for (figure *each = list.items; each < list.items + list.count; each++) {
        if (is_held && each->part != lit)
            continue;
        uint32_t ink = each->part == lit           ? LIT_INK
                       : each->part == HANDLE_VIEW ? VIEW_INK
                                                   : AXIS_INKS[each->part % 3];
        bool is_see_through = each->is_filled && each->part >= HANDLE_YZ;
        if (each->is_filled) {
            ui_mark_area(each->points, each->count, is_see_through ? ink & 0xffffff70 : ink);
            each->points[each->count++] = each->points[0];
        } else {
            ui_mark_line(each->points, each->count, SHADE_INK,
                         each->part == HANDLE_VIEW ? 3 : 4.5f);
        }
        ui_mark_line(each->points, each->count, ink,
                     each->is_filled || each->part == HANDLE_VIEW ? 1.3f : 2.5f);
    }
}
