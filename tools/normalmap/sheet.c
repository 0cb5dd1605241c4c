#include "normalmap/sheet.h"

#include "image/label.h"
#include "normalmap/panels.h"

enum { PANEL = 400, GAP = 16, WIDTH = 3 * PANEL + 4 * GAP, TEXT = 16, CAPTION = 13 };

static const label_color PAPER = {24, 25, 29, 255}, INK = {232, 232, 236, 255},
                         FAINT = {160, 162, 170, 255}, ALARM = {255, 170, 70, 255};

/* Only measures if `sheet` is NULL. Returns the first row below the paragraph. */
static int paragraph(image *sheet, int top, const char *string, label_color color) {
    text printable = {0}, wrapped = {0};
    text_add_printable(&printable, string);
    label_wrap(&wrapped, text_string(&printable), TEXT, WIDTH - 2 * GAP);
    if (sheet)
        label_draw(sheet, GAP, top, text_string(&wrapped), TEXT, color);
    top += label_measure(text_string(&wrapped), TEXT).height + 2;
    text_free(&printable);
    text_free(&wrapped);
    return top;
}

static int heading(arena *pool, const sheet_desc *desc, image *sheet) {
    int top = paragraph(
        sheet, GAP,
        arena_format(pool, "%s: %s", desc->title, advice_summary(pool, desc->found, desc->given)),
        INK);
    for (size_t i = 0; i < desc->given->problem_count; i++)
        top = paragraph(sheet, top, desc->given->problems[i].message, ALARM);
    for (size_t i = 0; i < desc->given->problem_count; i++)
        if (advice_fix_is_new(desc->given, i))
            top = paragraph(sheet, top, desc->given->problems[i].fix, INK);
    for (size_t i = 0; i < desc->given->note_count; i++)
        top = paragraph(sheet, top, desc->given->notes[i].message, FAINT);
    if (!desc->given->problem_count)
        top = paragraph(sheet, top, "no problems", INK);
    return paragraph(sheet, top, panel_faults_legend(pool, desc->found, desc->reference != NULL),
                     FAINT) +
           GAP / 2;
}

static int caption_height(void) {
    return label_cell(CAPTION).height + 4;
}

/* Draws the caption of one of the six slots, and returns the panel there. */
static panel slot(panel first, int index, const image *picture, const char *caption) {
    first.left += index % 3 * (PANEL + GAP);
    first.top += index / 3 * (first.height + GAP + caption_height());
    first.picture = picture;
    label_draw(first.sheet, first.left, first.top - caption_height(), caption, CAPTION, FAINT);
    return first;
}

static void draw_lit(arena *pool, panel first, int row, const image *picture, const char *state,
                     double gain) {
    panel place = slot(first, 3 * row, picture, state);
    panel_colors(&place);
    const char *note = gain > 1 ? arena_format(pool, ", slopes x%.0f", gain) : "";
    place =
        slot(first, 3 * row + 1, picture, arena_format(pool, "%s, lit from above%s", state, note));
    panel_lit(&place, gain);
}

static bool draw_evidence(const sheet_desc *desc, panel first, veneer_error *error) {
    /* The evidence was gathered with the picture the right way up. */
    const image *picture = diagnosis_reading(desc->found, desc->picture, first.layout).picture;
    panel place = slot(first, 5, picture, "faults");
    panel_faults(&place, desc->found, desc->reference);
    if (desc->found->kind != KIND_TANGENT) {
        slot(first, 2, picture, "only a tangent-space map has a green direction");
        return true;
    }
    curl_votes votes;
    bool allocated = curl_allocate(picture, &votes, error);
    if (allocated) {
        curl_gather(picture, desc->found->encoding, first.layout ? first.layout->inside : NULL,
                    CURL_ALL, &votes);
        place = slot(first, 2, picture, "evidence: blue is OpenGL, orange is DirectX");
        panel_votes(&place, &votes);
    }
    curl_free(&votes);
    return allocated;
}

static bool draw_panels(arena *pool, const sheet_desc *desc, panel first, veneer_error *error) {
    recipe remedy = desc->given->remedy;
    bool can_fix = desc->given->command && (first.layout || !recipe_needs_mesh(&remedy));
    image fixed = {0};
    if (can_fix && !convert_map(desc->picture, first.layout, &remedy, &fixed, error))
        return fail_within(error, "%s", desc->title);
    double gain = panel_gain(can_fix ? &fixed : desc->picture);
    draw_lit(pool, first, 0, desc->picture, "as it is", gain);
    if (can_fix) {
        draw_lit(pool, first, 1, &fixed, "fixed", gain);
    } else if (desc->given->problem_count && desc->reference) {
        recipe rebake = recipe_for(FORM_OBJECT);
        rebake.to = remedy.to;
        if (!convert_map(&desc->reference->normals, first.layout, &rebake, &fixed, error))
            return false;
        draw_lit(pool, first, 1, &fixed, "baked again", gain);
    } else if (desc->given->problem_count || desc->found->kind != KIND_TANGENT) {
        slot(first, 3, NULL,
             desc->given->command         ? "the fix needs the mesh"
             : desc->given->problem_count ? "its pixels cannot be repaired"
                                          : "nothing to fix");
    } else {
        recipe flip = recipe_for(FORM_OPENGL);
        flip.to.form = FORM_DIRECTX;
        if (!convert_map(desc->picture, NULL, &flip, &fixed, error))
            return false;
        draw_lit(pool, first, 1, &fixed, "with green flipped", gain);
    }
    image_free(&fixed);
    return draw_evidence(desc, first, error);
}

bool sheet_draw(const sheet_desc *desc, image *sheet, veneer_error *error) {
    arena pool = {0};
    double scale = PANEL / fmax(desc->picture->width, desc->picture->height);
    panel first = {
        .sheet = sheet,
        .left = GAP,
        .top = heading(&pool, desc, NULL) + caption_height(),
        .width = (int)fmax(1, round(desc->picture->width * scale)),
        .height = (int)fmax(1, round(desc->picture->height * scale)),
        .layout = desc->layout && !desc->layout->tiled ? desc->layout : NULL,
        .directx = desc->given->remedy.to.form == FORM_DIRECTX,
    };
    *sheet = (image){.width = WIDTH,
                     .height = first.top + 2 * (first.height + GAP) + caption_height(),
                     .channels = 3};
    bool drawn = image_allocate(sheet, error);
    if (drawn) {
        label_fill(sheet, 0, 0, sheet->width, sheet->height, PAPER);
        heading(&pool, desc, sheet);
        drawn = draw_panels(&pool, desc, first, error);
    }
    arena_free(&pool);
    if (!drawn)
        image_free(sheet);
    return drawn;
}
