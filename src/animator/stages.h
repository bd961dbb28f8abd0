/* What the stages of preparing share, file by file. prepare.c runs them, and preparing.h has what rules use.
 */
#ifndef SN_STAGES_H
#define SN_STAGES_H

#include "animator/preparing.h"

/* ---- layout.c: room in an instance */

/* `count`, a multiple of 4, inputs that each update copies from as many more, which follow them. */
uint32_t sn_new_latched_inputs(const sn_preparing *prep, uint32_t count);

/* Has instances keep their place in the world. */
void sn_need_world(const sn_preparing *prep);

sn_store *sn_new_store(const sn_preparing *prep, const char *id);

/* ---- stores.c */

void sn_declare_saved_store(const sn_preparing *prep, const sn_store *store);

/* ---- catalog.c: what the file names, and games look up */

void sn_list_names(const sn_preparing *prep, const sn_value *map, sn_names *names);
void sn_list_clips(sn_preparing *prep);
sinew_clip sn_add_clip(const sn_preparing *prep, const sn_clip *clip, const char *name,
                       const sn_place *place);

/* To all the clips so far. Those without a name get one. */
void sn_give_clip_handles(const sn_preparing *prep);

void sn_list_inner_clips(const sn_preparing *prep, sn_inner_file *file);
const sinew_socket_info *sn_sockets_of(const sn_preparing *prep, const sn_value *sockets, sn_names *names);

/* ---- clip_entries.c: the `clips` of the file at hand */

void sn_read_clip_entries(const sn_preparing *prep);

/* ---- controller_table.c */

void sn_list_controllers(sn_preparing *prep, const sn_value *controllers);

/* `source` is an SN_KIND_CONNECTION. The result may be the controller that it names. */
sinew_controller sn_add_inner_controller(const sn_preparing *prep, const sn_value *own,
                                         const sn_value *source);

/* ---- inner.c: the files that `animator` rules run */

/* One use of a file. */
typedef struct sn_scope {
    struct sn_scope *outer;
    const sn_inner_file *file;
    const sn_value *clips; /* from its names to the outer file's clips */
    sn_names renamed_clips, asked_clips;
    sn_names cut_names, private_versions; /* from the file's own `clips` */
} sn_scope;

/* Both look in the file at hand, and then in those around it. `is_news` is cleared for a clip whose absence
 * is reported elsewhere. */
sinew_clip sn_find_clip(const sn_preparing *prep, const char *name, bool *is_news);
const sinew_socket_info *sn_find_socket(const sn_preparing *prep, const char *name);

/* Whether the rule that runs the file at hand has put another clip in this one's place. */
bool sn_is_clip_renamed(const sn_preparing *prep, const char *name);

/* From now on the file at hand, and those that it runs, find `version` in place of `clip`. */
void sn_add_private_version(const sn_preparing *prep, sinew_clip clip, sinew_clip version);

/* ---- resolve.c: names to indices, and each rule's `declare` */

/* Whether one of the file's maps could not be read at all, so that a name missing from it is no news. */
bool sn_names_are_lost(const sn_preparing *prep, int file_key);

/* Reports an unknown name, and then returns SINEW_NONE. So it does, silently, without a model. */
sinew_bone sn_resolve_bone(const sn_preparing *prep, const char *name, const sn_place *place);

/* The same for a clip. It may be a cut that is not made. */
sinew_clip sn_resolve_clip_name(const sn_preparing *prep, const char *name, const sn_place *place);

/* A bone that a rule names is not left out while that rule runs. */
void sn_need_bone(const sn_preparing *prep, sinew_bone bone);

/* ---- link_shapes.c: the segments are in the scratch arena */

void sn_check_link(const sn_preparing *prep, const sn_value *link);

/* Gives a source's place between `min` and `max`, or else the source itself. */
sn_link sn_plain_link(const sn_preparing *prep, double min, double max, bool as_fraction);

/* `controller` is NULL for a link from a bone or a morph. */
sn_link sn_shape_link(const sn_preparing *prep, const sn_value *keys, const sn_controller *controller);

/* With the points of a `curve`, over no range yet. */
sn_link sn_curve_link(const sn_preparing *prep, const sn_value *curve, int32_t interpolation);

/* ---- state_links.c */

/* Gives a link's `state` the number that will hold its weight, as its `index`. */
void sn_note_state_link(sn_preparing *prep, sn_value *state);

/* Follows the resolving of a file's rules. */
void sn_resolve_state_links(const sn_preparing *prep);

/* ---- links.c */

/* A link that an update follows. Its segments are in the scratch arena. */
typedef struct sn_followed {
    sn_link link;
    bool is_short, is_planned;
    const struct sn_route *route;
} sn_followed;

/* The one that fills an input, or NULL. */
sn_followed *sn_followed_at(const sn_preparing *prep, uint32_t input);

/* For a link that `is_short`. */
sn_short_link sn_shortened_link(const sn_link *link);

sn_link sn_kept_link(const sn_preparing *prep, sn_link link);

void sn_resolve_target(sn_preparing *prep, sn_value *target);

/* Both follow the resolving of a rule's keys: the first before that of any file that it runs, the second
 * after. */
void sn_invert_weight(const sn_preparing *prep, sn_value *rule);
void sn_finish_targets(const sn_preparing *prep, sn_value *rule);

/* ---- masks.c */

void sn_resolve_bones(const sn_preparing *prep, sn_value *bones);

/* Per bone, the number of the entry nearest to it, or 0. */
float *sn_bone_numbers(const sn_skeleton *skeleton, const sn_value *bones, sn_arena *arena);

sn_selection sn_selection_of(const sn_preparing *prep, const sn_value *rule);

/* ---- levels.c */

void sn_prepare_levels(sn_preparing *prep);

/* ---- output_plans.c */

void sn_plan_outputs(const sn_preparing *prep, sn_level *level);

/* ---- stack.c */

void sn_prepare_stack(sn_preparing *prep, const sn_value *rules, sn_level *level);

/* ---- fade.c */

void sn_plan_fades(const sn_preparing *prep);

#endif
