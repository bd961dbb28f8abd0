/* From a description to an animator. */
#include "animator/layers.h"
#include "animator/players.h"
#include "animator/runtime_masks.h"
#include "animator/saved.h"
#include "animator/stages.h"

static void choose_kernels(const sn_preparing *prep) {
    prep->animator->kernels = sn_kernels_for(prep->load->options.simd);
    if (!prep->animator->kernels) {
        sn_report(prep->load, SINEW_ERROR_UNSUPPORTED, NULL,
                  "this build or this processor lacks the instruction set that the option `simd` asks for");
    }
}

static void start_resolving(sn_preparing *prep, const sn_value *file) {
    sn_list_names(prep, &file[SN_FILE_LINKS], &prep->link_names);
    sn_list_names(prep, &file[SN_FILE_MASKS], &prep->mask_names);
    prep->fraction_inputs = SN_NEW(prep->scratch, uint32_t, prep->sources->controller_count);
    prep->quantity_inputs = SN_NEW(prep->scratch, uint32_t, prep->sources->controller_count);
    if (prep->skeleton) {
        prep->live_rows = SN_NEW(prep->scratch, bool, prep->skeleton->pose_floats / SN_ROW);
        prep->needed_from = SN_NEW(prep->scratch, int32_t, prep->skeleton->bone_count);
        for (sinew_bone bone = 0; bone < prep->skeleton->bone_count; bone++) {
            prep->needed_from[bone] = INT32_MAX;
        }
    }
}

sinew_animator *sn_animator_prepare(const sn_sources *sources, sn_arena *keep, sn_arena *scratch) {
    sn_value *file = sources->description->items;
    sn_preparing prep = {.load = keep->load,
                         .keep = keep,
                         .scratch = scratch,
                         .memo = sn_memo_make(keep, scratch),
                         .skeleton = sources->model ? &sources->model->skeleton : NULL,
                         .animator = SN_NEW(keep, sinew_animator, 1),
                         .sources = sources,
                         .playing = SN_NEW(keep, sn_playing, 1)};
    prep.animator->model = sources->model;
    prep.animator->input_count = SN_INPUT_ONE + 1;
    choose_kernels(&prep);
    start_resolving(&prep, file);
    sn_list_clips(&prep);
    sn_resolve_masks(&prep);
    sn_resolve(&prep, &file[SN_FILE_FINE_BONES]);
    sn_resolve(&prep, &file[SN_FILE_SOCKETS]);
    prep.animator->sockets = sn_sockets_of(&prep, &file[SN_FILE_SOCKETS], &prep.animator->socket_names);
    prep.animator->socket_count = file[SN_FILE_SOCKETS].count;
    sn_list_controllers(&prep, &file[SN_FILE_CONTROLLERS]);
    sn_resolve(&prep, &file[SN_FILE_LINKS]);
    prep.enabled = true;
    sn_resolve(&prep, &file[SN_FILE_RULES]);
    sn_resolve_state_links(&prep);
    sn_declare_layer(&prep);
    if (prep.load->error_count > 0) {
        sn_give_up(prep.load);
    }
    sn_finish_playing(&prep);
    sn_prepare_levels(&prep);
    sn_plan_fades(&prep);
    sn_plan_saving(&prep);
    if (sources->when_prepared) {
        sources->when_prepared(sources->user, &prep);
    }
    return prep.animator;
}
