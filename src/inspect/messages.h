/* What inspect.h gives, as JSON in the shapes of src/editor/link/protocol.ts.
 *
 * Outlines and frames list only the rules and links of the animator file itself, in the same order. */
#ifndef SN_MESSAGES_H
#define SN_MESSAGES_H

#include "inspect/inspect.h"
#include "inspect/writer.h"

/* A `Tables`, with the `rule_types` of `options`, which may be NULL. It needs no animator. */
void sn_put_tables(sn_writer *writer, const char *key, const sinew_load_options *options);

/* Into an open object, an `Outline` but for its `revision`: `controllers`, `clips`, `sockets`, `rules` and
 * `links`. */
void sn_put_outline_members(sn_writer *writer, const sn_inspected *inspected);

/* Into an open object, the `rules` and `links` of a `Frame`. */
void sn_put_frame_members(sn_writer *writer, const sn_inspection *inspection);

/* An array with a `Cause` for each rule, those of inner files too. With SINEW_NONE for a bone, nothing has
 * moved, and the notes are of each rule as a whole. */
void sn_put_causes(sn_writer *writer, const char *key, const sn_inspection *inspection, sinew_bone bone);

/* Into an open object, for any rule: a `Cause`, and a `RuleState` but for its `weight`. */
void sn_put_cause_members(sn_writer *writer, const sn_inspection *inspection, int32_t rule, sinew_bone bone);
void sn_put_rule_state_members(sn_writer *writer, const sn_inspection *inspection, int32_t rule);

#endif
