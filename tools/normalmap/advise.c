/* Which problems a diagnosis amounts to, and which fix each one gets. */
#include "normalmap/adviser.h"

static void advise_on_mirroring(adviser *self) {
    const diagnosis *found = self->found;
    self->given.remedy.flip_vertical = found->flipped_vertically;
    self->given.remedy.flip_horizontal = found->flipped_horizontally;
    if (found->flipped_horizontally)
        adviser_add(
            self, "mirrored", found->spoiled.mirroring,
            found->flipped_vertically
                ? "upside down and mirrored: it fits the mesh's UVs only when turned by 180 degrees"
                : "mirrored: it fits the mesh's UVs only when flipped from left to right");
    else if (found->flipped_vertically)
        adviser_add(self, "upside_down", found->spoiled.mirroring,
                    "upside down: it fits the mesh's UVs only when flipped from top to bottom");
}

static void advise_on_encoding(adviser *self) {
    map_encoding encoding = self->given.remedy.encoding = self->found->encoding;
    double share = self->found->spoiled.encoding;
    if (self->found->is_signed)
        adviser_add(self, "signed", 1,
                    "stored from -1 to 1; Veneer reads that, but engines expect 0 to 1");
    if (encoding.transfer == TRANSFER_SRGB)
        adviser_add(self, "srgb", share, "saved through sRGB: zero is stored near 188, not 128");
    if (encoding.transfer == TRANSFER_DARKENED)
        adviser_add(self, "darkened", share,
                    "loaded as a colour and saved as data: zero is stored near 55, not 128");
    if (encoding.divided)
        adviser_add(self, "swizzled", 1,
                    "packed as DXT5nm, with X in alpha, and then saved as if alpha were opacity, "
                    "which cut off upward slopes; the fix restores the rest, but export it again "
                    "with alpha as data if you can");
    else if (encoding.swizzled)
        adviser_add(self, "swizzled", share, "packed as DXT5nm: X is in alpha, and Z is left out");
    else if (encoding.blue == BLUE_ABSENT)
        adviser_add(self, "two_channel", share, "two-channel: blue does not hold Z");
    if (encoding.blue == BLUE_UNSIGNED)
        adviser_add(self, "unsigned_z", share,
                    "Z is stored as 0..1, not as -1..1, so slopes read too steep");
    if (encoding.not_unit)
        adviser_add(self, "not_unit", self->found->spoiled.lengths,
                    arena_format(self->pool,
                                 "many vectors are far from unit length, with a median of %.2f",
                                 self->found->length));
}

static void advise_on_object(adviser *self) {
    recipe *remedy = &self->given.remedy;
    const axes_fit *axes = &self->found->axes;
    remedy->from.form = FORM_OBJECT;
    if (remedy->to.form != FORM_OBJECT)
        adviser_add(self, "object_space", 1,
                    "an object-space map where a tangent-space one is expected");
    if (!axes->sure || axes_are_identity(axes->axes))
        return;
    char spelled[7];
    remedy->from.axes = axes->axes;
    adviser_add(self, "axes", 1,
                arena_format(self->pool,
                             "its axes are %s, not +r+g+b; in a scene, set \"axes\": \"%s\"",
                             axes_spell(axes->axes, spelled), spelled));
}

static void advise_on_mixed_green(adviser *self) {
    const diagnosis *found = self->found;
    bool wants_directx = self->given.remedy.to.form == FORM_DIRECTX;
    const char *text =
        found->mix == MIX_CHARTS
            ? "green points up (OpenGL) in some UV islands and down (DirectX) in others"
        : found->mix == MIX_REGIONS
            ? "green points up (OpenGL) in some places and down (DirectX) in others, so no "
              "flip of the whole map repairs it"
            : "its fine detail has the opposite green from the forms under it, so flipping the "
              "whole map would break one of them";
    double share = wants_directx ? found->opengl_share : found->directx_share;
    map_problem *problem = found->mix == MIX_LAYERS
                               ? adviser_add(self, "mixed_green", share, text)
                               : adviser_add_local(self, "mixed_green", share, text);
    if (!problem) {
        self->given.green = wants_directx ? GREEN_DIRECTX : GREEN_OPENGL;
    } else if (found->mix == MIX_CHARTS) {
        self->given.remedy.from.form = FORM_OPENGL;
        self->given.remedy.directx_charts = found->directx_charts;
    } else if (found->mix == MIX_LAYERS) {
        problem->fix = "flip the green of one layer before they are blended, or blend them with "
                       "`veneer map blend`, which matches their greens";
    } else {
        problem->fix = found->has_mesh
                           ? "give all its parts one green where the map is put together; "
                             "--report shows which places have each"
                           : "check it with --mesh MODEL, which can repair whole UV islands; "
                             "--report shows which places have each green";
    }
}

/* The flips with which an engine would read the map as it is. */
static chart_flips drawn_flips(const advice *given) {
    return (chart_flips){given->remedy.to.form == FORM_DIRECTX ? FLIP_GREEN : FLIP_NONE, NULL};
}

/* Measures the mesh's evidence again with the flips applied. They are no fix if it gets worse. On
 * a mesh with other hard edges than the bake's, no flip can be shown to help. */
static bool flips_fit_mesh(const adviser *self) {
    const double tolerance = 1.05, noise_degrees = 0.2;
    const diagnosis *found = self->found;
    if (found->green_from_reference || found->mismatch == MISMATCH_WRONG_MESH)
        return true;
    if ((found->mismatch == MISMATCH_BAKED_HARD || found->mismatch == MISMATCH_BAKED_SMOOTH) &&
        found->mismatch_share >= MIN_PROBLEM_SHARE)
        return false;
    return mesh_fit_error(&found->fit, NORMALS_OWN, diagnosis_flips(found)) <=
           tolerance * mesh_fit_error(&found->fit, NORMALS_OWN, drawn_flips(&self->given)) +
               noise_degrees;
}

static void advise_on_channels(adviser *self) {
    const diagnosis *found = self->found;
    recipe *remedy = &self->given.remedy;
    bool is_directx = found->green == GREEN_DIRECTX;
    bool wrong_green = found->green && remedy->to.form != FORM_OBJECT &&
                       is_directx != (remedy->to.form == FORM_DIRECTX);
    double share =
        found->spoiled.flips[(wrong_green ? FLIP_GREEN : 0) | (found->red_flipped ? FLIP_RED : 0)];
    map_problem *problem = NULL;
    if (found->red_flipped && wrong_green)
        problem = adviser_add(self, "inverted", share,
                              "red and green are both flipped, so bumps read as dents");
    else if (found->red_flipped)
        problem =
            adviser_add(self, "red_flipped", share, "red points left where right is expected");
    else if (wrong_green)
        problem =
            adviser_add(self, is_directx ? "directx_green" : "opengl_green", share,
                        is_directx ? "green points down (DirectX) where up (OpenGL) is expected"
                                   : "green points up (OpenGL) where down (DirectX) is expected");
    if (problem && !found->red_known)
        problem->message = arena_format(
            self->pool, "%s; a flipped red is rarer, and would look the same", problem->message);
    if (problem && remedy->to.form != FORM_OBJECT && !flips_fit_mesh(self)) {
        problem->message = arena_format(
            self->pool, "%s; a flip alone would not make it fit this mesh", problem->message);
        adviser_offer_bake(self, problem);
        return;
    }
    if (problem && found->green_is_torn) {
        problem->fix = "some small parts seem to have the other green, and a flip of the whole "
                       "map would break them; give all its parts one green where the map is put "
                       "together";
        return;
    }
    if (problem && diagnosis_doubts_red(found)) {
        problem->fix = arena_format(
            self->pool,
            "this mesh does not show whether green or red is flipped, and the wrong flip would "
            "turn bumps into dents; check it with --high HIGH, which tells the two apart, or, if "
            "you know its baker's convention, convert it with --from %s --to %s",
            form_names[is_directx ? FORM_DIRECTX : FORM_OPENGL], form_names[remedy->to.form]);
        return;
    }
    remedy->flip_red = found->red_flipped;
    if (found->green)
        remedy->from.form = is_directx ? FORM_DIRECTX : FORM_OPENGL;
}

static void advise_on_tangent(adviser *self) {
    const diagnosis *found = self->found;
    advice *given = &self->given;
    /* Green that cannot be told is left as it is. */
    given->remedy.from.form = given->remedy.to.form == FORM_DIRECTX ? FORM_DIRECTX : FORM_OPENGL;
    if (given->remedy.to.form == FORM_OBJECT)
        adviser_add(self, "tangent_space", 1,
                    "a tangent-space map where an object-space one is expected");
    if (found->mix)
        advise_on_mixed_green(self);
    else
        advise_on_channels(self);
    given->remedy.from.basis = found->basis;
    if (found->basis == BASIS_FILE)
        return;
    chart_flips flips = diagnosis_flips(found);
    adviser_add(self, "tangent_basis", found->spoiled.basis,
                arena_format(self->pool,
                             "baked for the tangent basis %s: seams differ by %.2f degrees with "
                             "it, and by %.2f as drawn",
                             basis_names[found->basis],
                             seams_error(&found->seams, found->basis, flips).mean,
                             seams_error(&found->seams, BASIS_FILE, flips).mean));
}

static void advise_on_mismatch(adviser *self) {
    static const char *const texts[][2] = {
        [MISMATCH_BAKED_HARD] = {"smoothing",
                                 "baked for hard edges where this mesh is smooth; export the mesh "
                                 "with the normals that it was baked with, or bake again"},
        [MISMATCH_BAKED_SMOOTH] =
            {"smoothing", "baked for smooth normals where this mesh has hard edges; export "
                          "the mesh with the normals that it was baked with, or bake again"},
        [MISMATCH_TRIANGULATION] =
            {"triangulation", "baked with quads split along their other diagonals; triangulate "
                              "the mesh before both baking and export, or bake again"},
        [MISMATCH_WRONG_MESH] = {"wrong_mesh",
                                 "its islands are not this mesh's: it was baked for another mesh, "
                                 "or for other UVs"},
        [MISMATCH_SEAMS] = {"seams", "its seams do not close, and no known fault explains that"},
        [MISMATCH_HIGH_POLY] = {
            "differs_from_high",
            "it leans away from the high-poly, and no known fault explains that"}};
    const char *const *text = texts[self->found->mismatch];
    if (self->found->mismatch)
        adviser_offer_bake(self,
                           adviser_add_local(self, text[0], self->found->mismatch_share, text[1]));
}

static void advise_on_bake(adviser *self) {
    const diagnosis *found = self->found;
    if (found->mismatch != MISMATCH_WRONG_MESH)
        self->given.remedy.pad = adviser_add_local(
            self, "padding", found->cover.unpadded_share,
            "its islands are not padded, so filtering blends the background into their seams");
    if (found->missed_share) {
        adviser_offer_bake(self,
                           adviser_add(self, "missed_rays", found->missed_share,
                                       "its baker's rays missed, and left it blank, flat or "
                                       "backward; the cage or the ray distance was too short"));
    } else if (found->lost.count) {
        const lost_detail *lost = &found->lost;
        map_problem *problem = adviser_add(
            self, "missing_detail", lost->share,
            arena_format(self->pool,
                         "it lacks the high-poly's detail in %d place%s, %s near U %.2f, V %.2f",
                         lost->count, lost->count == 1 ? "" : "s",
                         lost->count == 1 ? "which is" : "the largest", lost->uv[0], lost->uv[1]));
        if (lost->is_bakeable)
            adviser_offer_bake(self, problem);
        else
            problem->fix = "a bake with default settings lacks it too; bake with a --cage that "
                           "encloses it, or model it in the low-poly";
    }
    advise_on_mismatch(self);
}

/* A map for other UVs can fit a little better by chance when it is mirrored. So mirroring is proved
 * only if the map then fits the mesh, and needs no second rare repair to do so. */
static bool is_mirroring_proved(const diagnosis *found) {
    const double most_disorder = 0.6;
    if (found->green_from_reference)
        return true;
    return !(found->mismatch && found->mismatch_share >= MIN_PROBLEM_SHARE) &&
           !found->red_flipped &&
           (found->kind != KIND_TANGENT ||
            seams_disorder(&found->seams, diagnosis_flips(found)) < most_disorder);
}

/* Every other repair was judged on the mirrored picture, and is withheld with the mirroring. */
static void withhold_unproved_mirroring(adviser *self) {
    advice *given = &self->given;
    if (!self->found->mirrored_back.pixels || is_mirroring_proved(self->found))
        return;
    for (size_t i = 0; i < given->problem_count; i++)
        if (!given->problems[i].fix)
            adviser_offer_bake(self, &given->problems[i]);
}

/* Gives the remedy's command line to each problem that has no other fix. */
static void offer_remedy(adviser *self) {
    advice *given = &self->given;
    for (map_problem *problem = given->problems; problem < given->problems + given->problem_count;
         problem++) {
        if (problem->fix)
            continue;
        if (!given->command) {
            given->command = fix_by_converting(self->pool, &given->remedy, self->origin);
            if (recipe_needs_mesh(&given->remedy) && !self->origin->mesh && !self->origin->image)
                problem->message = arena_format(
                    self->pool, "%s; in the fix, MODEL stands for its mesh", problem->message);
        }
        problem->fix = given->command;
    }
    const recipe *remedy = &given->remedy;
    chart_flips fixed = {(remedy->from.form == FORM_DIRECTX ? FLIP_GREEN : 0) |
                             (remedy->flip_red ? FLIP_RED : 0),
                         remedy->directx_charts};
    given->seam_degrees = seams_error(&self->found->seams, BASIS_FILE, drawn_flips(given)).mean;
    given->fixed_seam_degrees = seams_error(&self->found->seams, remedy->from.basis, fixed).mean;
}

advice advise(arena *pool, const diagnosis *found, map_expectation expected,
              const map_origin *origin) {
    if (expected == EXPECT_OPENGL_OR_OBJECT)
        expected = found->kind == KIND_OBJECT ? EXPECT_OBJECT : EXPECT_OPENGL;
    static const map_form forms[] = {FORM_OPENGL, FORM_DIRECTX, FORM_OBJECT};
    adviser self = {
        pool, found, origin, {.green = found->green, .remedy = recipe_for(forms[expected])}};
    advise_on_mirroring(&self);
    if (found->kind == KIND_TANGENT) {
        advise_on_tangent(&self);
    } else if (found->kind == KIND_OBJECT) {
        advise_on_object(&self);
    } else {
        self.given.remedy.from.form = FORM_HEIGHT;
        if (found->kind == KIND_GREY)
            adviser_add(&self, "height_map", 1,
                        "grey, so a height map or a mask and not a normal map");
        else
            adviser_add(&self, "color_texture", 1,
                        "a colour texture and not a normal map; only a relief of its brightness "
                        "can be made from it");
    }
    advise_on_encoding(&self);
    advise_on_bake(&self);
    withhold_unproved_mirroring(&self);
    offer_remedy(&self);
    return self.given;
}
